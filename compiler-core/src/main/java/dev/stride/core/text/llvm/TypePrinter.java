package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.LiteralStruct;
import dev.stride.core.dialect.llvm.type.NamedStruct;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.TargetType;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VectorType;
import dev.stride.core.support.TextBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Prints types, like LLVM's {@code TypePrinting}. */
final class TypePrinter {
  private static final List<String> FLOAT_KEYWORDS = keywords(FloatType.values());
  private static final List<String> OTHER_KEYWORDS = keywords(KeywordType.values());

  private TypePrinter() {}

  /** Returns the keyword of each enum constant, which is its name in lower case. */
  static List<String> keywords(Enum<?>[] constants) {
    return Arrays.stream(constants).map(each -> each.name().toLowerCase(Locale.ROOT)).toList();
  }

  static String keyword(FloatType type) {
    return FLOAT_KEYWORDS.get(type.ordinal());
  }

  static String keyword(KeywordType type) {
    return OTHER_KEYWORDS.get(type.ordinal());
  }

  static void print(Type type, TextBuffer out) {
    if (type == PointerType.DEFAULT) {
      out.append("ptr");
    } else if (type instanceof IntegerType integer) {
      out.append('i').append(integer.width());
    } else {
      printSlow(type, out);
    }
  }

  private static void printSlow(Type type, TextBuffer out) {
    if (type instanceof KeywordType keyword) {
      out.append(keyword(keyword));
    } else if (type instanceof FloatType floating) {
      out.append(keyword(floating));
    } else if (type instanceof NamedStruct struct) {
      printName(struct, out);
    } else if (type instanceof ArrayType array) {
      print(array.element(), out.append('[').appendUnsigned(array.length()).append(" x "));
      out.append(']');
    } else if (type instanceof VectorType vector) {
      out.append(vector.scalable() ? "<vscale x " : "<").append(vector.length()).append(" x ");
      print(vector.element(), out);
      out.append('>');
    } else if (type instanceof LiteralStruct struct) {
      printStruct(struct, out);
    } else if (type instanceof FunctionType function) {
      printFunction(function, out);
    } else if (type instanceof PointerType pointer) {
      out.append(
          pointer.addressSpace() == 0 ? "ptr" : "ptr addrspace(" + pointer.addressSpace() + ")");
    } else {
      printTarget((TargetType) type, out);
    }
  }

  private static void printName(NamedStruct struct, TextBuffer out) {
    Name name = struct.name();
    if (name == null) {
      out.append('%').append(struct.number());
    } else {
      SlotTracker.appendName(name, out.append('%'));
    }
  }

  private static void printStruct(LiteralStruct struct, TextBuffer out) {
    out.append(struct.packed() ? "<{" : "{");
    if (!struct.members().isEmpty()) {
      printList(struct.members(), out.append(' '));
      out.append(' ');
    }
    out.append(struct.packed() ? "}>" : "}");
  }

  private static void printFunction(FunctionType function, TextBuffer out) {
    print(function.result(), out);
    printList(function.parameters(), out.append(" ("));
    closeParameters(function, out);
  }

  /** Closes a parameter list, adding {@code ...} if the function is variadic. */
  static void closeParameters(FunctionType function, TextBuffer out) {
    if (function.variadic()) {
      out.append(function.parameters().isEmpty() ? "..." : ", ...");
    }
    out.append(')');
  }

  private static void printTarget(TargetType target, TextBuffer out) {
    out.append("target(\"").append(target.name()).append('"');
    target.types().forEach(type -> print(type, out.append(", ")));
    target.numbers().forEach(number -> out.append(", ").appendUnsigned(number));
    out.append(')');
  }

  private static void printList(List<Type> types, TextBuffer out) {
    for (int index = 0; index < types.size(); index++) {
      print(types.get(index), index == 0 ? out : out.append(", "));
    }
  }
}
