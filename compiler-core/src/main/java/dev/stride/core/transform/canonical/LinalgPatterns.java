package dev.stride.core.transform.canonical;

import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.linalg.LinalgDialect;
import dev.stride.core.dialect.linalg.NamedOps;
import dev.stride.core.dialect.linalg.PackOps;
import dev.stride.core.dialect.linalg.PrimitiveOps;
import dev.stride.core.dialect.linalg.StructuredOp;
import dev.stride.core.dialect.memref.ViewOps;
import dev.stride.core.dialect.tensor.Tensors;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RegionEdits;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Removes the operations of {@code linalg} that change nothing, and joins those that undo others.
 */
final class LinalgPatterns {
  static final String LINALG = "simplify-linalg";
  private static final List<DeclaredOp> STRUCTURED =
      LinalgDialect.DIALECT.ops().stream().filter(StructuredOp.class::isInstance).toList();

  static final List<RewritePattern> ALL =
      List.of(
          new RewritePattern("skip-cast", STRUCTURED, LinalgPatterns::skipCasts),
          new RewritePattern(LINALG, STRUCTURED, LinalgPatterns::eraseEmpty),
          new RewritePattern(LINALG, STRUCTURED, LinalgPatterns::forwardInputs),
          RewritePattern.of(LINALG, LinalgPatterns::composeTransposes, PrimitiveOps.TRANSPOSE),
          RewritePattern.of(LINALG, LinalgPatterns::composeBroadcasts, PrimitiveOps.BROADCAST),
          RewritePattern.of(LINALG, LinalgPatterns::cancelPacking, PackOps.PACK, PackOps.UNPACK));

  private LinalgPatterns() {}

  /** Uses the more static sources of casts, unless the operation's own rules would refuse them. */
  private static Outcome skipCasts(Operation op, Rewriter rewriter) {
    List<Value> before = op.operands();
    List<Value> sources =
        Lists.map(
            before,
            each ->
                each.type() instanceof MemRefType
                    ? rankedSource(each)
                    : Tensors.lookThroughCast(each));
    if (sources.equals(before) || !StructuredOp.accepts(op, sources)) {
      return Outcome.NO_MATCH;
    }
    List<Type> results =
        Values.types(sources.subList(sources.size() - op.numResults(), sources.size()));
    return TensorCasts.narrow(op, results, copy -> copy.setOperands(sources), rewriter);
  }

  private static Value rankedSource(Value memref) {
    Operation cast = Values.definedBy(memref, ViewOps.CAST);
    return cast != null && MemRefType.of(cast.operand(0)).isRanked() ? cast.operand(0) : memref;
  }

  /** Erases an operation on memrefs that has a loop without iterations. */
  private static Outcome eraseEmpty(Operation op, Rewriter rewriter) {
    if (op.numResults() > 0
        || StructuredOp.loopRanges(op).stream().noneMatch(range -> range.size(op) == 0)) {
      return Outcome.NO_MATCH;
    }
    rewriter.erase(op);
    return Outcome.APPLIED;
  }

  /** Returns the input whose elements go unchanged to the same places of an output, or null. */
  static @Nullable Value copiedInput(Operation op, int output) {
    List<AffineMap> maps = StructuredOp.indexingMaps(op);
    AffineMap map = maps.get(StructuredOp.inputCount(op) + output);
    return RegionEdits.onlyYields(op.body())
            && Ops.yielded(op.body()).get(output) instanceof BlockArgument element
            && element.owner() == op.body().entry()
            && map.isPermutation()
            && maps.get(element.argNumber()).equals(map)
            && Tensors.isTensorOrMemRef(op.operand(element.argNumber()).type())
        ? op.operand(element.argNumber())
        : null;
  }

  /** Replaces a copy of tensors by its inputs, and erases a copy of a memref onto itself. */
  private static Outcome forwardInputs(Operation op, Rewriter rewriter) {
    List<Value> outputs = StructuredOp.outputs(op);
    List<Value> inputs = new ArrayList<>();
    for (Value output : outputs) {
      Value input = copiedInput(op, inputs.size());
      // An explicit copy of a tensor tells bufferization where the result is to be.
      boolean isNeeded = output != input && (op.numResults() == 0 || op.kind() == NamedOps.COPY);
      if (input == null
          || isNeeded
          || !((ShapedType) input.type()).hasShapeCompatibleWith((ShapedType) output.type())) {
        return Outcome.NO_MATCH;
      }
      inputs.add(input);
    }
    if (inputs.isEmpty()) {
      return Outcome.NO_MATCH;
    }
    rewriter.replaceOp(
        op,
        Lists.tabulate(
            op.numResults(),
            at -> TensorCasts.cast(inputs.get(at), op.result(at).type(), op, rewriter)));
    return Outcome.APPLIED;
  }

  /** Returns the operation of the same kind that gives the input, if both only copy elements. */
  private static @Nullable Operation earlierCopy(Operation op) {
    Operation first = Values.definedBy(op.operand(0), op.kind());
    return first != null
            && first != op
            && PrimitiveOps.onlyCopies(first)
            && PrimitiveOps.onlyCopies(op)
        ? first
        : null;
  }

  private static Outcome bypass(
      Operation op, Operation first, String slot, List<Long> dimensions, Rewriter rewriter) {
    rewriter.modify(
        op,
        () -> {
          op.setOperand(0, first.operand(0));
          Ops.set(op, slot, DenseArray.of(IntegerType.I64, dimensions));
        });
    return Outcome.APPLIED;
  }

  private static Outcome composeTransposes(Operation op, Rewriter rewriter) {
    DenseElements constant = Tensors.numbersOf(op.operand(0));
    Operation first = earlierCopy(op);
    if (constant != null && constant.isSplat() && PrimitiveOps.onlyCopies(op)) {
      rewriter.replaceOp(
          op,
          RegionEdits.constant(
              op, new DenseElements(op.result().type(), constant.numbers()), rewriter));
      return Outcome.APPLIED;
    } else if (first == null) {
      return Outcome.NO_MATCH;
    }
    List<Long> earlier = Ops.numbers(first, "permutation");
    return bypass(
        op,
        first,
        "permutation",
        Lists.map(Ops.numbers(op, "permutation"), at -> earlier.get(at.intValue())),
        rewriter);
  }

  private static Outcome composeBroadcasts(Operation op, Rewriter rewriter) {
    Operation first = earlierCopy(op);
    if (first == null) {
      return Outcome.NO_MATCH;
    }
    AffineMap kept = StructuredOp.indexingMaps(op).get(0);
    Set<Long> added = new TreeSet<>(Ops.numbers(op, "dimensions"));
    Ops.numbers(first, "dimensions")
        .forEach(at -> added.add((long) kept.positionOf(kept.result(at.intValue()))));
    return bypass(op, first, "dimensions", List.copyOf(added), rewriter);
  }

  /** Cancels a pack and an unpack with the same static tiles, unless padding would be lost. */
  private static Outcome cancelPacking(Operation op, Rewriter rewriter) {
    boolean packs = op.kind() == PackOps.PACK;
    Operation first = Values.definedBy(op.operand(0), packs ? PackOps.UNPACK : PackOps.PACK);
    if (first == null
        || !Tensors.hasStaticShapes(op)
        || !first.operand(0).type().equals(op.result().type())
        || !PackOps.Tiling.of(op).equals(PackOps.Tiling.of(first))
        || (packs && !Ops.values(op, "padding").isEmpty())) {
      return Outcome.NO_MATCH;
    }
    rewriter.replaceOp(op, first.operand(0));
    return Outcome.APPLIED;
  }
}
