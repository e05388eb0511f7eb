package dev.stride.core.transform.canonical;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.dialect.builtin.attribute.PackedNumbers;
import dev.stride.core.dialect.builtin.type.SignfulType;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.vector.ElementOps;
import dev.stride.core.dialect.vector.Rearrangement;
import dev.stride.core.dialect.vector.VectorShapeOps;
import dev.stride.core.dialect.vector.VectorTypes;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Folds the operations that move elements if those are constant, poison, or all the same. */
final class VectorConstants {
  /** A longer constant is made only in place of one that is at least as long. */
  private static final int MAX_NEW_LANES = 256;

  static final List<RewritePattern> ALL =
      List.of(
          RewritePattern.of(
              VectorPatterns.LANES,
              VectorConstants::useConstantPosition,
              ElementOps.EXTRACT,
              ElementOps.INSERT),
          pattern(VectorConstants::foldPoison),
          pattern(VectorConstants::foldSplats),
          pattern(VectorConstants::foldConstants),
          VectorBuilder.pattern(
              VectorPatterns.LANES, VectorConstants::foldBitcast, VectorShapeOps.BITCAST));

  private VectorConstants() {}

  private static RewritePattern pattern(VectorBuilder.Rule rule) {
    return VectorBuilder.pattern(VectorPatterns.LANES, rule, VectorPatterns.rearrangements());
  }

  private static boolean hasPosition(Operation op) {
    return op.kind() == ElementOps.EXTRACT || op.kind() == ElementOps.INSERT;
  }

  /** Returns the operands that supply elements. */
  private static List<Value> sources(Operation op) {
    return hasPosition(op) ? op.operands(0, op.kind() == ElementOps.INSERT ? 2 : 1) : op.operands();
  }

  private static Outcome useConstantPosition(Operation op, Rewriter rewriter) {
    List<Long> written = ElementOps.POSITION.numbers(op);
    List<Long> known = new ArrayList<>(ElementOps.POSITION.knownNumbers(op, Rearrangement.POISON));
    List<Long> shape = VectorTypes.shape(op.operand(op.kind() == ElementOps.INSERT ? 1 : 0));
    for (int at = 0; at < known.size(); at++) {
      known.set(at, known.get(at) < shape.get(at) ? known.get(at) : written.get(at));
    }
    if (known.equals(written)) {
      return Outcome.NO_MATCH;
    }
    rewriter.modify(op, () -> ElementOps.POSITION.setNumbers(op, known));
    return Outcome.APPLIED;
  }

  private static @Nullable Value foldPoison(Operation op, VectorBuilder builder) {
    boolean isPoison =
        Lists.all(sources(op), Values::isPoison)
            || (hasPosition(op) && ElementOps.POSITION.numbers(op).contains(Rearrangement.POISON));
    return isPoison ? builder.poison() : null;
  }

  /** Returns the number that fills a constant, or null. */
  private static @Nullable TypedAttribute splatNumber(Value value) {
    TypedAttribute number = Values.splatValue(value);
    return number instanceof IntegerAttribute || number instanceof FloatAttribute ? number : null;
  }

  /** Returns the scalar that a value is or repeats, or null. */
  static @Nullable Value splatScalar(Value value) {
    Operation broadcast = Values.definedBy(value, VectorShapeOps.BROADCAST);
    Value source = broadcast == null ? value : broadcast.operand(0);
    return VectorTypes.isVector(source.type()) ? null : source;
  }

  /** Returns true if {@code arith.constant} can have this type, as it cannot a signed scalar. */
  private static boolean canBeConstant(Type type) {
    return !(type instanceof SignfulType);
  }

  private static Value constant(Type type, List<TypedAttribute> numbers, VectorBuilder builder) {
    return builder.constant(
        VectorTypes.isVector(type) ? DenseElements.of(type, numbers) : numbers.get(0));
  }

