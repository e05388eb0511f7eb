package dev.stride.core.dialect.arith;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.MultiVectorType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.AttrConstraint;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.semantics.CastSemantics;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.StopException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Declares and folds the casts of {@code arith}. */
public final class ConversionOps {
  private static final TypeConstraint INTEGERS = TypeConstraint.INTEGER.elementwise();
  private static final TypeConstraint FLOATS = ArithDialect.FLOATS;
  private static final TypeConstraint INDEX_OPERANDS = orMemRef(TypeConstraint.INTEGER_OR_INDEX);
  private static final TypeConstraint BITS = orMemRef(TypeConstraint.INTEGER_OR_FLOAT);
  private static final AttrConstraint ROUNDING =
      EnumInfo.of("", "to_nearest_even downward upward toward_zero to_nearest_away")
          .asInteger(IntegerType.I32);
  private static final String ROUNDING_SYNTAX = "` $roundingmode`" + ArithDialect.FAST_MATH_SYNTAX;

  public static final DeclaredOp EXTUI =
      resize(widening("extui", INTEGERS, ""), false).folder(ConversionOps::foldExt).build();
  public static final DeclaredOp EXTSI =
      resize(widening("extsi", INTEGERS, ""), true).folder(ConversionOps::foldExt).build();
  private static final DeclaredOp TRUNCI =
      resize(narrowing("trunci", INTEGERS, ArithDialect.OVERFLOW_SYNTAX), true)
          .with(ArithDialect::overflow)
          .folder(ConversionOps::foldTruncI)
          .build();
  private static final DeclaredOp EXTF =
      widening("extf", FLOATS, ArithDialect.FAST_MATH_SYNTAX)
          .semantics(CastSemantics::betweenFloats)
          .optionalAttr("fastmath", ArithDialect.FAST_MATH_RULE)
          .folder(Elementwise.folder(ConversionOps::convertExactly))
          .build();

  static final DeclaredOp SITOFP = intToFloat("sitofp", true);
  static final DeclaredOp UITOFP = intToFloat("uitofp", false);
  public static final DeclaredOp INDEX_CAST = indexCast("index_cast", EXTSI);
  public static final DeclaredOp INDEX_CASTUI = indexCast("index_castui", EXTUI);

  static final List<DeclaredOp> ALL =
      List.of(
          EXTUI,
          EXTSI,
          TRUNCI,
          EXTF,
          narrowing("truncf", FLOATS, ROUNDING_SYNTAX)
              .with(ConversionOps::rounding)
              .folder(Elementwise.folder(ConversionOps::convertExactly))
              .folder(ConversionOps::foldTruncF)
              .semantics(ConversionOps::truncate)
              .build(),
          scaling(widening("scaling_extf", FLOATS, ""), ArithDialect.FAST_MATH_SYNTAX)
              .optionalAttr("fastmath", ArithDialect.FAST_MATH_RULE)
              .build(),
          scaling(narrowing("scaling_truncf", FLOATS, ""), ROUNDING_SYNTAX)
              .with(ConversionOps::rounding)
              .build(),
          SITOFP,
          UITOFP,
          floatToInt("fptosi", true),
          floatToInt("fptoui", false),
          INDEX_CAST,
          INDEX_CASTUI,
          conversion("bitcast", BITS, BITS, "")
              .verifyThat(op -> widthChange(op) == 0, "must keep the number of bits")
              .folder(ConversionOps::foldBitcast)
              .semantics(CastSemantics::bitcast)
              .build());

  private ConversionOps() {}

  private static void truncate(Operation op, Assembler code) {
    if (Ops.has(op, "roundingmode") && Ops.number(op, "roundingmode") != 0) {
      throw StopException.unsupported("%s can only round to the nearest even number", op);
    }
    CastSemantics.betweenFloats(op, code);
  }

  private static Type elementOf(Type type) {
    return type instanceof MemRefType memref ? memref.element() : type.scalar();
  }

  private static TypeConstraint orMemRef(TypeConstraint rule) {
    return TypeConstraint.of(
        rule.description() + ", or a vector, tensor or memref of such",
        type -> rule.test().test(elementOf(type)));
  }

  private static int widthOf(Value value, Operation op) {
    Type element = elementOf(value.type());
    return element instanceof FloatType floating
        ? floating.width()
        : IndexType.sized((IntegralType) element, op).width();
  }

