package dev.stride.core.dialect.llvm.constant;

import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.KeywordConstant;
import dev.stride.core.ir.KeywordConstant.Keyword;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.support.Lists;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Creates LLVM constants in canonical form, and classifies them. */
public final class Constants {
  private Constants() {}

  public static Constant undef(Context context, Type type) {
    return context.constant(new KeywordConstant(type, Keyword.UNDEF));
  }

  public static Constant poison(Context context, Type type) {
    return context.constant(KeywordConstant.poison(type));
  }

  /** Returns the all-zero constant of a type, like {@code Constant::getNullValue}. */
  public static Constant zero(Context context, Type type) {
    if (type instanceof IntegerType integer) {
      return context.integer(integer, 0);
    } else if (type instanceof FloatType floating) {
      return context.constant(new FloatAttribute(floating, 0, 0));
    }
    Keyword keyword =
        type instanceof PointerType
            ? Keyword.NULL
            : type == KeywordType.TOKEN ? Keyword.NONE : Keyword.ZEROINITIALIZER;
    return context.constant(new KeywordConstant(type, keyword));
  }

  /** Returns an aggregate, folded to zero, poison, undef, a splat or a string if it can. */
  public static Constant aggregate(Context context, Type type, List<Constant> elements) {
    if (Lists.all(elements, Constants::isZero)) {
      return zero(context, type);
    } else if (Lists.all(elements, Constants::isPoison)) {
      return poison(context, type);
    } else if (Lists.all(elements, Constants::isUndef)) {
      return undef(context, type);
    }
    Constant first = elements.get(0);
    if (type instanceof VectorType vector
        && isNumber(first)
        && Lists.all(elements, first::equals)) {
      return splat(context, vector, first);
    }
    if (type instanceof ArrayType array
        && array.element().equals(IntegerType.I8)
        && Lists.all(elements, Constants::isNumber)) {
      ByteBuffer bytes = ByteBuffer.allocate(elements.size());
      elements.forEach(element -> bytes.put((byte) ((IntegerAttribute) element.value()).value()));
      return string(context, array, bytes.flip());
    }
    return context.constant(new ConstantAggregate(type, List.copyOf(elements)));
  }

  public static Constant string(Context context, ArrayType type, ByteBuffer bytes) {
    for (int index = bytes.position(); index < bytes.limit(); index++) {
      if (bytes.get(index) != 0) {
        return context.constant(new ByteString(type, bytes));
      }
    }
    return zero(context, type);
  }

  public static Constant splat(Context context, VectorType type, Constant element) {
    if (element.value() instanceof KeywordConstant || isZero(element)) {
      return aggregate(context, type, List.of(element));
    }
    return context.constant(new SplatConstant(type, element));
  }

  /** Returns true if the value is an integer or floating-point constant. */
  public static boolean isNumber(Value value) {
    TypedAttribute constant = value.constantValue();
    return constant instanceof IntegerAttribute || constant instanceof FloatAttribute;
  }

  public static boolean isZero(Value value) {
    TypedAttribute constant = value.constantValue();
    if (constant instanceof IntegerAttribute integer) {
      return integer.is(0);
    } else if (constant instanceof FloatAttribute floating) {
      return floating.bits() == 0 && floating.highBits() == 0;
    }
    return constant instanceof KeywordConstant && !isUndef(value) && !isPoison(value);
  }

  /** Returns true for {@code undef}. Unlike in LLVM, {@code poison} does not count. */
  public static boolean isUndef(Value value) {
    return value.constantValue() instanceof KeywordConstant constant
        && constant.keyword() == Keyword.UNDEF;
  }

  public static boolean isPoison(Value value) {
    return value.constantValue() instanceof KeywordConstant constant
        && constant.keyword() == Keyword.POISON;
  }

  /** Returns the value of an integer constant or an integer splat, or null for anything else. */
  public static @Nullable IntegerAttribute splatInteger(Value value) {
    TypedAttribute constant = value.constantValue();
    if (constant instanceof IntegerAttribute integer) {
      return integer;
    } else if (constant instanceof SplatConstant splat) {
      return splatInteger(splat.element());
    }
    return isZero(value) && value.type().scalar() instanceof IntegerType element
        ? new IntegerAttribute(element, 0, null)
        : null;
  }
}
