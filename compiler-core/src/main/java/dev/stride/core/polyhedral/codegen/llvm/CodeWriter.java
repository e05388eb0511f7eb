package dev.stride.core.polyhedral.codegen.llvm;

import dev.stride.core.dialect.llvm.instruction.AccessProperties;
import dev.stride.core.dialect.llvm.instruction.AtomicOrdering;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.BranchOp;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.CompareOp;
import dev.stride.core.dialect.llvm.instruction.GetElementPtrOp;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.instruction.PhiOp;
import dev.stride.core.dialect.llvm.instruction.Poison;
import dev.stride.core.dialect.llvm.instruction.SelectOp;
import dev.stride.core.dialect.llvm.instruction.StoreOp;
import dev.stride.core.dialect.llvm.instruction.UnaryOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.rewrite.Rewriter;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Appends new instructions and blocks to a function of LLVM IR. */
final class CodeWriter {
  final Context ir;
  private final Rewriter rewriter;
  private final Region body;
  private Block current;

  CodeWriter(Rewriter rewriter, Block first) {
    this.ir = rewriter.context();
    this.rewriter = rewriter;
    this.body = first.region();
    this.current = first;
  }

  /** The name of a block or a value between two ASCII strings. What has none leaves a gap. */
  Name name(String prefix, @Nullable Name stem, String suffix) {
    return stem == null
        ? ir.names().intern(prefix + suffix)
        : ir.names().withSuffix(ir.names().withPrefix(prefix, stem), suffix);
  }

  /** It has no place in the function until it is begun. */
  Block newBlock(Name name) {
    return Block.named(ir, name);
  }

  Block newBlock(String name) {
    return newBlock(ir.names().intern(name));
  }

  Block current() {
    return current;
  }

  /** Goes on in a new block, at the end of the function. */
  void begin(Block block) {
    body.append(block);
    current = block;
  }

  /** Jumps to a new block and goes on there. */
  void continueIn(Block block) {
    jump(block);
    begin(block);
  }

  Operation append(Operation op) {
    ir.budget().tick();
    rewriter.append(current, op);
    return op;
  }

  void jump(Block target) {
    append(new Operation(ir, BranchOp.KIND).setSuccessors(target));
  }

  void branch(Value condition, Block whenTrue, Block whenFalse) {
    append(
        new Operation(ir, BranchOp.KIND).setOperands(condition).setSuccessors(whenTrue, whenFalse));
  }

  LocalValue value(Operation op, Type type) {
    return append(op.addResult(ir, type)).result();
  }

  LocalValue named(LocalValue value, String name) {
    value.setName(ir.names().intern(name));
    return value;
  }

  LocalValue binary(BinaryOp kind, int flags, Value left, Value right) {
    return value(new Operation(ir, kind).setFlags(flags).setOperands(left, right), left.type());
  }

  LocalValue compare(ICmpPredicate condition, Value left, Value right) {
    return value(
        new Operation(ir, CompareOp.ICMP).setProperties(condition).setOperands(left, right),
        IntegerType.I1);
  }

  Value select(Value condition, Value whenTrue, Value whenFalse) {
    return value(
        new Operation(ir, SelectOp.KIND).setOperands(condition, whenTrue, whenFalse),
        whenTrue.type());
  }

  Value cast(CastOp kind, Value operand, Type type) {
    return value(new Operation(ir, kind).setOperands(operand), type);
  }

  /** Of a signed integer. */
  Value resize(Value operand, IntegerType type) {
    int width = ((IntegerType) operand.type()).width();
    if (operand.constantValue() instanceof IntegerAttribute number) {
      return integer(type, number.signedValue());
    }
    return width == type.width()
        ? operand
        : cast(width < type.width() ? CastOp.SEXT : CastOp.TRUNC, operand, type);
  }

  /** The low bits of a number. */
  Value integer(Type type, BigInteger number) {
    return ir.constant(IntegerAttribute.of((IntegerType) type, number));
  }

  Value frozen(Value value) {
    return Poison.isRuledOut(value)
        ? value
        : value(new Operation(ir, UnaryOp.FREEZE).setOperands(value), value.type());
  }

  LocalValue phi(Type type, List<Value> values, List<Block> sources) {
    return append(PhiOp.of(ir, type, values, sources)).result();
  }

  Value address(Value base, Type element, Value index, int flags) {
    Operation op =
        new Operation(ir, GetElementPtrOp.KIND)
            .setProperties(new GetElementPtrOp.Indexing(element, ""));
    return value(op.setFlags(flags).setOperands(base, index), base.type());
  }

  LocalValue load(Value address, Type type, long alignment) {
    return value(access(LoadOp.KIND, alignment).setOperands(address), type);
  }

  Operation store(Value value, Value address, long alignment) {
    return append(access(StoreOp.KIND, alignment).setOperands(value, address));
  }

  private Operation access(OpKind kind, long alignment) {
    return new Operation(ir, kind)
        .setProperties(new AccessProperties(alignment, AtomicOrdering.NOT_ATOMIC, ""));
  }

  /** A copy of an instruction, on other operands. */
  Operation copy(Operation op, List<Value> operands) {
    return append(op.copy(ir, operands));
  }
}
