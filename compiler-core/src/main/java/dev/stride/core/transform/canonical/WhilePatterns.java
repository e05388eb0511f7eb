package dev.stride.core.transform.canonical;

import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.scf.SequentialLoops;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RegionEdits;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Simplifies {@code scf.while}. */
final class WhilePatterns {
  static final List<RewritePattern> ALL =
      List.of(
          RewritePattern.of("trivial-loop", WhilePatterns::inlineOnce, SequentialLoops.WHILE),
          RewritePattern.of(
              "known-condition", WhilePatterns::propagateCondition, SequentialLoops.WHILE),
          RewritePattern.of(
              "forward-result", WhilePatterns::forwardUnchanged, SequentialLoops.WHILE),
          RewritePattern.of("forward-result", WhilePatterns::forwardResults, SequentialLoops.WHILE),
          RewritePattern.of("unused-result", WhilePatterns::dropUnused, SequentialLoops.WHILE));

  private WhilePatterns() {}

  private static Block before(Operation loop) {
    return loop.body().entry();
  }

  private static Block after(Operation loop) {
    return loop.regions().get(1).entry();
  }

  /** Returns the values that {@code scf.condition} forwards to the after region or the results. */
  private static List<Value> passed(Operation loop) {
    return Ops.values(before(loop).terminator(), "values");
  }

  /** Inlines the before region of a loop whose condition is false. */
  private static Outcome inlineOnce(Operation loop, Rewriter rewriter) {
    if (!Values.is(before(loop).terminator().operand(0), 0)) {
      return Outcome.NO_MATCH;
    }
    List<Value> operands = rewriter.inlineBlockBefore(loop, before(loop), loop.operands());
    rewriter.replaceOp(loop, operands.subList(1, operands.size()));
    return Outcome.APPLIED;
  }

  /** Replaces a forwarded condition with true in the after region. */
  private static Outcome propagateCondition(Operation loop, Rewriter rewriter) {
    List<Value> passed = passed(loop);
    for (BlockArgument argument : after(loop).arguments()) {
      if (argument.hasUses()
          && passed.get(argument.argNumber()) == before(loop).terminator().operand(0)) {
        rewriter.replaceAllUses(
            argument, RegionEdits.constant(loop, IntegerAttribute.TRUE, rewriter));
        return Outcome.APPLIED;
      }
    }
    return Outcome.NO_MATCH;
  }

  /** Replaces an argument that is yielded unchanged, or as its initial value, with that value. */
  private static Outcome forwardUnchanged(Operation loop, Rewriter rewriter) {
    List<Value> passed = passed(loop);
    Outcome outcome = Outcome.NO_MATCH;
    for (BlockArgument argument : before(loop).arguments()) {
      Value back = after(loop).terminator().operand(argument.argNumber());
      Value source =
          back instanceof BlockArgument second && second.owner() == after(loop)
              ? passed.get(second.argNumber())
              : back;
      if (argument.hasUses()
          && (source == argument || source == loop.operand(argument.argNumber()))) {
        rewriter.replaceAllUses(argument, loop.operand(argument.argNumber()));
        outcome = Outcome.APPLIED;
      }
    }
    return outcome;
  }

  /** Replaces a forwarded value that is defined outside the loop, or is forwarded twice. */
  private static Outcome forwardResults(Operation loop, Rewriter rewriter) {
    List<Value> passed = passed(loop);
    Map<Value, Integer> seen = new HashMap<>();
    Outcome outcome = Outcome.NO_MATCH;
    for (BlockArgument argument : after(loop).arguments()) {
      Value value = passed.get(argument.argNumber());
      OpResult result = loop.result(argument.argNumber());
      Integer twin =
          Values.isDefinedInside(value, loop)
              ? seen.putIfAbsent(value, argument.argNumber())
              : Integer.valueOf(-1);
      if (twin != null
          && (argument.hasUses() || result.hasUses())
          && !Values.isDefinedBy(value, loop)) {
        rewriter.replaceAllUses(argument, twin < 0 ? value : after(loop).arguments().get(twin));
        rewriter.replaceAllUses(result, twin < 0 ? value : loop.result(twin));
        outcome = Outcome.APPLIED;
      }
    }
    return outcome;
  }

  private static Outcome dropUnused(Operation loop, Rewriter rewriter) {
    BitSet carried =
        RegionEdits.where(
            loop.numOperands(), index -> !before(loop).arguments().get(index).hasUses());
    BitSet results =
        RegionEdits.where(
            loop.numResults(),
            index ->
                !loop.result(index).hasUses() && !after(loop).arguments().get(index).hasUses());
    if (carried.isEmpty() && results.isEmpty()) {
      return Outcome.NO_MATCH;
    }
    RegionEdits.dropOperands(loop, carried, rewriter);
    RegionEdits.dropOperands(after(loop).terminator(), carried, rewriter);
    RegionEdits.dropOperands(before(loop).terminator(), RegionEdits.shifted(results, 1), rewriter);
    before(loop).eraseArguments(carried);
    after(loop).eraseArguments(results);
    RegionEdits.dropResults(loop, results, rewriter);
    return Outcome.APPLIED;
  }
}
