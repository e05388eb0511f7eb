package dev.stride.core.dialect.tensor;

import dev.stride.core.dialect.arith.Elementwise;
import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.memref.Slices;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the declarations of operations on tensors share. */
public final class Tensors {
  public static final TypeConstraint ANY =
      TypeConstraint.of("a tensor", TensorType.class::isInstance);
  public static final TypeConstraint RANKED = that("a ranked tensor", TensorType::isRanked);

  private Tensors() {}

  public static TypeConstraint that(String description, Predicate<TensorType> test) {
    return TypeConstraint.of(
        description, type -> type instanceof TensorType tensor && test.test(tensor));
  }

  public static TensorType typeOf(Value tensor) {
    return (TensorType) tensor.type();
  }

  /** Returns the sizes of a tensor or a memref. Any other value has none. */
  public static List<Long> shapeOf(Value value) {
    return isTensorOrMemRef(value.type()) ? ((ShapedType) value.type()).shape() : List.of();
  }

  /** Returns the element type of a tensor or a memref, or else the type itself. */
  public static Type elementOf(Type type) {
    return isTensorOrMemRef(type) ? ((ShapedType) type).element() : type;
  }

  public static boolean isTensorOrMemRef(Type type) {
    return type instanceof TensorType || type instanceof MemRefType;
  }

  /** Requires the first operand and the result to have one element type. */
  public static Declaration keepsElements(Declaration declaration) {
    return declaration.verifyThat(
        op -> elementOf(op.operand(0).type()).equals(elementOf(op.result().type())),
        "must keep the element type");
  }

  /** Declares the group {@code sizes}, which has an operand for each open size of the result. */
  public static Declaration withDynamicSizes(Declaration declaration) {
    return declaration
        .variadicOperand("sizes", TypeConstraint.INDEX)
        .verifyThat(
            op -> typeOf(op.result()).dynamicCount() == Ops.values(op, "sizes").size(),
            "needs one size for each '?' in its shape");
  }

  /**
   * Returns true if no tensor that the operation takes or gives has an open size. Other operations
   * are undefined for some sizes, so they may not run where the program did not run them.
   */
  public static boolean hasStaticShapes(Operation op) {
    return Stream.concat(op.operands().stream(), op.results().stream())
        .allMatch(value -> !(value.type() instanceof ShapedType shaped) || shaped.isStatic());
  }

  /** Returns true if the first type has every static size of the second, and its elements. */
  public static boolean isAtLeastAsStatic(TensorType exact, TensorType vague) {
    return exact.isRanked()
        && vague.isRanked()
        && exact.element().equals(vague.element())
        && Objects.equals(exact.encoding(), vague.encoding())
        && Slices.describes(vague.shape(), exact.shape());
  }

  /** Returns the source of a cast that only makes static sizes dynamic, or else the value. */
  public static Value lookThroughCast(Value value) {
    Operation cast = Values.definedBy(value, ReshapeOps.CAST);
    return cast != null && isAtLeastAsStatic(typeOf(cast.operand(0)), typeOf(value))
        ? cast.operand(0)
        : value;
  }

  /** Returns the splat of a scalar constant, or null if the type has no such constant. */
  public static @Nullable Value splat(
      @Nullable TypedAttribute element, Type type, Context context) {
    return (element instanceof IntegerAttribute || element instanceof FloatAttribute)
            && element.type().equals(type.scalar())
            && canBeConstant(type)
        ? context.constant(DenseElements.of(type, List.of(element)))
        : null;
  }

  /** Returns true for a tensor of numbers that has a static shape and some elements. */
  public static boolean canBeConstant(Type type) {
    return type instanceof TensorType tensor
        && Elementwise.isFoldable(tensor)
        && tensor.elementCount() > 0;
  }

  /** Returns the numbers of a constant tensor, or null unless it is one of plain numbers. */
  public static @Nullable DenseElements numbersOf(Value value) {
    return value.constantValue() instanceof DenseElements dense && canBeConstant(dense.type())
        ? dense
        : null;
  }

  /** Folds an operation whose result holds only elements of its first operand, a splat. */
  static @Nullable Value foldSplat(Operation op, Context context) {
    DenseElements dense = numbersOf(op.operand(0));
    return dense != null && dense.isSplat()
        ? splat(dense.get(0), op.result().type(), context)
        : null;
  }

  static @Nullable Value foldSameType(Operation op, Context unused) {
    return op.operand(0).type().equals(op.result().type()) ? op.operand(0) : null;
  }
}
