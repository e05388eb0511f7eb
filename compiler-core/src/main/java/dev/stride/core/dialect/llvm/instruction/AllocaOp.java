package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.semantics.AccessSemantics;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Properties;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.AllocationOpInterface;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.machine.Assembler;
import dev.stride.core.polyhedral.model.Storage;

/** The instruction {@code alloca T, i32 %count, align 4}. A count of {@code i32 1} is omitted. */
public final class AllocaOp extends Instruction implements AllocationOpInterface {
  public static final AllocaOp KIND = new AllocaOp();

  /** The allocated type, and the alignment, which is 0 if not written and not inferable. */
  public record Allocation(Type type, long alignment) implements Properties {}

  private AllocaOp() {
    super("alloca");
  }

  public static Type allocatedType(Operation alloca) {
    return ((Allocation) alloca.properties()).type();
  }

  @Override
  public Operation read(InstructionReader in) {
    int flags = in.flags(Flags.INALLOCA | Flags.SWIFTERROR);
    Type type = in.type();
    Value count = null;
    long alignment = 0;
    int addressSpace = 0;
    while (in.acceptComma()) {
      if (alignment == 0 && in.accept("align")) {
        alignment = in.alignment();
      } else if (in.accept("addrspace")) {
        addressSpace = in.addressSpace();
      } else if (count == null && alignment == 0) {
        count = in.typedValue();
      } else {
        throw in.expected("'align', 'addrspace' or metadata");
      }
    }
    if (alignment == 0 && AccessProperties.canInferAlignment(in, type)) {
      alignment = in.layout().preferredAlignment(type);
    }
    Operation op = in.create(this, PointerType.in(addressSpace)).setFlags(flags);
    if (count != null && count != in.context().integer(IntegerType.I32, 1)) {
      op.setOperands(count);
    }
    return op.setProperties(new Allocation(type, alignment));
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    Allocation allocation = (Allocation) op.properties();
    out.head(op).type(allocation.type());
    if (op.numOperands() > 0) {
      out.text(", ").typedOperands(op);
    }
    out.alignment(allocation.alignment());
    int addressSpace = ((PointerType) op.result().type()).addressSpace();
    if (addressSpace != 0) {
      out.text(", addrspace(").number(addressSpace).text(')');
    }
  }

  @Override
  public int effects(Operation op) {
    return Effect.ALLOCATE;
  }

  @Override
  public void check(Operation op) {
    requireOperand(op, Types.isSized(allocatedType(op)), "a sized type", allocatedType(op));
    if (op.numOperands() > 0) {
      Type count = op.operand(0).type();
      requireOperand(op, count instanceof IntegerType, "an integer count", count);
    }
  }

  @Override
  public void translate(Operation op, Assembler code) {
    Allocation allocation = (Allocation) op.properties();
    AccessSemantics.alloca(op, allocation.type(), allocation.alignment(), code);
    if (op.result().uses().stream()
        .anyMatch(use -> Calls.is(use.owner(), Intrinsic.Family.LIFETIME_START))) {
      // An object whose lifetime is marked is dead until that starts.
      code.act(op.results(), (frame, in) -> frame.memory().setAlive(in[0], false));
    }
  }

  @Override
  public Storage storage(Operation op) {
    return Storage.STACK;
  }
}