  private static @Nullable Value foldSplats(Operation op, VectorBuilder builder) {
    List<Value> sources = sources(op);
    Type type = op.result().type();
    TypedAttribute number = splatNumber(sources.get(0));
    if (number != null
        && canBeConstant(type)
        && Lists.all(sources, each -> number.equals(splatNumber(each)))) {
      return constant(type, List.of(number), builder);
    }
    Value scalar = splatScalar(sources.get(0));
    boolean isSimplest = op.kind() == VectorShapeOps.BROADCAST && scalar == op.operand(0);
    if (scalar == null || isSimplest || !Lists.all(sources, each -> splatScalar(each) == scalar)) {
      return null;
    }
    return sources.stream()
        .filter(each -> each.type().equals(type))
        .findFirst()
        .orElseGet(() -> builder.cast(VectorShapeOps.BROADCAST, scalar, type));
  }

  private static boolean isNumbers(Value value) {
    return value.constantValue() instanceof DenseElements || splatNumber(value) != null;
  }

  /** As in mlir-opt, a broadcast stays, since its constant would only be longer. */
  private static @Nullable Value foldConstants(Operation op, VectorBuilder builder) {
    List<Value> sources = sources(op);
    boolean mayIgnorePoison =
        op.kind() == VectorShapeOps.SHUFFLE || op.kind() == ElementOps.FROM_ELEMENTS;
    if (op.kind() == VectorShapeOps.BROADCAST
        || !canBeConstant(op.result().type())
        || !Lists.all(
            sources, each -> isNumbers(each) || (mayIgnorePoison && Values.isPoison(each)))) {
      return null;
    }
    Rearrangement moves = Rearrangement.of(op);
    long count = VectorTypes.count(op.result());
    if (moves == null || count > Math.max(MAX_NEW_LANES, replacedLanes(op, sources))) {
      return null;
    }
    Value any = sources.stream().filter(VectorConstants::isNumbers).findFirst().orElseThrow();
    builder.budget().tick((int) count);
    builder.budget().allocate(count * PackedNumbers.bytesOf(op.result().type().scalar()));
    List<TypedAttribute> numbers =
        Lists.tabulate(
            (int) count,
            lane -> {
              Rearrangement.Element from = moves.element(lane);
              return from == null || Values.isPoison(from.source())
                  ? numberAt(any, 0)
                  : numberAt(from.source(), from.lane());
            });
    return constant(op.result().type(), numbers, builder);
  }

  /** Returns how many numbers are written out in the operands, which the fold may make unused. */
  private static long replacedLanes(Operation op, List<Value> sources) {
    boolean copiesDestination = sources.size() == 2 && op.kind() != VectorShapeOps.SHUFFLE;
    return copiesDestination && !((LocalValue) sources.get(1)).hasOneUse()
        ? 0
        : sources.stream()
            .mapToLong(
                each ->
                    each.constantValue() instanceof DenseElements dense
                        ? dense.numbers().size()
                        : 1)
            .sum();
  }

  private static TypedAttribute numberAt(Value constant, long lane) {
    TypedAttribute value = requireNonNull(constant.constantValue());
    return value instanceof DenseElements dense ? dense.get((int) lane) : value;
  }

  /** Folds the cast of a splat to elements that each hold a whole number of the old ones. */
  private static @Nullable Value foldBitcast(Operation op, VectorBuilder builder) {
    TypedAttribute number = splatNumber(op.operand(0));
    int from = widthOf(op.operand(0).type().scalar());
    Type target = op.result().type().scalar();
    if (number == null || from == 0 || widthOf(target) == 0 || widthOf(target) % from != 0) {
      return null;
    }
    long part =
        number instanceof IntegerAttribute integer
            ? integer.unsignedLong()
            : ((FloatAttribute) number).bits();
    long bits = 0;
    for (int shift = 0; shift < widthOf(target); shift += from) {
      bits |= part << shift;
    }
    TypedAttribute element =
        target instanceof FloatType floating
            ? new FloatAttribute(floating, bits, 0)
            : IntegerAttribute.of((IntegerType) target, bits);
    return constant(op.result().type(), List.of(element), builder);
  }

  /** Returns the width of a signless integer or a float if a long can hold it, and otherwise 0. */
  private static int widthOf(Type scalar) {
    int width =
        scalar instanceof IntegerType integer
            ? integer.width()
            : scalar instanceof FloatType floating ? floating.width() : 0;
    return width <= Long.SIZE ? width : 0;
  }
}