  private static int widthChange(Operation op) {
    return widthOf(op.result(), op) - widthOf(op.operand(0), op);
  }

  private static Declaration conversion(
      String name, TypeConstraint from, TypeConstraint to, String flags) {
    return Declaration.of("arith." + name)
        .operand("in", from)
        .result("out", to)
        .format(" $in" + flags + "$attributes : type($in) to type($out)")
        .verifyThat(
            op -> haveSameShape(op.operand(0).type(), op.result().type()),
            "must keep the shape of its operand")
        .pure();
  }

  /** Returns true if both are scalars, or the same kind of type with compatible shapes. */
  public static boolean haveSameShape(Type left, Type right) {
    ShapedType first = ShapedType.of(left);
    ShapedType second = ShapedType.of(right);
    if (first == null || second == null || first instanceof MultiVectorType) {
      return first == null
          ? second == null
          : second != null && first.withElement(second.element()).equals(right);
    }
    return first.getClass() == second.getClass() && first.hasShapeCompatibleWith(second);
  }

  private static Declaration widening(String name, TypeConstraint rule, String flags) {
    return conversion(name, rule, rule, flags)
        .verifyThat(op -> widthChange(op) > 0, "must give a wider type than it takes");
  }

  private static Declaration narrowing(String name, TypeConstraint rule, String flags) {
    return conversion(name, rule, rule, flags)
        .verifyThat(op -> widthChange(op) < 0, "must give a narrower type than it takes");
  }

  private static Declaration rounding(Declaration declaration) {
    return declaration
        .optionalAttr("roundingmode", ROUNDING)
        .optionalAttr("fastmath", ArithDialect.FAST_MATH_RULE);
  }

  private static Declaration scaling(Declaration declaration, String flags) {
    return declaration
        .operand("scale", FLOATS)
        .format(" $in, $scale" + flags + "$attributes : type($in), type($scale) to type($out)");
  }

  private static DeclaredOp indexCast(String name, DeclaredOp extension) {
    return conversion(name, INDEX_OPERANDS, INDEX_OPERANDS, "")
        .verifyThat(
            op ->
                (elementOf(op.operand(0).type()) == IndexType.INDEX)
                    != (elementOf(op.result().type()) == IndexType.INDEX),
            "must convert between an integer and an index")
        .folder((op, context) -> foldIndexCast(op, extension))
        .with(cast -> resize(cast, extension == EXTSI))
        .build();
  }

  /** Folds a round trip that loses no bits, and skips an extension of the same signedness. */
  private static @Nullable Value foldIndexCast(Operation op, DeclaredOp extension) {
    Operation first = op.operand(0).definingOp();
    if (first != null && first.kind() == op.kind()) {
      return widthChange(first) >= 0 && Type.same(first.operand(0).type(), op.result().type())
          ? first.operand(0)
          : null;
    }
    return first != null && first.kind() == extension
        ? op.setOperands(first.operand(0)).result()
        : null;
  }

  /** Declares the semantics and the constant folding of a change of an integer's width. */
  private static Declaration resize(Declaration declaration, boolean signed) {
    return declaration
        .semantics(CastSemantics.resizing(signed))
        .formula(Formula.Resize.of(signed))
        .folder(Elementwise.folder((op, in) -> resized(op, valueOf(in.get(0), signed))));
  }

  private static IntegerAttribute resized(Operation op, BigInteger value) {
    return IntegerAttribute.of(
        IndexType.sized((IntegralType) op.result().type().scalar(), op), value);
  }

  private static BigInteger valueOf(TypedAttribute constant, boolean signed) {
    IntegerAttribute integer = (IntegerAttribute) constant;
    return signed ? integer.signedValue() : integer.unsignedValue();
  }

  private static DeclaredOp intToFloat(String name, boolean signed) {
    return conversion(name, INTEGERS, FLOATS, "")
        .semantics(CastSemantics.toFloat(signed))
        .folder(Elementwise.folder((op, in) -> toFloat(op, valueOf(in.get(0), signed))))
        .build();
  }

  private static FloatAttribute toFloat(Operation op, BigInteger value) {
    FloatType type = (FloatType) op.result().type().scalar();
    return FloatAttribute.ofBits(
        type, type.format().round(value.signum() < 0, new BigDecimal(value.abs())));
  }

