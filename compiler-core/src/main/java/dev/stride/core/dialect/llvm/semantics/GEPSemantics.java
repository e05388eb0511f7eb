package dev.stride.core.dialect.llvm.semantics;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.machine.AccessedExtent;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.machine.WideBits;

/** Executes {@code getelementptr} on one pointer. It yields poison if a flag is violated. */
public final class GEPSemantics implements Computation {
  private final int flags;
  private final int pointerWidth;
  private final int indexWidth;
  private final boolean nullIsValid;

  // Both are indexed by operand. An index either counts strides or selects a struct member.
  private final long[] strides;
  private final long[] memberOffsets;

  private GEPSemantics(Operation op, Type source, Assembler code) {
    ValueLayout pointer = Lanes.of(op.result(), code);
    flags = op.flags();
    pointerWidth = pointer.width();
    indexWidth = pointer.member(0).width();
    nullIsValid = FunctionLike.isNullValidAt(op);
    strides = new long[op.numOperands()];
    memberOffsets = new long[op.numOperands()];
    ValueLayout layout = code.linker().layout(source);
    for (int at = 1; at < op.numOperands(); at++) {
      if (at > 1 && layout.kind() == ValueLayout.Kind.STRUCT) {
        long member = requireNonNull(Constants.splatInteger(op.operand(at))).value();
        memberOffsets[at] = layout.offset(member);
        layout = layout.member(member);
      } else {
        layout = at == 1 ? layout : layout.member(0);
        strides[at] = layout.stride();
      }
    }
  }

  public static void translate(Operation op, Type source, Assembler code) {
    ValueLayout result = code.layout(op.result());
    if (result.kind() == ValueLayout.Kind.VECTOR
        && op.operands().stream().noneMatch(operand -> operand.type() instanceof VectorType)) {
      throw Assembler.unsupported(op);
    }
    Lanes.emit(
        op, code, Lanes.flagged(op.flags(), result.lane(), new GEPSemantics(op, source, code)));
  }

  private boolean has(int flag) {
    return (flags & flag) != 0;
  }

  @Override
  public RuntimeValue apply(Machine machine, RuntimeValue[] operands) {
    Pointer base = (Pointer) operands[0];
    long address = base.address();
    for (int at = 1; at < operands.length; at++) {
      long index = Numbers.low(operands[at]);
      long exact = index * strides[at] + memberOffsets[at];
      long step = Bits.wrap(exact, indexWidth);
      boolean wraps =
          step != exact
              || Math.multiplyHigh(index, strides[at]) != (index * strides[at]) >> (Long.SIZE - 1)
              || (operands[at] instanceof WideBits wide && wide.value().bitLength() >= Long.SIZE);
      if (flags != 0
          && (wraps
              ? has(Flags.NUSW) || violatesFlags(base, address, step)
              : step != 0 && violatesFlags(base, address, step))) {
        return RuntimeValue.POISON;
      }
      address += step;
    }
    // An object from another address space may have an address that is wider than this pointer.
    boolean fits = Bits.zeroExtend(base.address(), pointerWidth) == base.address();
    return base.withAddress(fits ? Bits.zeroExtend(address, pointerWidth) : address);
  }

  /** Returns true if adding the step to the address violates inbounds, nusw or nuw. */
  private boolean violatesFlags(Pointer base, long address, long step) {
    if ((has(Flags.NUW) && step < 0)
        || (step < 0
            ? Long.compareUnsigned(address, -step) < 0
            : Long.compareUnsigned(address + step, address) < 0)) {
      return true;
    }
    MemoryObject object = base.object();
    if (!has(Flags.INBOUNDS) || object == null) {
      return has(Flags.INBOUNDS) && address == 0 && !nullIsValid;
    }
    long offset = address - object.base();
    if (!object.contains(offset, 0) || !object.contains(offset + step, 0)) {
      return true;
    }
    // An argument buffer whose size is still being inferred must grow to cover this range.
    AccessedExtent extent = object.extent();
    if (extent != null) {
      extent.cover(Math.min(offset, offset + step), Math.abs(step));
    }
    return false;
  }
}
