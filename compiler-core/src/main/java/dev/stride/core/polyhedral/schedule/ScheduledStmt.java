package dev.stride.core.polyhedral.schedule;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.dialect.llvm.instruction.Accesses;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.polyhedral.extract.llvm.MemoryOperand;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopStmt;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statement as the scheduler sees it. Its counters are those of {@link LoopRebasing}. */
final class ScheduledStmt {
  /** What a loop is taken to run for if its bounds do not say. */
  static final int LONG = 1024;

  private static final int DIVISION_COST = 8;

  /** In its own counters, for the generated code. */
  final ScopStmt statement;

  final LoopRebasing.Rebased model;

  /** From the outermost. */
  final List<Loop> loops = new ArrayList<>();

  final List<ArrayReference> references;

  /** Roughly how many instances it has. */
  final double weight;

  private final int[] extents;
  private final List<Loop> strided;
  private int operations;
  private boolean isStraight;
  private boolean hasFloats;

  ScheduledStmt(Scop scop, ScopStmt statement, LoopRebasing.Rebased model, ScalarStorage slots) {
    this.statement = statement;
    this.model = model;
    this.isStraight = statement.passage().subregion() == null;
    for (Loop loop = scop.span().loopOf(block()); loop != null; loop = scop.span().parentOf(loop)) {
      loops.add(0, loop);
    }
    this.extents =
        IntStream.range(0, loops.size())
            .map(level -> extentOf(scop.space().counter(level)))
            .toArray();
    this.strided =
        loops.stream().filter(loop -> dividesAround(scop.space().counter(levelOf(loop)))).toList();
    this.weight = Arrays.stream(extents).asDoubleStream().reduce(1, (left, right) -> left * right);
    this.references =
        Stream.concat(
                statement.accesses().stream().map(use -> referenceOf(use.touch())),
                slotReferences(slots))
            .distinct()
            .toList();
    for (Block block : statement.passage().blocks()) {
      for (Operation op = Phis.after(block); op != null; op = op.next()) {
        if (scop.scalars().isCopied(op) && !Accesses.isLoadOrStore(op)) {
          count(op);
        }
      }
    }
  }

  private void count(Operation op) {
    boolean isOpaque =
        op.kind() == CallOp.CALL && (op.resultCount() == 0 || !op.kind().isSpeculatable(op));
    operations += (isOpaque || op.kind() == BinaryOp.FDIV) ? DIVISION_COST : 1;
    isStraight &= !isOpaque;
    hasFloats |= op.resultCount() == 1 && op.result().type() instanceof FloatType;
  }

  private boolean dividesAround(int dimension) {
    return statement.iterations().parts().stream().anyMatch(part -> part.divides(dimension));
  }

  /** Counters start at 0, so one constant upper bound tells. */
  private int extentOf(int dimension) {
    return statement.domain().parts().stream()
        .mapToInt(
            part ->
                part.asInequalities().stream()
                    .map(row -> row.plus(Row.variable(dimension), BigInteger.ONE))
                    .filter(Row::isConstant)
                    .mapToInt(
                        row -> row.constant().min(BigInteger.valueOf(LONG - 1)).intValue() + 1)
                    .min()
                    .orElse(LONG))
        .max()
        .orElse(1);
  }

  private ArrayReference referenceOf(MemoryOperand touch) {
    Polynomial length = touch.length().number();
    int bytes =
        length.isConstant()
            ? length.constant().min(BigInteger.valueOf(LONG)).max(BigInteger.ONE).intValue()
            : LONG;
    return ArrayReference.to(
        touch.base(),
        QuasiAffine.withCounters(touch.address().number(), model.counters()::get),
        bytes,
        touch.writes(),
        loops.size());
  }

  /** What lives within one innermost iteration stays in a register, and costs nothing. */
  private Stream<ArrayReference> slotReferences(ScalarStorage slots) {
    return statement
        .scalars()
        .all()
        .filter(slot -> loops.isEmpty() || slots.freshDepth(slot) < loops.size())
        .map(
            slot ->
                ArrayReference.to(
                    slots.sharedFor(slot),
                    slots.freshDepth(slot),
                    slots.bytesOf(slot),
                    statement.scalars().writes().containsKey(slot),
                    loops.size()));
  }

  int number() {
    return statement.number();
  }

  Block block() {
    return statement.passage().entry();
  }

  /** -1 if it is not inside. */
  int levelOf(@Nullable Loop loop) {
    return loops.indexOf(loop);
  }

  int extent(Loop loop) {
    return extents[levelOf(loop)];
  }

  /** Those that compute, with slow ones counted several times. */
  int operations() {
    return operations;
  }

  /** Whether it has neither branches nor calls that stay calls. */
  boolean isStraight() {
    return isStraight;
  }

  boolean hasFloats() {
    return hasFloats;
  }

  /**
   * Whether a loop may enter the loops inside it only now and then, as under {@code i % 100 == 0}.
   * Inside those, it would go through all its empty iterations again and again.
   */
  boolean isStrided(Loop loop) {
    return strided.contains(loop);
  }

  /** Whether its domain is one polyhedron. */
  boolean isConvex() {
    List<BasicSet> parts = model.statement().domain().parts();
    return parts.size() == 1 && parts.get(0).quotients().isEmpty();
  }

  /** Those that run about as often as any of them. */
  static List<ScheduledStmt> heaviest(List<ScheduledStmt> members) {
    double most = members.stream().mapToDouble(each -> each.weight).max().orElse(0);
    return members.stream().filter(each -> 4 * each.weight >= most).toList();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ScheduledStmt member && member.number() == number();
  }

  @Override
  public int hashCode() {
    return number();
  }
}
