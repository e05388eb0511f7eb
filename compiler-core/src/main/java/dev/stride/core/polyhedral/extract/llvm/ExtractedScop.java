package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.extract.SourceScop;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.Origin;
import dev.stride.core.polyhedral.model.RecurKind;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Storage;
import dev.stride.core.polyhedral.model.Subscript;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The model of a region of LLVM IR, with all that code generation needs to get back to the IR.
 *
 * @param loops the loops that scan the model in its original order
 * @param reordered the operations of integer reductions, whose flags do not hold in another order
 * @param forwarded as {@link #forwardedInto} has them, by the entry of each body
 */
public record ExtractedScop(
    Scop model,
    ScopMapping mapping,
    DetectedScop detected,
    ScalarFlow scalars,
    Inspection inspection,
    List<Ast> loops,
    Set<Operation> reordered,
    Map<Block, Map<Value, Operation>> forwarded)
    implements SourceScop<ExtractedScop> {

  public ScopRegion region() {
    return detected.region();
  }

  @Override
  public Operation entry() {
    return region().entry().terminator();
  }

  @Override
  public ExtractedScop withSimplifiedScalars(WorkLimit steps) {
    return withCoalescedScalars(steps).withForwardedOperands(steps);
  }

  @Override
  public Operation anchorOf(Origin origin) {
    return placeOf(origin).terminator();
  }

  @Override
  public Operation anchorOf(ScopStmt statement) {
    return placeOf(statement).terminator();
  }

  @Override
  public Block placeOf(Origin origin) {
    return mapping.operationOf(origin).block();
  }

  @Override
  public Block placeOf(ScopStmt statement) {
    return mapping.bodyOf(statement).entry();
  }

  @Override
  public Value valueOf(Storage storage) {
    return mapping.valueOf(storage);
  }

  @Override
  public Value valueOf(Symbol.Parameter parameter) {
    return region().context().valueOf(parameter);
  }

  @Override
  public boolean isPhi(Scalar scalar) {
    return mapping.slotOf(scalar).role() == ScalarSlot.Role.PHI;
  }

  @Override
  public String nameOf(ScopStmt statement, Notation notation) {
    ScopRegion subregion = mapping.bodyOf(statement).subregion();
    return notation.describe(placeOf(statement)).substring(1)
        + (subregion == null ? "" : "__TO__" + notation.describe(subregion.exit()).substring(1));
  }

  @Override
  public String nameOf(Symbol.Parameter parameter, Notation notation) {
    return notation.describe(region().context().valueOf(parameter)).substring(1);
  }

  @Override
  public List<Block> blocksOf(ScopStmt statement) {
    return mapping.bodyOf(statement).blocks();
  }

  @Override
  public List<Map.Entry<Symbol.Parameter, Value>> equalRows() {
    return Lists.map(
        inspection.uniform(), each -> Map.entry(each.expected(), each.table().value()));
  }

  /** Returns the slots that a statement still reads and writes after coalescing. */
  public ScalarFlow.SlotUses usesOf(ScopStmt statement) {
    ScalarFlow.SlotUses all = scalars.usesOf(mapping.bodyOf(statement));
    Map<ScalarSlot, Map<Block, Value>> writes = new LinkedHashMap<>();
    for (ScalarSlot slot : Lists.map(statement.scalars().writes(), mapping::slotOf)) {
      writes.put(slot, requireNonNull(all.writes().get(slot)));
    }
    return new ScalarFlow.SlotUses(
        new LinkedHashSet<>(Lists.map(statement.scalars().reads(), mapping::slotOf)), writes);
  }

  /** Returns this SCoP with its scalars coalesced and privatised, and its reductions marked. */
  public ExtractedScop withCoalescedScalars(WorkLimit steps) {
    ScalarCoalescing coalescing = new ScalarCoalescing(this, steps);
    List<ScopStmt> statements = new ArrayList<>();
    Set<Operation> updates = new HashSet<>();
    for (ScopStmt statement : model.statements()) {
      StmtBody body = mapping.bodyOf(statement);
      ScalarFlow.SlotUses uses = coalescing.withoutCopies(body);
      Map<Scalar, RecurKind> reductions = new HashMap<>();
      for (ScalarSlot slot : uses.writes().keySet()) {
        steps.spend(uses.writes().size());
        Reduction reduction = coalescing.reductionOf(body, uses, coalescing.sharedFor(slot));
        if (reduction != null) {
          reductions.put(mapping.scalarFor(coalescing.sharedFor(slot)), reduction.kind());
          updates.addAll(reduction.operations());
        }
      }
      if (!statement.accesses().isEmpty()
          || !uses.writes().isEmpty()
          || Lists.any(detected.errnoCalls(), call -> body.blocks().contains(call.block()))) {
        statements.add(
            statement.with(
                withReductions(statement, updates, steps), mapping.scalarsFor(uses, reductions)));
      }
    }
    return new ExtractedScop(
        model.with(statements, coalescing.result()),
        mapping,
        detected,
        scalars,
        inspection,
        loops,
        updates,
        forwarded);
  }

  /** Returns this SCoP after {@link ForwardOpTree}. Its scalars must have been coalesced. */
  public ExtractedScop withForwardedOperands(WorkLimit steps) {
    ForwardOpTree forwarding = new ForwardOpTree(this, steps);
    return new ExtractedScop(
        model.with(forwarding.run(), model.scalars()),
        mapping,
        detected,
        scalars,
        inspection,
        loops,
        reordered,
        forwarding.forwarded);
  }

  /**
   * Returns the values of other statements that one computes before its own, and the operation for
   * each.
   */
  public Map<Value, Operation> forwardedInto(ScopStmt statement) {
    return forwarded.getOrDefault(mapping.bodyOf(statement).entry(), Map.of());
  }

  /**
   * Marks each load and store that only update their element, and adds the operations between them.
   */
  private List<MemoryAccess> withReductions(
      ScopStmt statement, Set<Operation> updates, WorkLimit steps) {
    List<MemoryAccess> accesses = new ArrayList<>(statement.accesses());
    StmtBody body = mapping.bodyOf(statement);
    for (MemoryAccess store :
        body.subregion() == null ? statement.accesses() : List.<MemoryAccess>of()) {
      steps.spend(store.writes() ? accesses.size() : 0);
      List<MemoryAccess> pair =
          store.writes() ? Lists.filter(statement.accesses(), store::hasAddressOf) : List.of();
      boolean isUpdate =
          pair.size() == 2
              && !pair.get(0).writes()
              && store.type() != MemoryAccess.UNTYPED
              && pair.get(0).type() == store.type()
              && Lists.all(store.subscripts(), Subscript::isSingle);
      Reduction reduction =
          isUpdate
              ? Reduction.ofElement(
                  body, mapping.operandOf(pair.get(0)).op(), mapping.operandOf(store).op(), scalars)
              : null;
      if (reduction != null) {
        accesses.replaceAll(
            each -> pair.contains(each) ? each.asReduction(reduction.kind()) : each);
        updates.addAll(reduction.operations());
      }
    }
    return accesses;
  }
}
