package dev.stride.core.transform.canonical;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.arith.BitFolds;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.scf.ScfDialect;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RegionEdits;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Merges adjacent or nested {@code scf.if}s, and propagates the condition into the regions. */
final class IfMerging {
  static final List<RewritePattern> ALL =
      List.of(
          RewritePattern.of("merge-ifs", IfMerging::mergeWithNext, ScfDialect.IF),
          RewritePattern.of("known-condition", IfMerging::propagateCondition, ScfDialect.IF),
          RewritePattern.of("merge-ifs", IfMerging::mergeWithInner, ScfDialect.IF));

  private IfMerging() {}

  /** Replaces the condition with a constant inside each region. */
  private static Outcome propagateCondition(Operation op, Rewriter rewriter) {
    boolean changed = false;
    for (int arm = 0; arm < 2; arm++) {
      IntegerAttribute constant = IntegerAttribute.of(arm == 0);
      Supplier<Value> known = () -> RegionEdits.constant(op, constant, rewriter);
      changed |= RegionEdits.replaceInside(op.regions().get(arm), op.operand(0), known, rewriter);
    }
    return changed ? Outcome.APPLIED : Outcome.NO_MATCH;
  }

  /** Merges two adjacent ifs whose conditions are equal or opposite. */
  private static Outcome mergeWithNext(Operation op, Rewriter rewriter) {
    Operation next = op.nextNode();
    if (next == null || next.kind() != op.kind() || op.block().parent().isGraphRegion()) {
      return Outcome.NO_MATCH;
    }
    boolean opposite =
        BitFolds.inverted(next.operand(0)) == op.operand(0)
            || BitFolds.inverted(op.operand(0)) == next.operand(0);
    if (next.operand(0) != op.operand(0) && !opposite) {
      return Outcome.NO_MATCH;
    } else if (op.results().stream().anyMatch(IfMerging::mayGiveSymbols) && holdsAffine(next)) {
      return Outcome.declined(
          "affine-symbol",
          "the next %s has affine operations, to which results of this one may be symbols",
          op);
    }
    for (int arm = 0; arm < 2; arm++) {
      append(op, op.regions().get(arm), next.regions().get(opposite ? 1 - arm : arm), rewriter);
    }
    List<Value> results = new ArrayList<>(op.results());
    results.addAll(next.results());
    Operation merged = RegionEdits.retype(op, Values.types(results), rewriter);
    rewriter.replaceOp(next, merged.results().subList(op.numResults(), results.size()));
    rewriter.replaceOp(op, merged.results());
    return Outcome.APPLIED;
  }

  private static boolean mayGiveSymbols(Value result) {
    return result.type() == IndexType.INDEX || result.type() instanceof ShapedType;
  }

  private static boolean holdsAffine(Operation op) {
    boolean[] found = {false};
    op.regions()
        .forEach(
            region -> region.walk(inner -> found[0] |= inner.kind().name().startsWith("affine.")));
    return found[0];
  }

  private static void append(Operation first, Region target, Region source, Rewriter rewriter) {
    if (target.isEmpty()) {
      rewriter.modify(() -> target.takeBody(source));
    } else if (!source.isEmpty()) {
      Operation terminator = target.entry().terminator();
      List<Value> yielded = terminator.operands();
      source.walk(user -> useYielded(user, first, yielded, rewriter));
      List<Value> more = rewriter.inlineBlockBefore(terminator, source.entry(), List.of());
      rewriter.modify(
          terminator,
          () -> terminator.setOperands(Stream.concat(yielded.stream(), more.stream()).toList()));
    }
  }

  private static void useYielded(
      Operation user, Operation first, List<Value> yielded, Rewriter rewriter) {
    for (int index = 0; index < user.numOperands(); index++) {
      int operand = index;
      if (user.operand(index) instanceof OpResult result && result.owner() == first) {
        rewriter.modify(user, () -> user.setOperand(operand, yielded.get(result.resultNumber())));
      }
    }
  }

  /**
   * {@code scf.if %a { scf.if %b { body } }} becomes {@code scf.if select(%a, %b, false) { body }},
   * if both give the same results when they do not run it.
   */
  private static Outcome mergeWithInner(Operation op, Rewriter rewriter) {
    Block body = op.body().entry();
    Operation inner = requireNonNull(body.front());
    if (inner.kind() != op.kind()
        || inner.nextNode() != body.back()
        || !hasEmptyElse(op)
        || !hasEmptyElse(inner)) {
      return Outcome.NO_MATCH;
    }
    List<Value> yielded = body.terminator().operands();
    for (int index = 0; index < yielded.size(); index++) {
      if (!(yielded.get(index) instanceof OpResult result && result.owner() == inner)
          || Ops.yielded(inner.regions().get(1)).get(result.resultNumber())
              != Ops.yielded(op.regions().get(1)).get(index)) {
        return Outcome.NO_MATCH;
      }
    }
    // mlir-opt uses arith.andi, which is poison if %b is, even where %a is false.
    Value never = RegionEdits.constant(op, IntegerAttribute.FALSE, rewriter);
    Value both = IfPatterns.select(op, inner.operand(0), never, rewriter);
    rewriter.modify(op, () -> op.setOperands(both));
    return RegionEdits.inline(inner, inner.body(), List.of(), rewriter);
  }

  private static boolean hasEmptyElse(Operation op) {
    return op.regions().get(1).isEmpty() || RegionEdits.onlyYields(op.regions().get(1));
  }
}
