package dev.stride.core.polyhedral.codegen.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.extract.LaneTypes;
import dev.stride.core.polyhedral.extract.llvm.ExtractedScop;
import dev.stride.core.polyhedral.extract.llvm.ScalarFlow;
import dev.stride.core.polyhedral.extract.llvm.ScalarSlot;
import dev.stride.core.polyhedral.extract.llvm.StmtBody;
import dev.stride.core.polyhedral.extract.llvm.StmtProperties;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.rewrite.IRMapping;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The instructions of a contraction, parted into what is packed for the rows, what is packed for
 * the columns, and the update of the accumulators. Whatever does not depend on both a row and a
 * column is computed while packing, such as {@code alpha * A[i][k]} or the extension of a narrow
 * integer.
 */
final class KernelBody {
  /** What a value depends on. A load counts as depending on the step at least. */
  private enum Side {
    INVARIANT,
    STEP,
    ROW,
    COLUMN,
    ELEMENT;

    Side join(Side other) {
      return EnumSet.of(this, other).equals(EnumSet.of(ROW, COLUMN))
          ? ELEMENT
          : compareTo(other) > 0 ? this : other;
    }
  }

  /**
   * An array element or a scalar that each element of a tile updates. It has either an access or a
   * slot.
   */
  record Accumulator(
      Type type, long alignment, @Nullable MemoryAccess access, @Nullable ScalarSlot slot) {}

  final List<Accumulator> accumulators = new ArrayList<>();
  final Set<Value> rowOperands = new LinkedHashSet<>();
  final Set<Value> columnOperands = new LinkedHashSet<>();
  final Set<Value> invariants = new LinkedHashSet<>();

  private final ExtractedScop scop;
  private final MicroKernel kernel;
  private final StmtBody body;
  private final List<Operation> operations;
  private final Map<Operation, Value> forwarded = new LinkedHashMap<>();
  private final Map<Value, Side> sides = new HashMap<>();

  /** The accumulator of each load, store and slot that has one. */
  private final Map<Object, Integer> indices = new HashMap<>();

  KernelBody(ExtractedScop scop, MicroKernel kernel) {
    this.scop = scop;
    this.kernel = kernel;
    this.body = scop.mapping().bodyOf(kernel.statement());
    scop.forwardedInto(kernel.statement()).forEach((value, op) -> forwarded.put(op, value));
    this.operations =
        Stream.concat(forwarded.keySet().stream(), scop.scalars().copiedIn(body).stream()).toList();
    findElements();
    findScalars();
    operations.forEach(this::classify);
    slotWrites().values().forEach(this::require);
  }

  private void findElements() {
    List<MemoryAccess> accesses = kernel.statement().accesses();
    for (MemoryAccess store : accesses) {
      if (store.writes() && !indices.containsKey(operationOf(store))) {
        List<Operation> own =
            accesses.stream().filter(store::hasAddressOf).map(this::operationOf).toList();
        own.forEach(op -> indices.put(op, accumulators.size()));
        accumulators.add(
            new Accumulator(
                Accesses.type(own.get(0)),
                own.stream().mapToLong(Accesses::alignment).min().orElseThrow(),
                store,
                null));
      }
    }
  }

  private Operation operationOf(MemoryAccess access) {
    return scop.mapping().operandOf(access).op();
  }

  private void findScalars() {
    ScalarFlow.SlotUses uses = scop.usesOf(kernel.statement());
    Function<ScalarSlot, Scalar> storageOf =
        slot -> scop.model().scalars().storageOf(scop.mapping().scalarFor(slot));
    for (ScalarSlot written : uses.writes().keySet()) {
      if (!indices.containsKey(written)) {
        uses.all()
            .filter(slot -> storageOf.apply(slot).equals(storageOf.apply(written)))
            .forEach(slot -> indices.put(slot, accumulators.size()));
        accumulators.add(new Accumulator(written.value().type(), 1, null, written));
      }
    }
    uses.reads().stream()
        .filter(indices::containsKey)
        .forEach(slot -> sides.put(slot.value(), Side.ELEMENT));
  }

  private Map<ScalarSlot, Value> slotWrites() {
    Map<ScalarSlot, Value> values = new LinkedHashMap<>();
    scop.usesOf(kernel.statement())
        .writes()
        .forEach(
            (slot, incoming) -> values.put(slot, incoming.getOrDefault(body.last(), slot.value())));
    return values;
  }

  private Value resultOf(Operation op) {
    return forwarded.getOrDefault(op, op.result());
  }

