package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.semantics.AccessSemantics;
import dev.stride.core.dialect.llvm.type.LiteralStruct;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Properties;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.machine.Assembler;
import java.util.List;

/** The instruction {@code cmpxchg ptr %address, T %expected, T %new acq_rel monotonic}. */
public final class AtomicCmpXchgOp extends Instruction {
  public static final AtomicCmpXchgOp KIND = new AtomicCmpXchgOp();

  /** The access with its success ordering, and the failure ordering. */
  public record Exchange(AccessProperties access, AtomicOrdering failureOrdering)
      implements Properties {}

  private AtomicCmpXchgOp() {
    super("cmpxchg");
  }

  @Override
  public Operation read(InstructionReader in) {
    int flags = in.flags(Flags.WEAK | Flags.VOLATILE);
    Value address = in.typedValue();
    Value expected = in.nextTypedValue();
    Value replacement = in.nextTypedValue();
    AccessProperties access = AccessProperties.readOrdering(in);
    AtomicOrdering onFailure = AtomicOrdering.read(in);
    Type result = new LiteralStruct(List.of(expected.type(), IntegerType.I1), false);
    return in.create(this, result, address, expected, replacement)
        .setFlags(flags)
        .setProperties(new Exchange(access.readUpdateAlignment(in, expected.type()), onFailure));
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    Exchange exchange = (Exchange) op.properties();
    exchange.access().printOrdering(out.head(op).typedOperands(op));
    out.text(' ')
        .text(exchange.failureOrdering().spelling())
        .alignment(exchange.access().alignment());
  }

  @Override
  public void check(Operation op) {
    Exchange exchange = (Exchange) op.properties();
    Type type = op.operand(1).type();
    requirePointer(op, op.operand(0));
    requireSameType(op, op.operand(1), op.operand(2));
    boolean comparable = type instanceof IntegerType || type instanceof PointerType;
    requireOperand(op, comparable, "integers or pointers", type);
    exchange.access().checkType(op, type);
    exchange.access().ordering().requireNoneOf(op, AtomicOrdering.UNORDERED);
    AtomicOrdering failure = exchange.failureOrdering();
    failure.requireNoneOf(
        op, AtomicOrdering.UNORDERED, AtomicOrdering.RELEASE, AtomicOrdering.ACQ_REL);
  }

  @Override
  public int effects(Operation op) {
    return Effect.READ | Effect.WRITE;
  }

  @Override
  public void translate(Operation op, Assembler code) {
    AccessSemantics.compareExchange(op, ((Exchange) op.properties()).access().alignment(), code);
  }
}
