package dev.stride.core.transform.canonical;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.MultiVectorType;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.vector.ElementOps;
import dev.stride.core.dialect.vector.Rearrangement;
import dev.stride.core.dialect.vector.VectorShapeOps;
import dev.stride.core.dialect.vector.VectorTypes;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the lanes of a result back through the operations that only move elements. If they all
 * come from one earlier value in a simple order, one operation on that value replaces the chain.
 *
 * <pre>
 * before: %t = vector.transpose %v, [1, 0] : vector&lt;2x4xf32&gt; to vector&lt;4x2xf32&gt;
 *         %e = vector.extract %t[3, 1] : f32 from vector&lt;4x2xf32&gt;
 * after:  %e = vector.extract %v[1, 3] : f32 from vector&lt;2x4xf32&gt;
 * </pre>
 */
final class VectorTracing {
  /** These bound the work for one operation. */
  static final int MAX_LANES = 1024;

  private static final int MAX_DEPTH = 16;

  static final List<RewritePattern> ALL =
      List.of(
          VectorBuilder.pattern(
              VectorPatterns.LANES, VectorTracing::trace, VectorPatterns.rearrangements()));

  /** The lane of one value for each lane of the result. */
  private record Origin(Value source, List<Long> lanes) {}

  private VectorTracing() {}

  private static @Nullable Value trace(Operation op, VectorBuilder builder) {
    Value result = op.result();
    if (VectorTypes.count(result) > MAX_LANES) {
      return null;
    }
    boolean isAssembled = op.kind() == ElementOps.FROM_ELEMENTS && op.numOperands() > 1;
    Origin origin =
        isAssembled
            ? originOfElements(op)
            : step(
                new Origin(result, Lists.tabulate((int) VectorTypes.count(result), Long::valueOf)),
                builder);
    // Replacing the operation by one on its own operand is progress only if that drops an operand.
    boolean isProgress = op.numOperands() > 1;
    Supplier<Value> best = null;
    for (int depth = 0; origin != null && depth < MAX_DEPTH; depth++) {
      if (origin.source.type().equals(result.type()) && matches(origin, lane -> lane)) {
        return origin.source;
      } else if (depth > 0 || isProgress) {
        Supplier<Value> form = formOf(origin, result.type(), depth > 0 || isAssembled, builder);
        best = form == null ? best : form;
      }
      origin = step(origin, builder);
    }
    return best == null ? null : best.get();
  }

  /** Returns the origin one operation further back, or null unless it is a single value. */
  private static @Nullable Origin step(Origin origin, VectorBuilder builder) {
    Operation op = origin.source.definingOp();
    Rearrangement moves = op == null ? null : Rearrangement.of(op);
    if (moves == null) {
      return null;
    }
    builder.budget().tick(origin.lanes.size());
    return common(origin.lanes.size(), lane -> moves.element(origin.lanes.get(lane)));
  }

  private static @Nullable Origin originOfElements(Operation op) {
    return common(
        op.numOperands(),
        lane -> {
          Operation extract = Values.definedBy(op.operand(lane), ElementOps.EXTRACT);
          Rearrangement moves = extract == null ? null : Rearrangement.of(extract);
          return moves == null ? null : moves.element(0);
        });
  }

  private static @Nullable Origin common(
      int count, IntFunction<Rearrangement.@Nullable Element> elements) {
    Value source = null;
    List<Long> lanes = new ArrayList<>();
    for (int lane = 0; lane < count; lane++) {
      Rearrangement.Element element = elements.apply(lane);
      if (element == null || (source != null && element.source() != source)) {
        return null;
      }
      source = element.source();
      lanes.add(element.lane());
    }
    return new Origin(requireNonNull(source), lanes);
  }

  /** Returns how to make the result from its origin in one operation, or null. */
  private static @Nullable Supplier<Value> formOf(
      Origin origin, Type type, boolean allowsSlice, VectorBuilder builder) {
    Value source = origin.source;
    MultiVectorType from = VectorTypes.of(source);
    MultiVectorType to = VectorTypes.of(type);
    long first = origin.lanes.get(0);
    boolean isRun = matches(origin, lane -> first + lane);
    int dropped = from.rank() - to.rank();
    if (VectorShapeOps.isBroadcastable(source.type(), type)
        && matches(origin, lane -> Rearrangement.broadcastLane(lane, from.shape(), to.shape()))) {
      return () -> builder.cast(VectorShapeOps.BROADCAST, source, type);
    } else if (isRun && VectorTypes.isVector(type) && from.elementCount() == to.elementCount()) {
      return () -> builder.cast(VectorShapeOps.SHAPE_CAST, source, type);
    }
    List<Long> start = Arrays.stream(VectorTypes.delinearize(first, from.shape())).boxed().toList();
    if (isRun
        && dropped >= 0
        && VectorTypes.dropFront(from, dropped).equals(type)
        && first % to.elementCount() == 0) {
      return () -> builder.extract(source, start.subList(0, dropped));
    }
    return allowsSlice && dropped == 0 && to.rank() > 0 && isBox(origin, start, to.shape())
        ? () -> builder.slice(source, start, to.shape())
        : null;
  }

  private static boolean matches(Origin origin, LongUnaryOperator expected) {
    return IntStream.range(0, origin.lanes.size())
        .allMatch(lane -> origin.lanes.get(lane) == expected.applyAsLong(lane));
  }

  private static boolean isBox(Origin origin, List<Long> start, List<Long> sizes) {
    List<Long> shape = VectorTypes.shape(origin.source);
    return matches(
        origin,
        lane -> {
          long[] at = VectorTypes.delinearize(lane, sizes);
          return VectorTypes.linearize(shape, each -> start.get(each) + at[each]);
        });
  }
}
