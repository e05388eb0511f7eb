package dev.stride.core.dialect.llvm.type;

import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VectorType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Predicates and queries on LLVM types, which upstream are methods of {@code llvm::Type}. */
public final class Types {
  private Types() {}

  /** Returns true for an integer or a vector of integers. */
  public static boolean isIntegerLike(Type type) {
    return type instanceof IntegerType || type.scalar() instanceof IntegerType;
  }

  /** Returns true for a pointer or a vector of pointers. */
  public static boolean isPointerLike(Type type) {
    return type instanceof PointerType || type.scalar() instanceof PointerType;
  }

  /** Returns true for a float or a vector of floats. */
  public static boolean isFloatLike(Type type) {
    return type.scalar() instanceof FloatType;
  }

  public static boolean isBoolean(Type type) {
    return type instanceof IntegerType integer && integer.width() == 1;
  }

  public static boolean isAggregate(Type type) {
    return type instanceof StructType || type instanceof ArrayType;
  }

  public static boolean isSized(Type type) {
    return type instanceof IntegerType
        || type instanceof PointerType
        || Sizing.of(type) != Sizing.UNSIZED;
  }

  /** Returns true for any type except void and function types. */
  public static boolean isFirstClass(Type type) {
    return type != KeywordType.VOID && !(type instanceof FunctionType);
  }

  /** Returns true if the type can be the element of an array or a member of a struct. */
  public static boolean isValidElementType(Type type) {
    return type instanceof KeywordType
        ? type == KeywordType.X86_AMX
        : !(type instanceof FunctionType);
  }

  /** Returns true if a function can return the type. */
  public static boolean isValidReturnType(Type type) {
    return !(type instanceof FunctionType)
        && type != KeywordType.LABEL
        && type != KeywordType.METADATA;
  }

  /** Returns true if a phi, select or call of this type may carry fast-math flags. */
  public static boolean supportsFastMath(Type type) {
    if (type instanceof LiteralStruct struct) {
      List<Type> members = struct.members();
      return !members.isEmpty()
          && isFloatLike(members.get(0))
          && members.stream().allMatch(members.get(0)::equals);
    }
    return type instanceof ArrayType array ? supportsFastMath(array.element()) : isFloatLike(type);
  }

  /** Returns the bit width of an integer, a float, a vector of them or x86_amx, and otherwise 0. */
  public static long primitiveSizeInBits(Type type) {
    if (type instanceof IntegerType integer) {
      return integer.width();
    } else if (type instanceof FloatType floating) {
      return floating.width();
    } else if (type instanceof VectorType vector) {
      return vector.length() * primitiveSizeInBits(vector.element());
    }
    return type == KeywordType.X86_AMX ? 8192 : 0;
  }

  /** Returns the type at an index of a struct or array, or null if there is none. */
  public static @Nullable Type memberAt(Type aggregate, long index) {
    if (aggregate instanceof StructType struct) {
      List<Type> members = struct.members();
      return index >= 0 && index < members.size() ? members.get((int) index) : null;
    }
    return aggregate instanceof ArrayType array && Long.compareUnsigned(index, array.length()) < 0
        ? array.element()
        : null;
  }
}
