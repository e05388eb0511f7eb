package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.dialect.llvm.type.TargetType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;

/**
 * An address operand of an instruction, and the bytes that are read or written through it.
 *
 * @param operand the index of the operand
 */
public record MemoryOperand(
    Operation op, int operand, boolean writes, AffineValue address, AffineValue length) {
  public Value base() {
    return requireNonNull(address.base());
  }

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
