package dev.stride.core.interpret.library;

import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.FloatType;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Linker;
import dev.stride.core.machine.ValueLayout;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * The type of a library function. Its signature has a letter for each parameter, {@code *} for
 * varargs, a colon, and the result's letter.
 *
 * <ul>
 *   <li>{@code d}, {@code l}, {@code q} and {@code z} are {@code int}, {@code long}, {@code long
 *       long} and {@code size_t}, and {@code i} is any integer.
 *   <li>{@code F} and {@code D} are {@code float} and {@code double}, and {@code f} is any float.
 *   <li>{@code p} is a pointer, {@code h} a memref or a tensor, and {@code c} a pair of floats.
 * </ul>
 */
record Prototype(String parameters, boolean variadic, String result) {
  static Prototype of(String signature) {
    String[] sides = signature.split(":", -1);
    return new Prototype(sides[0].replace("*", ""), sides[0].endsWith("*"), sides[1]);
  }

  static int intWidth(Linker linker) {
    return linker.triple().startsWith("avr") || linker.triple().startsWith("msp430")
        ? Short.SIZE
        : Integer.SIZE;
  }

  /** Returns true if the values of a call are of the right kinds. It may drop the result. */
  boolean fits(CallDescriptor call) {
    int given = call.argLayouts().size();
    return (variadic ? given >= parameters.length() : given == parameters.length())
        && call.resultLayouts().size() <= result.length()
        && all(call, Prototype::isOfKind);
  }

  /** Returns true if a call that {@link #fits} also has the widths that LLVM expects. */
  boolean matches(CallDescriptor call, Linker linker) {
    return all(call, (letter, layout) -> hasWidth(letter, layout, linker));
  }

  private boolean all(CallDescriptor call, BiFunction<Character, ValueLayout, Boolean> test) {
    return IntStream.range(0, parameters.length())
            .allMatch(at -> test.apply(parameters.charAt(at), call.argLayouts().get(at)))
        && call.resultLayouts().stream().allMatch(each -> test.apply(result.charAt(0), each));
  }

  private static boolean isOfKind(char letter, ValueLayout layout) {
    String letters =
        switch (layout.kind()) {
          case INTEGER -> "idlqz";
          case FLOAT -> "fFD";
          case POINTER -> "p";
          case HANDLE, TENSOR -> "h";
          case VECTOR, ARRAY, STRUCT -> isPairOfFloats(layout) ? "c" : "";
        };
    return letters.indexOf(letter) >= 0;
  }

  private static boolean isPairOfFloats(ValueLayout layout) {
    return layout.count() == 2
        && layout.member(0).kind() == ValueLayout.Kind.FLOAT
        && layout.member(0).type() == layout.member(1).type();
  }

  private static boolean hasWidth(char letter, ValueLayout layout, Linker linker) {
    return switch (letter) {
      case 'd' -> layout.width() == intWidth(linker);
      case 'l' -> layout.width() == Integer.SIZE || layout.width() == Long.SIZE;
      case 'q' -> layout.width() == Long.SIZE;
      case 'z' -> layout.width() == linker.layout(PointerType.DEFAULT).member(0).width();
      case 'F' -> layout.type() == FloatType.FLOAT;
      case 'D' -> layout.type() == FloatType.DOUBLE;
      default -> true;
    };
  }
}