  private static DeclaredOp floatToInt(String name, boolean signed) {
    return conversion(name, FLOATS, INTEGERS, "")
        .semantics(CastSemantics.toInteger(signed))
        .folder(Elementwise.folder((op, in) -> toInteger(op, (FloatAttribute) in.get(0), signed)))
        .build();
  }

  /** Rounds towards zero. Returns null if the result does not fit, which makes it poison. */
  private static @Nullable IntegerAttribute toInteger(
      Operation op, FloatAttribute number, boolean signed) {
    BigDecimal magnitude = number.type().format().magnitude(number.allBits());
    if (magnitude == null) {
      return null;
    }
    boolean negative = number.type().format().isNegative(number.allBits());
    BigInteger value = (negative ? magnitude.negate() : magnitude).toBigInteger();
    IntegerAttribute result = resized(op, value);
    return valueOf(result, signed).equals(value) ? result : null;
  }

  /** Converts a constant only if that is exact, so that the rounding mode does not matter. */
  private static @Nullable FloatAttribute convertExactly(Operation op, List<TypedAttribute> in) {
    FloatAttribute number = (FloatAttribute) in.get(0);
    double value = number.doubleValue();
    FloatAttribute converted =
        FloatAttribute.nearest((FloatType) op.result().type().scalar(), value);
    boolean isExact =
        !Double.isNaN(value)
            && Double.compare(converted.doubleValue(), value) == 0
            && FloatAttribute.nearest(number.type(), value).equals(number);
    return isExact ? converted : null;
  }

  private static @Nullable Value foldTruncF(Operation op, Context unused) {
    Operation extension = Values.definedBy(op.operand(0), EXTF);
    if (extension == null || !Type.same(extension.operand(0).type(), op.result().type())) {
      return null;
    }
    // A format of fewer than 32 bits may not represent every value of a narrower one.
    return widthOf(extension.result(), op) >= Float.SIZE ? extension.operand(0) : null;
  }

  private static @Nullable Operation extension(Value value) {
    Operation op = value.definingOp();
    return op != null && (op.kind() == EXTUI || op.kind() == EXTSI) ? op : null;
  }

  /** Returns the operand of the extension that defines a value, or null if none does. */
  static @Nullable Value beforeExtension(Value value) {
    Operation extension = extension(value);
    return extension == null ? null : extension.operand(0);
  }

  /** Returns both operands before their extension if it is of one kind and type, else none. */
  static List<Value> beforeSameExtension(Operation op) {
    Operation left = extension(op.operand(0));
    Operation right = extension(op.operand(1));
    return left != null
            && right != null
            && left.kind() == right.kind()
            && Type.same(left.operand(0).type(), right.operand(0).type())
        ? List.of(left.operand(0), right.operand(0))
        : List.of();
  }

  /** Merges two extensions, except a zero extension of a sign extension. */
  private static @Nullable Value foldExt(Operation op, Context context) {
    Operation first = extension(op.operand(0));
    return first == null || (first.kind() == EXTSI && op.kind() == EXTUI)
        ? null
        : ArithDialect.create(
            context, op, (DeclaredOp) first.kind(), op.result().type(), first.operand(0));
  }

  private static @Nullable Value foldTruncI(Operation op, Context context) {
    Operation first = op.operand(0).definingOp();
    if (first == null || (first.kind() != TRUNCI && extension(op.operand(0)) == null)) {
      return null;
    }
    Value source = first.operand(0);
    int change = widthOf(op.result(), op) - widthOf(source, op);
    if (change == 0) {
      return Type.same(source.type(), op.result().type()) ? source : null;
    }
    return ArithDialect.create(
        context, op, change < 0 ? TRUNCI : (DeclaredOp) first.kind(), op.result().type(), source);
  }

  private static @Nullable Value foldBitcast(Operation op, Context context) {
    Type type = op.result().type();
    Operation first = Values.definedBy(op.operand(0), op.kind());
    if (Type.same(type, op.operand(0).type())) {
      return op.operand(0);
    } else if (first != null) {
      return op.setOperands(first.operand(0)).result();
    }
    return Elementwise.fold(op, context, numbers -> bitcast(numbers.get(0), type.scalar()));
  }

  private static TypedAttribute bitcast(TypedAttribute number, Type type) {
    BigInteger bits =
        number instanceof FloatAttribute floating ? floating.allBits() : valueOf(number, false);
    return type instanceof FloatType floating
        ? FloatAttribute.ofBits(floating, bits)
        : IntegerAttribute.of((IntegralType) type, bits);
  }
}
