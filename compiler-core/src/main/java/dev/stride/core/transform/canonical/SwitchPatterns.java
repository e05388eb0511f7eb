package dev.stride.core.transform.canonical;

import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.dialect.cf.CfDialect;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.SuccessorOperands;
import dev.stride.core.dialect.declare.SwitchCases;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.scf.ScfDialect;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.BranchOpInterface;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RegionEdits;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;

/** Simplifies {@code cf.switch} and {@code scf.index_switch}. */
final class SwitchPatterns {
  static final List<RewritePattern> ALL =
      List.of(
          RewritePattern.of("known-branch", SwitchPatterns::takeKnownCase, CfDialect.SWITCH),
          RewritePattern.of("same-successor", SwitchPatterns::dropDefaultCases, CfDialect.SWITCH),
          RewritePattern.of(
              "known-branch", SwitchPatterns::inlineKnownCase, ScfDialect.INDEX_SWITCH));

  private SwitchPatterns() {}

  /** Folds a switch with no cases, on a constant, or on what its only predecessor has decided. */
  private static Outcome takeKnownCase(Operation op, Rewriter rewriter) {
    TypedAttribute known = op.operand(0).constantValue();
    BlockOperand edge = BranchPatterns.onlyEdgeInto(op.block());
    Operation before = edge == null ? op : edge.owner();
    if (edge != null
        && edge.operandNumber() > 0
        && before != op
        && before.kind() == op.kind()
        && before.operand(0) == op.operand(0)) {
      known = ((DenseElements) Ops.get(before, SwitchCases.VALUES)).get(edge.operandNumber() - 1);
    }
    if (known instanceof IntegerAttribute value) {
      return BranchPatterns.jump(op, 1 + SwitchCases.values(op).indexOf(value), rewriter);
    }
    return op.numSuccessors() == 1 ? BranchPatterns.jump(op, 0, rewriter) : Outcome.NO_MATCH;
  }

  /** Drops the cases that have the default's successor and operands. */
  private static Outcome dropDefaultCases(Operation op, Rewriter rewriter) {
    List<List<Value>> forwarded = BranchOpInterface.forwarded(op);
    List<IntegerAttribute> values = SwitchCases.values(op);
    BitSet cases =
        RegionEdits.where(
            values.size(),
            index ->
                op.successor(index + 1) == op.successor(0)
                    && forwarded.get(index + 1).equals(forwarded.get(0)));
    // Of two cases with one value the first wins, so dropping it would expose the second.
    if (cases.isEmpty() || new HashSet<>(values).size() < values.size()) {
      return Outcome.NO_MATCH;
    }
    List<IntegerAttribute> kept = RegionEdits.without(values, cases);
    BitSet successors = RegionEdits.shifted(cases, 1);
    rewriter.modify(
        op,
        () -> {
          SuccessorOperands.setForwarded(
              op.setSuccessors(RegionEdits.without(op.successors(), successors)),
              RegionEdits.without(forwarded, successors));
          Ops.set(op, SwitchCases.VALUES, SwitchCases.pack(op.operand(0).type(), kept));
        });
    return Outcome.APPLIED;
  }

  /** {@code scf.index_switch %c2 case 2 { body } ...} becomes {@code body}. */
  private static Outcome inlineKnownCase(Operation op, Rewriter rewriter) {
    OptionalLong known = Values.integer(op.operand(0));
    if (known.isEmpty()) {
      return Outcome.NO_MATCH;
    }
    int region = 1 + ScfDialect.caseValues(op).indexOf(known.getAsLong());
    return RegionEdits.inline(op, op.regions().get(region), List.of(), rewriter);
  }
}