  private Side sideOf(Value value) {
    return sides.getOrDefault(value, Side.INVARIANT);
  }

  private void classify(Operation op) {
    List<Value> inputs = StmtProperties.dataOperands(op);
    Side side =
        indices.containsKey(op)
            ? Side.ELEMENT
            : Accesses.isLoad(op)
                ? sideOfLoad(op)
                : inputs.stream().map(this::sideOf).reduce(Side.INVARIANT, Side::join);
    if (op.numResults() == 1) {
      // A vector of i1 does not lie in memory as an array does.
      side =
          (side == Side.INVARIANT || LaneTypes.contains(op.result().type())) ? side : Side.ELEMENT;
      sides.put(resultOf(op), side);
    }
    if (side == Side.ELEMENT) {
      inputs.forEach(this::require);
    }
  }

  private Side sideOfLoad(Operation load) {
    return movesWith(load, 1) ? Side.COLUMN : movesWith(load, 0) ? Side.ROW : Side.STEP;
  }

  private Polynomial offsetOf(Operation load) {
    return kernel
        .instance()
        .at(
            kernel.statement().accesses().stream()
                .filter(each -> operationOf(each) == load)
                .findAny()
                .orElseThrow()
                .offset());
  }

  private boolean movesWith(Operation load, int level) {
    return QuasiAffine.mentions(offsetOf(load), new Symbol.Counter(kernel.depth() + level));
  }

  private void require(Value value) {
    switch (sideOf(value)) {
      case INVARIANT -> invariants.add(value);
      case STEP, ROW -> rowOperands.add(value);
      case COLUMN -> columnOperands.add(value);
      case ELEMENT -> {}
    }
  }

  /**
   * Returns the loads of the rows, at level 0, or of the columns, at 1, whose lanes are neighbours.
   */
  List<MemoryAccess> contiguousLoads(int level) {
    Variable lane = new Symbol.Counter(kernel.depth() + level);
    return Lists.filter(
        kernel.statement().accesses(),
        each ->
            !indices.containsKey(operationOf(each))
                && kernel.instance().at(each.offset()).cofactorOf(lane).equals(each.length()));
  }

  /** Computes operands as scalars, for the current counters. */
  List<Value> compute(Collection<Value> operands, AstNodeBuilder codegen) {
    BlockGenerator blockGen = new BlockGenerator(codegen, kernel.instance());
    IRMapping bbMap = new IRMapping();
    Set<Value> needed = new HashSet<>(operands);
    for (int index = operations.size() - 1; index >= 0; index--) {
      Operation op = operations.get(index);
      if (op.numResults() == 1 && needed.contains(resultOf(op))) {
        needed.addAll(StmtProperties.dataOperands(op));
      }
    }
    for (ScalarSlot slot : scop.usesOf(kernel.statement()).reads()) {
      if (needed.contains(slot.value())) {
        bbMap.map(slot.value(), codegen.allocas.load(slot, Map.of()));
      }
    }
    operations.stream()
        .filter(op -> op.numResults() == 1 && needed.contains(resultOf(op)))
        .forEach(op -> blockGen.copyAs(resultOf(op), op, bbMap));
    return operands.stream().map(operand -> blockGen.valueOf(operand, body.last(), bbMap)).toList();
  }

  /** Generates one step for one vector of elements, and returns its accumulators after that. */
  List<Value> update(List<Value> before, Map<Value, Value> operands, VectorBuilder vectors) {
    List<Value> current = new ArrayList<>(before);
    Map<Value, Value> values = new HashMap<>(operands);
    for (ScalarSlot slot : scop.usesOf(kernel.statement()).reads()) {
      if (indices.containsKey(slot)) {
        values.put(slot.value(), current.get(indices.get(slot)));
      }
    }
    for (Operation op : operations) {
      Integer index = indices.get(op);
      if (index != null && Accesses.isStore(op)) {
        current.set(index, requireNonNull(values.get(Accesses.value(op))));
      } else if (index != null) {
        values.put(op.result(), current.get(index));
      } else if (sideOf(resultOf(op)) == Side.ELEMENT) {
        Operation wide =
            vectors.widen(
                op,
                Lists.map(
                    StmtProperties.dataOperands(op), input -> requireNonNull(values.get(input))));
        values.put(
            resultOf(op), (scop.reordered().contains(op) ? wide.setFlags(0) : wide).result());
      }
    }
    slotWrites()
        .forEach(
            (slot, value) ->
                current.set(requireNonNull(indices.get(slot)), requireNonNull(values.get(value))));
    return current;
  }
}
