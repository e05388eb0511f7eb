package dev.stride.core.transform.polyhedral;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.instruction.PhiOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.extract.SourceScop;
import dev.stride.core.polyhedral.extract.llvm.ExtractedScop;
import dev.stride.core.polyhedral.extract.llvm.ScalarFlow;
import dev.stride.core.polyhedral.extract.llvm.ScalarSlot;
import dev.stride.core.polyhedral.extract.llvm.StmtBody;
import dev.stride.core.polyhedral.extract.mlir.StructuredScop;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.polyhedral.model.ScopStmt;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a statement computes, in one form for both languages.
 *
 * @param isPlain whether it has no branch on data, and touches memory only by loads and stores
 * @param reads the values that come from scalars
 * @param reloads the values of other statements that it loads again at its start
 * @param writes the values that go to scalars at its end
 * @param closedForms gives a value as a function of the statement's counters, or null
 * @param recomputed gives the operation by which it computes a value from elsewhere, or null
 */
record StmtCode(
    List<Operation> ops,
    boolean isPlain,
    Map<Operation, MemoryAccess> accesses,
    Map<Value, Scalar> reads,
    Map<Value, MemoryAccess> reloads,
    Map<Scalar, Value> writes,
    Function<Value, @Nullable Polynomial> closedForms,
    Function<Value, @Nullable Operation> recomputed) {

  /** A variable that a loop advances, and its value as a function of the counters. */
  record Induction(Value variable, Polynomial value) {}

  static StmtCode of(SourceScop<?> scop, ScopStmt statement) {
    return scop instanceof StructuredScop structured
        ? ofNests(structured, statement)
        : ofBlocks((ExtractedScop) scop, statement);
  }

  /** Returns the integer that a loop counts with, or null if it has none. */
  static @Nullable Induction inductionOf(SourceScop<?> scop, ScopLoop loop) {
    if (scop instanceof StructuredScop structured) {
      Value variable = (Value) structured.mapping().origins().get(loop.origin().id());
      AffineValue form = structured.mapping().inductions().get(variable);
      return form == null ? null : new Induction(variable, form.polynomial());
    }
    ExtractedScop extracted = (ExtractedScop) scop;
    Loop natural = requireNonNull(extracted.region().loopOf(extracted.placeOf(loop.origin())));
    for (Operation op : operationsOf(natural.header())) {
      if (op.hasTrait(Trait.PHI)
          && extracted.detected().synthesizable().inductionOf(op.result()) != null) {
        Polynomial form = closedForm(extracted, op.result(), natural.header());
        if (form != null) {
          return new Induction(op.result(), form);
        }
      }
    }
    return null;
  }

  private static StmtCode ofNests(StructuredScop scop, ScopStmt statement) {
    var body = scop.bodyOf(statement);
    Map<Operation, MemoryAccess> accesses = new HashMap<>();
    statement.accesses().stream()
        .filter(each -> !body.reloads().containsValue(each))
        .forEach(each -> accesses.put(scop.mapping().operationOf(each), each));
    Map<Scalar, Value> writes = new LinkedHashMap<>();
    body.writes().forEach((scalar, write) -> writes.put(scalar, write.value()));
    return new StmtCode(
        body.ops(),
        body.subregions().isEmpty()
            && body.writes().values().stream().allMatch(write -> write.reduced() == null)
            && accesses.keySet().stream().allMatch(Accesses::isLoadOrStore),
        accesses,
        body.reads(),
        body.reloads(),
        writes,
        value -> {
          AffineValue form = scop.mapping().inductions().get(value);
          return form == null ? null : form.polynomial();
        },
        value -> scop.mapping().values().isSynthesizable(value) ? value.definingOp() : null);
  }

  private static StmtCode ofBlocks(ExtractedScop scop, ScopStmt statement) {
    StmtBody body = scop.mapping().bodyOf(statement);
    Map<Operation, MemoryAccess> accesses = new HashMap<>();
    statement.accesses().forEach(each -> accesses.put(scop.mapping().operandOf(each).op(), each));
    ScalarFlow.SlotUses uses = scop.usesOf(statement);
    Map<Value, Scalar> reads = new HashMap<>();
    uses.reads().forEach(slot -> reads.put(slot.value(), scop.mapping().scalarFor(slot)));
    Map<Scalar, Value> writes = new LinkedHashMap<>();
    boolean isPlain =
        body.subregion() == null && accesses.keySet().stream().allMatch(Accesses::isLoadOrStore);
    for (ScalarSlot slot : uses.writes().keySet()) {
      isPlain &= uses.valuesFor(slot).size() == 1;
      writes.put(scop.mapping().scalarFor(slot), uses.valuesFor(slot).iterator().next());
    }
    Map<Value, Operation> forwarded = scop.forwardedInto(statement);
    Map<Value, MemoryAccess> reloads = new LinkedHashMap<>();
    forwarded.forEach(
        (value, op) -> {
          if (accesses.containsKey(op)) {
            reloads.put(value, accesses.get(op));
          }
        });
    Predicate<Value> isSynthesized =
        value ->
            scop.region().defines(value)
                && scop.detected().synthesizable().isPossible(value, body.entry());
    return new StmtCode(
        body.blocks().stream().flatMap(block -> operationsOf(block).stream()).toList(),
        isPlain,
        accesses,
        reads,
        reloads,
        writes,
        value -> isSynthesized.test(value) ? closedForm(scop, value, body.entry()) : null,
        value -> isSynthesized.test(value) ? value.definingOp() : forwarded.get(value));
  }

  /** A form that holds only in its low bits would hide a wrap, so only a phi may have one. */
  private static @Nullable Polynomial closedForm(ExtractedScop scop, Value value, Block user) {
    AffineValue form =
        value.type() instanceof IntegerType integer && integer.width() > 1
            ? scop.detected().closedForm(value, scop.region().loopOf(user))
            : null;
    return form != null && (form.isExact() || Values.definedBy(value, PhiOp.KIND) != null)
        ? form.polynomial()
        : null;
  }

  private static List<Operation> operationsOf(Block block) {
    return Stream.iterate(block.front(), Objects::nonNull, Operation::nextNode).toList();
  }
}
