package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopStmt;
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
 */
public record ExtractedScop(
    Scop model,
    ScopMapping mapping,
    DetectedScop outline,
    ScalarFlow scalars,
    List<Ast> loops,
    Set<Operation> reordered) {

  public ScopRegion span() {
    return outline.span();
  }

  /** Returns the slots that a statement still reads and writes after coalescing. */
  public ScalarFlow.Traffic trafficOf(ScopStmt statement) {
    ScalarFlow.Traffic all = scalars.trafficOf(mapping.bodyOf(statement));
    Map<ScalarSlot, Map<Block, Value>> writes = new LinkedHashMap<>();
    for (ScalarSlot slot : Lists.map(statement.scalars().writes(), mapping::slotOf)) {
      writes.put(slot, requireNonNull(all.writes().get(slot)));
    }
    return new ScalarFlow.Traffic(
        new LinkedHashSet<>(Lists.map(statement.scalars().reads(), mapping::slotOf)), writes);
  }

  /** Returns this SCoP with its scalars coalesced and privatised, and its reductions marked. */
  public ExtractedScop withCoalescedScalars(WorkLimit steps) {
    ScalarCoalescing coalescing = new ScalarCoalescing(this, steps);
    List<ScopStmt> statements = new ArrayList<>();
    Set<Operation> updates = new HashSet<>();
    for (ScopStmt statement : model.statements()) {
      StmtBody body = mapping.bodyOf(statement);
      ScalarFlow.Traffic traffic = coalescing.withoutCopies(body);
      Map<Scalar, IntegerOperator> reductions = new HashMap<>();
      for (ScalarSlot slot : traffic.writes().keySet()) {
        steps.spend(traffic.writes().size());
        IntegerReduction reduction =
            coalescing.reductionOf(body, traffic, coalescing.sharedFor(slot));
        if (reduction != null) {
          reductions.put(mapping.scalarFor(coalescing.sharedFor(slot)), reduction.operator());
          updates.addAll(reduction.operations());
        }
      }
      if (!statement.accesses().isEmpty() || !traffic.writes().isEmpty()) {
        statements.add(statement.withScalars(mapping.scalarsFor(traffic, reductions)));
      }
    }
    return new ExtractedScop(
        model.with(statements, coalescing.result()), mapping, outline, scalars, loops, updates);
  }
}
