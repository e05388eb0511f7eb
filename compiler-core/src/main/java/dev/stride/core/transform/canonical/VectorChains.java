package dev.stride.core.transform.canonical;

import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.vector.ElementOps;
import dev.stride.core.dialect.vector.StridedSliceOps;
import dev.stride.core.dialect.vector.VectorShapeOps;
import dev.stride.core.dialect.vector.VectorTypes;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Merges two operations that move elements by their types and positions, at any vector length. */
final class VectorChains {
  static final List<RewritePattern> ALL =
      List.of(
          pattern(
              VectorChains::mergeCasts,
              VectorShapeOps.BROADCAST,
              VectorShapeOps.SHAPE_CAST,
              VectorShapeOps.BITCAST),
          pattern(VectorChains::mergeTransposes, VectorShapeOps.TRANSPOSE),
          pattern(VectorChains::simplifyExtract, ElementOps.EXTRACT),
          pattern(VectorChains::skipOverwritten, ElementOps.INSERT),
          pattern(VectorChains::gatherInserts, ElementOps.INSERT),
          pattern(VectorChains::wholeSlice, StridedSliceOps.EXTRACT, StridedSliceOps.INSERT),
          pattern(VectorChains::sliceBroadcast, StridedSliceOps.EXTRACT),
          pattern(VectorChains::shuffleToInterleave, VectorShapeOps.SHUFFLE),
          pattern(VectorChains::rebuild, ElementOps.FROM_ELEMENTS),
          RewritePattern.of(
              VectorPatterns.LANES, VectorChains::forwardElements, ElementOps.TO_ELEMENTS));

  private VectorChains() {}

  private static RewritePattern pattern(VectorBuilder.Rule rule, OpKind... kinds) {
    return VectorBuilder.pattern(VectorPatterns.LANES, rule, kinds);
  }

  private static @Nullable Value mergeCasts(Operation op, VectorBuilder builder) {
    Operation inner = Values.definedBy(op.operand(0), op.kind());
    Type type = op.result().type();
    if (op.operand(0).type().equals(type)) {
      return op.operand(0);
    }
    return inner == null ? null : builder.cast((DeclaredOp) op.kind(), inner.operand(0), type);
  }

  private static @Nullable Value mergeTransposes(Operation op, VectorBuilder builder) {
    Operation inner = Values.definedBy(op.operand(0), VectorShapeOps.TRANSPOSE);
    List<Long> outer = Ops.numbers(op, "permutation");
    if (outer.equals(Lists.tabulate(outer.size(), Long::valueOf))) {
      return op.operand(0).type().equals(op.result().type()) ? op.operand(0) : null;
    } else if (inner == null) {
      return null;
    }
    List<Long> first = Ops.numbers(inner, "permutation");
    return builder.create(
        builder
            .state(VectorShapeOps.TRANSPOSE)
            .operands(inner.operand(0))
            .set(
                "permutation",
                VectorBuilder.numbers(Lists.map(outer, at -> first.get(at.intValue()))))
            .result(op.result().type()));
  }

  private static List<Long> position(Operation op) {
    return ElementOps.POSITION.numbers(op);
  }

  private static List<Value> dynamicPosition(Operation op) {
    return Ops.values(op, ElementOps.POSITION.group());
  }

  private static boolean haveSamePosition(Operation left, Operation right) {
    return position(left).equals(position(right))
        && dynamicPosition(left).equals(dynamicPosition(right));
  }

  /** Returns true if two positions differ in a dimension where both are constant. */
  private static boolean areDisjoint(List<Long> left, List<Long> right) {
    return IntStream.range(0, Math.min(left.size(), right.size()))
        .anyMatch(
            at -> left.get(at) >= 0 && right.get(at) >= 0 && !left.get(at).equals(right.get(at)));
  }

