package dev.stride.core.transform.canonical;

import dev.stride.core.dialect.affine.AffineForOp;
import dev.stride.core.dialect.affine.MapSite;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.scf.SequentialLoops;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RegionEdits;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Simplifies {@code scf.for} and {@code affine.for}. */
final class ForPatterns {
  static final List<RewritePattern> ALL =
      List.of(
          RewritePattern.of(
              "trivial-loop", ForPatterns::replaceTrivial, SequentialLoops.FOR, AffineForOp.KIND),
          RewritePattern.of("forward-result", ForPatterns::forwardUnchanged, SequentialLoops.FOR),
          RewritePattern.of("unused-result", ForPatterns::dropUnused, SequentialLoops.FOR));

  /** A loop's trip count, as precisely as the patterns need it. */
  enum Trips {
    NONE,
    ONE,
    SEVERAL,
    UNKNOWN;

    /** Classifies a loop whose bounds are {@code distance} apart. An unknown step is null. */
    static Trips of(BigInteger distance, @Nullable BigInteger step) {
      if (distance.signum() <= 0) {
        return NONE;
      }
      return step == null || step.signum() <= 0
          ? UNKNOWN
          : distance.compareTo(step) <= 0 ? ONE : SEVERAL;
    }

    /** Classifies a loop by its bounds, which are signed unless {@code unsigned} is set. */
    static Trips of(Operation loop, Value lower, Value upper, Value step, boolean unsigned) {
      Function<Value, @Nullable BigInteger> number =
          value ->
              value.constantValue() instanceof IntegerAttribute known
                  ? (unsigned ? IndexType.sized(known, loop).unsignedValue() : known.signedValue())
                  : null;
      BigInteger from = number.apply(lower);
      BigInteger to = number.apply(upper);
      return lower == upper
          ? NONE
          : from == null || to == null ? UNKNOWN : of(to.subtract(from), number.apply(step));
    }
  }

  private ForPatterns() {}

  private static Trips tripsOf(Operation loop) {
    if (loop.kind() == SequentialLoops.FOR) {
      return Trips.of(
          loop, loop.operand(0), loop.operand(1), loop.operand(2), Ops.has(loop, "unsignedCmp"));
    }
    OptionalLong lower = AffineForOp.constantBound(loop, MapSite.LOWER);
    OptionalLong upper = AffineForOp.constantBound(loop, MapSite.UPPER);
    return lower.isEmpty() || upper.isEmpty()
        ? Trips.UNKNOWN
        : Trips.of(
            BigInteger.valueOf(upper.getAsLong()).subtract(BigInteger.valueOf(lower.getAsLong())),
            BigInteger.valueOf(AffineForOp.step(loop)));
  }

  /** Replaces a loop that never runs or only yields, and inlines a single-trip {@code scf.for}. */
  private static Outcome replaceTrivial(Operation loop, Rewriter rewriter) {
    Trips trips = tripsOf(loop);
    List<Value> initial = Ops.values(loop, "initial");
    // As in mlir-opt, an affine loop without results stays, for passes that match loop nests.
    if (trips == Trips.NONE && (loop.kind() == SequentialLoops.FOR || loop.numResults() > 0)) {
      rewriter.replaceOp(loop, initial);
      return Outcome.APPLIED;
    } else if (trips == Trips.ONE && loop.kind() == SequentialLoops.FOR) {
      List<Value> arguments = Stream.concat(Stream.of(loop.operand(0)), initial.stream()).toList();
      return RegionEdits.inline(loop, loop.body(), arguments, rewriter);
    }
    return RegionEdits.onlyYields(loop.body())
        ? replaceEmpty(loop, trips, rewriter)
        : Outcome.NO_MATCH;
  }

  private static Outcome replaceEmpty(Operation loop, Trips trips, Rewriter rewriter) {
    List<Value> initial = Ops.values(loop, "initial");
    List<Value> results = new ArrayList<>();
    for (Value yielded : Ops.yielded(loop.body())) {
      int carried =
          Values.isDefinedInside(yielded, loop)
              ? ((BlockArgument) yielded).argNumber() - 1
              : Integer.MIN_VALUE;
      if (carried == results.size() || (carried >= 0 && trips == Trips.ONE)) {
        results.add(initial.get(carried));
      } else if (carried == Integer.MIN_VALUE && trips != Trips.UNKNOWN) {
        results.add(yielded);
      } else {
        return Outcome.declined(
            "unknown-trip-count",
            "this %s only yields, but what it gives depends on how often it runs",
            loop);
      }
    }
    rewriter.replaceOp(loop, results);
    return Outcome.APPLIED;
  }

  /** Replaces an iter_arg that never changes, or that always equals another one. */
  private static Outcome forwardUnchanged(Operation loop, Rewriter rewriter) {
    List<Value> initial = Ops.values(loop, "initial");
    List<Value> yielded = Ops.yielded(loop.body());
    List<BlockArgument> arguments = loop.body().entry().arguments();
    Map<List<Value>, Integer> seen = new HashMap<>();
    Outcome outcome = Outcome.NO_MATCH;
    for (int index = 0; index < initial.size(); index++) {
      BlockArgument argument = arguments.get(index + 1);
      boolean unchanged =
          yielded.get(index) == argument || yielded.get(index) == initial.get(index);
      Integer twin = seen.putIfAbsent(List.of(initial.get(index), yielded.get(index)), index);
      if ((unchanged || twin != null)
          && (argument.hasUses() || loop.result(index).hasUses())
          && !Values.isDefinedBy(initial.get(index), loop)) {
        rewriter.replaceAllUses(
            argument, unchanged || twin == null ? initial.get(index) : arguments.get(twin + 1));
        rewriter.replaceAllUses(
            loop.result(index), unchanged || twin == null ? initial.get(index) : loop.result(twin));
        outcome = Outcome.APPLIED;
      }
    }
    return outcome;
  }

  /** Drops the iter_args whose block argument and result are both unused. */
  private static Outcome dropUnused(Operation loop, Rewriter rewriter) {
    Block body = loop.body().entry();
    BitSet unused =
        RegionEdits.where(
            loop.numResults(),
            index -> !loop.result(index).hasUses() && !body.arguments().get(index + 1).hasUses());
    if (unused.isEmpty()) {
      return Outcome.NO_MATCH;
    }
    RegionEdits.dropOperands(body.terminator(), unused, rewriter);
    RegionEdits.dropOperands(
        loop, RegionEdits.shifted(unused, loop.numOperands() - loop.numResults()), rewriter);
    body.eraseArguments(RegionEdits.shifted(unused, 1));
    RegionEdits.dropResults(loop, unused, rewriter);
    return Outcome.APPLIED;
  }
}
