package dev.stride.core.transform.polyhedral;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.instruction.CompareOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.polyhedral.extract.llvm.FrontEnd;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recognises the loops that a front end has vectorised or unrolled before it wrote the IR. */
final class FrontEndTransforms {
  private static final Pattern VECTOR_BLOCK =
      Pattern.compile("(vector\\.(body|ph|memcheck)|vec\\.epilog|middle\\.block).*");
  private static final Pattern REMAINDER_BLOCK =
      Pattern.compile(".*\\.(epil|prol|unr-lcssa)(\\..*|\\d*)");
  private static final int MAX_FACTOR = 64;

  /** What was done to a loop. */
  enum Kind {
    VECTORIZED("vectorized-input", "the front end has vectorised"),
    UNROLLED("unrolled-input", "the front end has unrolled"),
    /** The loop has vectors without the vectoriser's marks, so they may be in the source. */
    VECTORS("", "there are vector accesses in");

    final String code;
    final String words;

    Kind(String code, String words) {
      this.code = code;
      this.words = words;
    }
  }

  /** A loop that bears the marks of a transformation. */
  record Found(Kind kind, Loop loop) {}

  private final LoopHints hints;
  private final FrontEnd frontEnd;

  /** The factors by which some trip count is divided, as in {@code %xtraiter = and i64 %n, 3}. */
  private final Set<Long> remainders = new HashSet<>();

  FrontEndTransforms(Operation function, LoopHints hints) {
    this.frontEnd = FrontEnd.of(function);
    this.hints = hints;
    function.body().forEachOperation(this::noteRemainder);
  }

  private void noteRemainder(Operation op) {
    if (op.kind() == CompareOp.ICMP && Values.is(op.operand(1), 0)) {
      maskOf(op.operand(0)).forEach(mask -> remainders.add(mask + 1));
    }
  }

  /** Returns the surest finding in a nest, or null if its loops seem to be as they were written. */
  @Nullable Found in(Loop nest) {
    Found best = null;
    for (Block block : hints.loops().blocks(nest)) {
      Loop loop = requireNonNull(hints.loops().loopOf(block));
      Kind kind = loop.header() == block ? kindOf(loop) : null;
      if (kind != null && (best == null || kind.compareTo(best.kind) < 0)) {
        best = new Found(kind, loop);
      }
    }
    return best;
  }

  private @Nullable Kind kindOf(Loop loop) {
    if (hints.has(loop, "llvm.loop.isvectorized") || isNamed(loop.header(), VECTOR_BLOCK)) {
      return Kind.VECTORIZED;
    }
    List<Operation> accesses = new ArrayList<>();
    for (Block block : loop.ownBlocks()) {
      for (Operation op = block.front(); op != null; op = op.nextNode()) {
        if (Accesses.isLoadOrStore(op)) {
          accesses.add(op);
        }
      }
    }
    // clang's -fno-unroll-loops leaves this on every loop.
    boolean isKeptWhole = hints.has(loop, "llvm.loop.unroll.disable");
    if (isNamed(loop.header(), REMAINDER_BLOCK)
        || (isKeptWhole ? isRemainder(loop) : isUnrolled(loop, accesses))) {
      return Kind.UNROLLED;
    }
    return (!isKeptWhole && Lists.any(accesses, op -> Accesses.type(op) instanceof VectorType))
        ? Kind.VECTORS
        : null;
  }

  private static boolean isNamed(Block block, Pattern pattern) {
    return pattern.matcher(Objects.toString(block.name(), "")).matches();
  }

  /** The unroller gives the loop for the last {@code n & 3} iterations no hint but its own. */
  private boolean isRemainder(Loop loop) {
    return !hints.has(loop, "llvm.loop.mustprogress")
        && boundsOf(loop)
            .flatMapToLong(FrontEndTransforms::maskOf)
            .anyMatch(mask -> mask < MAX_FACTOR && remainders.contains(mask + 1));
  }

  /**
   * Looks for a counter that steps by some factor up to a multiple of that, or with as many copies
   * of each access.
   */
  private boolean isUnrolled(Loop loop, List<Operation> accesses) {
    long stores = accesses.stream().filter(Accesses::isStore).count();
    long copies = stores > 0 ? stores : accesses.size();
    // A loop with a constant count needs no remainder, and no flag of rustc's keeps it whole.
    boolean isFixed =
        boundsOf(loop).anyMatch(Constant.class::isInstance) && frontEnd != FrontEnd.RUSTC;
    boolean isRounded =
        boundsOf(loop).flatMapToLong(FrontEndTransforms::maskOf).anyMatch(mask -> mask % 2 == 0);
    return loop.children().isEmpty()
        && Phis.of(loop.header()).stream()
            .flatMapToLong(FrontEndTransforms::stepsOf)
            .filter(step -> step > 1 && step <= MAX_FACTOR)
            .anyMatch(
                step -> {
                  boolean hasCopies = copies > 0 && copies % step == 0;
                  return remainders.contains(step)
                      ? (hasCopies || isRounded)
                      : (hasCopies && isFixed);
                });
  }

  /** Returns the values with which the latches compare for equality. */
  private Stream<Value> boundsOf(Loop loop) {
    return hints
        .latchesOf(loop)
        .flatMap(latch -> latch.operands().stream().limit(1))
        .flatMap(
            condition ->
                (Formula.of(condition) instanceof Formula.Comparison test
                        && test.predicate().isEquality())
                    ? Stream.of(test.right())
                    : Stream.empty());
  }

  private static LongStream maskOf(Value value) {
    return (Formula.of(value) instanceof Formula.Binary mask
            && mask.operator() == IntegerOperator.AND)
        ? Values.integer(mask.right()).stream()
        : LongStream.empty();
  }

  private static LongStream stepsOf(Operation phi) {
    return phi.operands().stream()
        .flatMapToLong(
            next ->
                (Formula.of(next) instanceof Formula.Binary sum
                        && sum.operator() == IntegerOperator.ADD
                        && sum.left() == phi.result())
                    ? Values.integer(sum.right()).stream().map(Math::abs)
                    : LongStream.empty());
  }
}
