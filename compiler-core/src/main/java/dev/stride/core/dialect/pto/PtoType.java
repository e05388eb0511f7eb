package dev.stride.core.dialect.pto;

import dev.stride.core.dialect.builtin.type.DialectType;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.OpaqueType;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VectorType;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A type of the {@code pto} dialect. */
public sealed interface PtoType extends DialectType {
  int VECTOR_BYTES = 256;

  /** A byte address in a memory space, written {@code !pto.ptr<f32, ub>}. */
  record Address(Type element, String space) implements PtoType {
    public static final String GLOBAL = "gm";
    public static final String BUFFER = "ub";

    @Override
    public void print(Consumer<String> text, Consumer<Type> type) {
      text.accept("!pto.ptr<");
      type.accept(element);
      text.accept(", " + space + ">");
    }

    @Override
    public Type representation() {
      return PointerType.DEFAULT;
    }
  }

  /** A vector register, written {@code !pto.vreg<64xf32>}. */
  record Register(long lanes, Type element) implements PtoType {
    @Override
    public void print(Consumer<String> text, Consumer<Type> type) {
      text.accept("!pto.vreg<" + lanes + "x");
      type.accept(element);
      text.accept(">");
    }

    @Override
    public Type representation() {
      return new VectorType(
          lanes, false, element instanceof DialectType own ? own.representation() : element);
    }
  }

  /** A mask, {@code !pto.mask<b32>}. It has one bit per byte, and a lane's lowest bit counts. */
  record Mask(int laneWidth) implements PtoType {
    @Override
    public void print(Consumer<String> text, Consumer<Type> type) {
      text.accept("!pto.mask<b" + laneWidth + ">");
    }

    @Override
    public Type representation() {
      return new VectorType(VECTOR_BYTES, false, IntegerType.I1);
    }
  }

  /** Lists the types without parameters: the state of an unaligned stream, and small floats. */
  enum Plain implements PtoType {
    ALIGN("align", 64),
    HIF8("hif8", 8),
    HIF8_PAIR("hif8x2", 16),
    F8_E8M0("f8E8M0", 8),
    F4_E1M2_PAIR("f4E1M2x2", 8),
    F4_E2M1_PAIR("f4E2M1x2", 8);

    private final String spelling;
    private final int width;

    Plain(String spelling, int width) {
      this.spelling = spelling;
      this.width = width;
    }

    @Override
    public void print(Consumer<String> text, Consumer<Type> type) {
      text.accept("!pto." + spelling);
    }

    @Override
    public Type representation() {
      return IntegerType.of(width);
    }
  }

  /** Returns the width of an element type in bits, or 0 if it is not known. */
  static int widthOf(Type element) {
    if (element instanceof Plain plain) {
      return plain.width;
    }
    return element instanceof FloatType floating
        ? floating.width()
        : (element instanceof IntegralType integer && element != IndexType.INDEX)
            ? integer.width()
            : 0;
  }

  /** Returns true if values of the type exist only in the vector unit. */
  static boolean isVectorState(Type type) {
    return type instanceof Register || type instanceof Mask || type == Plain.ALIGN;
  }

  /** Reads what follows {@code !pto.name}, or returns null if the name is not known. */
  static @Nullable Type read(String name, OpAsmParser in) {
    return switch (name) {
      case "ptr" -> readAddress(in);
      case "vreg" -> readRegister(in);
      case "mask" -> readMask(in);
      case "tile_buf", "tensor_view", "partition_tensor_view" ->
          in.peek() == '<' ? readDescriptor(name, in) : null;
      default ->
          Stream.of(Plain.values())
              .filter(each -> each.spelling.equals(name))
              .findFirst()
              .orElse(null);
    };
  }

  static Type readAddress(OpAsmParser in) {
    in.expect('<');
    Type element = in.type();
    String space = in.accept(',') ? in.word("a memory space") : Address.GLOBAL;
    in.expect('>');
    return new Address(element, space);
  }

  /** Keeps a tile or a view as text. Kernels break it across lines, which must not change it. */
  private static Type readDescriptor(String name, OpAsmParser in) {
    String text = in.bracketed();
    String tidy =
        text.contains("\"")
            ? text
            : text.replaceAll("//[^\r\n]*", "")
                .replaceAll("\\s+", " ")
                .replaceAll("(?:(?<!-) )?([<>=,]) ?", "$1")
                .replace(",", ", ");
    return new OpaqueType("!pto." + name + tidy);
  }

  private static Type readRegister(OpAsmParser in) {
    in.expect('<');
    int position = in.position();
    long lanes = in.dimension();
    Type element = in.type();
    in.expect('>');
    int bits = VECTOR_BYTES * Byte.SIZE;
    boolean isFull =
        lanes > 0
            && lanes <= bits
            && (element instanceof OpaqueType || lanes * widthOf(element) == bits);
    if (!isFull) {
      String format = "a vector register has %s bits, which %s lanes of %s do not make";
      throw in.error(position, format, bits, lanes, element);
    }
    return new Register(lanes, element);
  }

  private static Type readMask(OpAsmParser in) {
    in.expect('<');
    for (int width : List.of(Byte.SIZE, Short.SIZE, Integer.SIZE)) {
      if (in.accept("b" + width)) {
        in.expect('>');
        return new Mask(width);
      }
    }
    throw in.expected("'b8', 'b16' or 'b32'");
  }
}
