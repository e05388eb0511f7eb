package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.dialect.llvm.type.TargetType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.math.Polynomial;

/**
 * An address operand of an instruction, and the bytes that are read or written through it.
 *
 * @param operand the index of the operand, or -1 for the {@code errno} of a call
 * @param row the row of a base that varies
 * @param address the offset from that base
 */
public record MemoryOperand(
    Operation op,
    int operand,
    boolean writes,
    BasePointer base,
    Polynomial row,
    AffineValue address,
    AffineValue length) {

  /** Returns true if values of a type have a fixed size and can be kept in memory. */
  public static boolean isStorable(Type type) {
    return Sizing.of(type) == Sizing.FIXED
        && !(type instanceof TargetType)
        && type != KeywordType.X86_AMX;
  }

  /** Returns true if such pointers compare and subtract as the integers that they convert to. */
  public static boolean isPlainAddress(PointerType type, DataLayout layout) {
    return layout.isIntegral(type) && layout.sizeInBits(type) == layout.indexWidth(type);
  }
}
