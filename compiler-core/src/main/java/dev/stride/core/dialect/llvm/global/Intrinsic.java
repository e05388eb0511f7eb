package dev.stride.core.dialect.llvm.global;

import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.StructType;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VectorType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An intrinsic whose signature and effects we know, whatever its declaration says.
 *
 * <p>A signature is a list of words, the result first. {@code I}, {@code F}, {@code P} and {@code
 * V} take any integer, float, pointer or vector type (the first two also as vectors) and add it to
 * the name. {@code 0} is the first type so taken, {@code e0} its element, {@code b0} i1 in its
 * shape and {@code o0} the two as a struct. Other words are types, and a final {@code !} asks for a
 * constant argument.
 */
public final class Intrinsic {
  /**
   * The families of intrinsics that analyses treat specially, like LLVM's {@code IntrinsicInst}s.
   */
  public enum Family {
    ASSUME,
    LIFETIME_START,
    LIFETIME_END,
    MEM_SET,
    MEM_TRANSFER,
    STACK_RESTORE,
    OTHER
  }

  private final String name;
  private final List<String> signature;
  private final int effects;
  private final Family family;
  private final BitSet constantArguments = new BitSet();

  Intrinsic(String name, List<String> signature, int effects) {
    this.name = name;
    this.signature = signature.stream().map(word -> word.replace("!", "")).toList();
    this.effects = effects;
    this.family =
        switch (name) {
          case "assume" -> Family.ASSUME;
          case "lifetime.start" -> Family.LIFETIME_START;
          case "lifetime.end" -> Family.LIFETIME_END;
          case "memset", "memset.inline" -> Family.MEM_SET;
          case "memcpy", "memcpy.inline", "memmove" -> Family.MEM_TRANSFER;
          case "stackrestore" -> Family.STACK_RESTORE;
          default -> Family.OTHER;
        };
    for (int index = 1; index < signature.size(); index++) {
      constantArguments.set(index - 1, signature.get(index).endsWith("!"));
    }
  }

  /** Without {@code llvm.} and without the types. */
  public String name() {
    return name;
  }

  /** A set of {@link Effect} bits. */
  public int effects() {
    return effects;
  }

  public int parameterCount() {
    return signature.size() - 1;
  }

  public boolean is(String other) {
    return name.equals(other);
  }

  /** Whether it is said to write only so that it stays in place. */
  public boolean isInert() {
    return is("assume")
        || is("experimental.noalias.scope.decl")
        || is("prefetch")
        || is("stacksave");
  }

  public boolean isLifetimeMarker() {
    return family == Family.LIFETIME_START || family == Family.LIFETIME_END;
  }

  public boolean isMemIntrinsic() {
    return family == Family.MEM_SET || family == Family.MEM_TRANSFER;
  }

  public Family family() {
    return family;
  }

  public boolean needsConstant(int argument) {
    return constantArguments.get(argument);
  }

  /** The full name of the variant that has this type, or null if none has. */
  public @Nullable String nameFor(FunctionType type) {
    if (type.variadic() || type.parameters().size() != parameterCount()) {
      return null;
    }
    List<Type> actual = new ArrayList<>(type.parameters());
    actual.add(0, type.result());
    List<Type> taken = new ArrayList<>();
    for (int index = 0; index < actual.size(); index++) {
      if (Character.isUpperCase(signature.get(index).charAt(0))) {
        taken.add(actual.get(index));
      }
    }
    for (int index = 0; index < actual.size(); index++) {
      if (!matches(signature.get(index), actual.get(index), taken)) {
        return null;
      }
    }
    StringBuilder full = new StringBuilder("llvm.").append(name);
    for (Type each : taken) {
      full.append('.').append(mangle(each));
    }
    return full.toString();
  }

  private static boolean matches(String word, Type type, List<Type> taken) {
    return switch (word) {
      case "I" -> Types.isIntegerLike(type);
      case "F" -> Types.isFloatLike(type);
      case "P" -> type instanceof PointerType;
      case "V" -> type instanceof VectorType;
      case "0" -> type.equals(taken.get(0));
      case "e0" -> type.equals(taken.get(0).scalar());
      case "b0" -> type.equals(VectorType.shapedLike(taken.get(0), IntegerType.I1));
      case "void" -> type == KeywordType.VOID;
      case "metadata" -> type == KeywordType.METADATA;
      case "o0" ->
          type instanceof StructType struct
              && struct.members().size() == 2
              && matches("0", struct.members().get(0), taken)
              && matches("b0", struct.members().get(1), taken);
      default -> type.equals(IntegerType.of(Integer.parseInt(word.substring(1))));
    };
  }

  private static String mangle(Type type) {
    if (type instanceof VectorType vector) {
      return (vector.scalable() ? "nxv" : "v") + vector.length() + mangle(vector.element());
    } else if (type instanceof PointerType pointer) {
      return "p" + pointer.addressSpace();
    } else if (type instanceof FloatType floating) {
      String family =
          floating == FloatType.BFLOAT ? "bf" : floating == FloatType.PPC_FP128 ? "ppcf" : "f";
      return family + floating.width();
    }
    return "i" + ((IntegerType) type).width();
  }
}
