package dev.stride.core.dialect.gpu;

import dev.stride.core.dialect.builtin.type.DialectType;
import dev.stride.core.dialect.builtin.type.MultiVectorType;
import dev.stride.core.dialect.builtin.type.SignfulType;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import java.util.List;
import java.util.function.Consumer;

/**
 * A matrix that the threads of a subgroup hold together, written {@code !gpu.mma_matrix<16x16xf16,
 * "AOp">}.
 *
 * @param operand its role in {@code C += A * B}
 */
record MmaMatrixType(long rows, long columns, Type element, String operand) implements DialectType {

  static MmaMatrixType of(Value matrix) {
    return (MmaMatrixType) matrix.type();
  }

  @Override
  public void print(Consumer<String> text, Consumer<Type> type) {
    text.accept("!gpu.mma_matrix<" + rows + "x" + columns + "x");
    type.accept(element);
    text.accept(", \"" + operand + "\">");
  }

  /** In a run, each thread holds the whole matrix. */
  @Override
  public Type representation() {
    return new MultiVectorType(List.of(rows, columns), List.of(false, false), element);
  }

  /** Returns true for the types of elements that all three operands may have. */
  static boolean isFloat(Type type) {
    return type == FloatType.HALF || type == FloatType.FLOAT || type == FloatType.DOUBLE;
  }

  static boolean isByte(Type type) {
    return type instanceof SignfulType integer && integer.width() == Byte.SIZE;
  }

  static Type read(OpAsmParser in) {
    in.expect('<');
    int position = in.position();
    long rows = in.dimension();
    long columns = in.dimension();
    Type element = in.type();
    in.expect(',');
    String operand = in.string();
    in.expect('>');
    if (rows < 0 || columns < 0) {
      throw in.error(position, "a matrix needs two static sizes");
    } else if (!isFloat(element) && !isByte(element) && !IntegerType.I32.equals(element)) {
      throw in.error(position, "a matrix holds si8, ui8, i32, f16, f32 or f64, not %s", element);
    } else if (!List.of("AOp", "BOp", "COp").contains(operand)) {
      throw in.error(position, "a matrix is the operand \"AOp\", \"BOp\" or \"COp\"");
    }
    return new MmaMatrixType(rows, columns, element, operand);
  }
}
