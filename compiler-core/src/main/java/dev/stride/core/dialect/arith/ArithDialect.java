package dev.stride.core.dialect.arith;

import dev.stride.core.dialect.builtin.attribute.AscribedAttribute;
import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MultiVectorType;
import dev.stride.core.dialect.builtin.type.SignfulType;
import dev.stride.core.dialect.declare.AttrConstraint;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.dialect.ub.UbDialect;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.KeywordConstant;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Declares {@code arith.constant} and the flags that the other {@code arith} operations share. */
public final class ArithDialect {
  static final TypeConstraint INTEGERS = TypeConstraint.INTEGER_OR_INDEX.elementwise();
  static final TypeConstraint FLOATS = TypeConstraint.FLOAT.elementwise();

  private static final EnumInfo FAST_MATH =
      EnumInfo.flags(
          "arith.fastmath",
          ",",
          "fast reassoc nnan ninf nsz arcp contract afn",
          Flags.BY_WORD::get);
  private static final EnumInfo OVERFLOW =
      EnumInfo.flags("arith.overflow", ", ", "nsw nuw", Flags.BY_WORD::get);
  static final AttrConstraint FAST_MATH_RULE = FAST_MATH.asBracketed();

  /** The part of a format that reads and prints the fast-math flags. */
  public static final String FAST_MATH_SYNTAX = "` fastmath$fastmath`";

  static final String OVERFLOW_SYNTAX = "` overflow$overflowFlags`";

  public static final DeclaredOp CONSTANT =
      Declaration.of("arith.constant")
          .attr(
              "value",
              AttrConstraints.of("a number or elements with a type", ArithDialect::isConstant))
          .result("result", TypeConstraint.sameAs("value"))
          .format("$attributes $value")
          .resultNames(op -> List.of(nameOf(Ops.get(op, "value"))))
          .constantLike(op -> (TypedAttribute) op.inherentAttr(0))
          .build();

  private ArithDialect() {}

  /** Returns the dialect. It is no constant, because its op classes initialise from this one. */
  public static Dialect dialect() {
    List<DeclaredOp> ops =
        Dialect.join(
            List.of(CONSTANT), IntegerOps.ALL, FloatOps.ALL, ConversionOps.ALL, ComparisonOps.ALL);
    return new Dialect("arith", ops, List.of(FAST_MATH, OVERFLOW), ArithDialect::constant);
  }

  /** Returns a detached {@code arith.constant} or {@code ub.poison}, or null if neither fits. */
  public static @Nullable Operation constant(Context context, TypedAttribute value) {
    return isConstant(value)
        ? CONSTANT.newState(context).set("value", value).finish()
        : UbDialect.constant(context, value);
  }

  public static Declaration fastMath(Declaration declaration) {
    return declaration.flags("fastmath", FAST_MATH.asBracketed(), Flags.FAST);
  }

  static Declaration overflow(Declaration declaration) {
    return declaration.flags("overflowFlags", OVERFLOW.asBracketed(), OVERFLOW.mask());
  }

  private static boolean isConstant(Attribute value) {
    if (value instanceof DenseElements dense
        && dense.shaped() instanceof MultiVectorType vector
        && vector.scalable().contains(true)) {
      return dense.isSplat();
    }
    return value instanceof TypedAttribute typed
        && !(value instanceof AscribedAttribute
            || value instanceof KeywordConstant
            || typed.type() instanceof SignfulType);
  }

  private static String nameOf(Attribute value) {
    if (!(value instanceof IntegerAttribute integer)) {
      return "cst";
    } else if (Types.isBoolean(integer.type())) {
      return integer.is(0) ? "false" : "true";
    }
    StringBuilder name =
        new StringBuilder("c")
            .append(integer.fitsInLong() ? Long.toString(integer.value()) : integer.signedValue());
    return (integer.type() == IndexType.INDEX
            ? name
            : name.append("_i").append(integer.type().width()))
        .toString();
  }

  /** Returns the result of a new detached operation at the location of {@code model}. */
  static Value create(
      Context context, Operation model, DeclaredOp kind, Type type, Value... operands) {
    return kind.newState(context).at(model).operands(operands).result(type).finish().result();
  }
}