  private static @Nullable Value simplifyExtract(Operation op, VectorBuilder builder) {
    Operation inner = op.operand(0).definingOp();
    Type type = op.result().type();
    if (op.operand(0).type().equals(type) && position(op).isEmpty()) {
      return op.operand(0);
    } else if (inner == null) {
      return null;
    } else if (inner.kind() == ElementOps.INSERT) {
      return extractFromInserts(op, builder);
    } else if (inner.kind() == VectorShapeOps.BROADCAST) {
      Value source = inner.operand(0);
      boolean holdsSource =
          source.type().equals(type) || VectorShapeOps.isBroadcastable(source.type(), type);
      return holdsSource ? builder.cast(VectorShapeOps.BROADCAST, source, type) : null;
    } else if (inner.kind() != ElementOps.EXTRACT
        || position(inner).size() == VectorTypes.rank(inner.operand(0))) {
      return null;
    }
    return builder.create(
        builder
            .state(ElementOps.EXTRACT)
            .operands(inner.operand(0))
            .operands(
                ElementOps.POSITION.group(), concat(dynamicPosition(inner), dynamicPosition(op)))
            .set(
                ElementOps.POSITION.slot(),
                VectorBuilder.numbers(concat(position(inner), position(op))))
            .result(type));
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** Looks past the inserts at other positions. */
  private static @Nullable Value extractFromInserts(Operation op, VectorBuilder builder) {
    Value source = op.operand(0);
    for (int step = 0; step < VectorTracing.MAX_LANES; step++) {
      builder.budget().tick();
      Operation insert = Values.definedBy(source, ElementOps.INSERT);
      if (insert != null && haveSamePosition(op, insert)) {
        return builder.cast(VectorShapeOps.BROADCAST, insert.operand(0), op.result().type());
      } else if (insert == null || !areDisjoint(position(op), position(insert))) {
        break;
      }
      source = insert.operand(1);
    }
    return source == op.operand(0) ? null : builder.withOperand(0, source);
  }

  private static @Nullable Value skipOverwritten(Operation op, VectorBuilder builder) {
    Operation earlier = Values.definedBy(op.operand(1), ElementOps.INSERT);
    Operation extract = Values.definedBy(op.operand(0), ElementOps.EXTRACT);
    if (op.operand(0).type().equals(op.result().type())) {
      return op.operand(0);
    } else if (extract != null
        && extract.operand(0) == op.operand(1)
        && haveSamePosition(op, extract)) {
      return op.operand(1);
    }
    return earlier != null && haveSamePosition(op, earlier)
        ? builder.withOperand(1, earlier.operand(1))
        : null;
  }

  /** Turns the end of a chain that inserts every element into {@code from_elements}. */
  private static @Nullable Value gatherInserts(Operation op, VectorBuilder builder) {
    OpOperand use = op.result().firstUse();
    if (VectorTypes.isScalable(op.result())
        || (use != null && use.owner().kind() == ElementOps.INSERT && use.operandNumber() == 1)) {
      return null;
    }
    long count = VectorTypes.count(op.result());
    List<Long> shape = VectorTypes.shape(op.result());
    Map<Long, Value> elements = new TreeMap<>();
    for (Operation insert = op;
        elements.size() < count;
        insert = Values.definedBy(insert.operand(1), ElementOps.INSERT)) {
      builder.budget().tick();
      if (insert == null
          || (insert != op && !insert.result().hasOneUse())
          || VectorTypes.isVector(insert.operand(0).type())
          || !Lists.all(position(insert), index -> index >= 0)) {
        return null;
      }
      elements.putIfAbsent(VectorTypes.linearize(shape, position(insert)::get), insert.operand(0));
    }
    return builder.create(
        builder
            .state(ElementOps.FROM_ELEMENTS)
            .operands("elements", List.copyOf(elements.values()))
            .result(op.result().type()));
  }

  private static @Nullable Value wholeSlice(Operation op, VectorBuilder builder) {
    Operation extract = Values.definedBy(op.operand(0), StridedSliceOps.EXTRACT);
    if (op.operand(0).type().equals(op.result().type())) {
      return op.operand(0);
    }
    return op.kind() == StridedSliceOps.INSERT
            && extract != null
            && extract.operand(0) == op.operand(1)
            && StridedSliceOps.offsets(extract).equals(StridedSliceOps.offsets(op))
        ? op.operand(1)
        : null;
  }

  /** Slices the source of a broadcast in its place, in the dimensions that are not repeated. */
  private static @Nullable Value sliceBroadcast(Operation op, VectorBuilder builder) {
    Operation broadcast = Values.definedBy(op.operand(0), VectorShapeOps.BROADCAST);
    if (broadcast == null || VectorTypes.isScalable(op.result())) {
      return null;
    }
    Value source = broadcast.operand(0);
    List<Long> shape = VectorTypes.shape(source);
    int added = VectorTypes.rank(op.result()) - shape.size();
    List<Long> offsets = StridedSliceOps.offsets(op);
    List<Long> sizes = StridedSliceOps.sizes(op);
    List<Long> start =
        Lists.tabulate(shape.size(), at -> shape.get(at) == 1 ? 0 : offsets.get(added + at));
    List<Long> kept =
        Lists.tabulate(shape.size(), at -> shape.get(at) == 1 ? 1 : sizes.get(added + at));
    Value part = kept.equals(shape) ? source : builder.slice(source, start, kept);
    return builder.cast(VectorShapeOps.BROADCAST, part, op.result().type());
  }

  private static @Nullable Value shuffleToInterleave(Operation op, VectorBuilder builder) {
    List<Long> mask = Ops.numbers(op, "mask");
    long length = VectorTypes.count(op.operand(0));
    boolean alternates =
        VectorTypes.rank(op.operand(0)) == 1
            && op.operand(0).type().equals(op.operand(1).type())
            && mask.size() == 2 * length
            && mask.equals(Lists.tabulate(mask.size(), at -> at % 2 * length + at / 2));
    return alternates
        ? builder.create(
            builder.state(VectorShapeOps.INTERLEAVE).operands(op.operand(0), op.operand(1)))
        : null;
  }

  /** Replaces a vector that is built from all elements of another, in order, by a shape cast. */
  private static @Nullable Value rebuild(Operation op, VectorBuilder builder) {
    Operation parts = Values.definedBy(op.operand(0), ElementOps.TO_ELEMENTS);
    return parts == null
            || VectorTypes.isScalable(parts.operand(0))
            || !parts.results().equals(op.operands())
        ? null
        : builder.cast(VectorShapeOps.SHAPE_CAST, parts.operand(0), op.result().type());
  }

  private static Outcome forwardElements(Operation op, Rewriter rewriter) {
    Operation built = Values.definedBy(op.operand(0), ElementOps.FROM_ELEMENTS);
    Value scalar = VectorConstants.splatScalar(op.operand(0));
    if (built == null && scalar == null) {
      return Outcome.NO_MATCH;
    }
    rewriter.replaceOp(
        op, built != null ? built.operands() : Collections.nCopies(op.numResults(), scalar));
    return Outcome.APPLIED;
  }
}
