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
 * An intrinsic whose signature and effects are built in, whatever its declaration says.
 *
 * <p>A signature is a list of words, the result first. {@code I}, {@code F}, {@code P} and {@code
 * V} are overloaded integer, float, pointer and vector types, which are mangled into the name; the
 * first two may be vectors. {@code 0} is the first overloaded type, {@code e0} its element, {@code
 * b0} i1 in its shape, and {@code o0} a struct of {@code 0} and {@code b0}. Other words are fixed
 * types. A trailing {@code !} marks an {@code immarg}.
 */
public final class Intrinsic {
  /** The intrinsics that analyses treat specially, like LLVM's {@code IntrinsicInst}s. */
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
  private final BitSet immArgs = new BitSet();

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
      immArgs.set(index - 1, signature.get(index).endsWith("!"));
    }
  }

  /** Returns the base name, without {@code llvm.} and the mangled types. */
  public String name() {
    return name;
  }

  /** Returns the {@link Effect} bits of a call. */
  public int effects() {
    return effects;
  }

  public int parameterCount() {
    return signature.size() - 1;
  }

  public boolean is(String other) {
    return name.equals(other);
  }

  /** Returns true if its memory effects only keep it in place, and alias no access. */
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

  public boolean isImmArg(int argument) {
    return immArgs.get(argument);
  }

  /** Returns the mangled name of the overload with this type, or null if there is none. */
  public @Nullable String mangledName(FunctionType type) {
    if (type.variadic() || type.parameters().size() != parameterCount()) {
      return null;
    }
    List<Type> actual = new ArrayList<>(type.parameters());
    actual.add(0, type.result());
    List<Type> overloads = new ArrayList<>();
    for (int index = 0; index < actual.size(); index++) {
      if (Character.isUpperCase(signature.get(index).charAt(0))) {
        overloads.add(actual.get(index));
      }
    }
    for (int index = 0; index < actual.size(); index++) {
      if (!matches(signature.get(index), actual.get(index), overloads)) {
        return null;
      }
    }
    StringBuilder full = new StringBuilder("llvm.").append(name);
    for (Type each : overloads) {
      full.append('.').append(mangle(each));
    }
    return full.toString();
  }

  private static boolean matches(String word, Type type, List<Type> overloads) {
    return switch (word) {
      case "I" -> Types.isIntegerLike(type);
      case "F" -> Types.isFloatLike(type);
      case "P" -> type instanceof PointerType;
      case "V" -> type instanceof VectorType;
      case "0" -> type.equals(overloads.get(0));
      case "e0" -> type.equals(overloads.get(0).scalar());
      case "b0" -> type.equals(VectorType.shapedLike(overloads.get(0), IntegerType.I1));
      case "void" -> type == KeywordType.VOID;
      case "metadata" -> type == KeywordType.METADATA;
      case "o0" ->
          type instanceof StructType struct
              && struct.members().size() == 2
              && matches("0", struct.members().get(0), overloads)
              && matches("b0", struct.members().get(1), overloads);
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
