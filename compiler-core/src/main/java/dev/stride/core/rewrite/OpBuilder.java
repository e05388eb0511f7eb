package dev.stride.core.rewrite;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.arith.ArithDialect;
import dev.stride.core.dialect.arith.ComparisonOps;
import dev.stride.core.dialect.arith.ConversionOps;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.llvm.instruction.AccessProperties;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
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
import dev.stride.core.dialect.llvm.mlir.LlvmDialect;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Creates operations at an insertion point, like {@code mlir::OpBuilder} and {@code
 * llvm::IRBuilder}. It inserts through a {@link Rewriter}, and folds only where a method says so.
 *
 * <p>Constants and integer arithmetic follow the builder's {@link Style}. Pointer operations are
 * always LLVM's, and branches and phis are for LLVM IR only. Any declared MLIR operation, such as
 * those of {@code memref} and {@code scf}, can be created from an {@link OperationState}.
 */
public final class OpBuilder {
  /** The operations in which constants and integer arithmetic are written. */
  public enum Style {
    LLVM_IR,
    LLVM_DIALECT,
    ARITH
  }

  private static final Map<IntegerOperator, BinaryOp> LLVM_OPS =
      BinaryOp.ALL.stream()
          .filter(kind -> kind.operator() != null)
          .collect(Collectors.toUnmodifiableMap(op -> requireNonNull(op.operator()), op -> op));

  private static final Map<IntegerOperator, String> ARITH_OPS =
      Map.of(
          IntegerOperator.ADD,
          "addi",
          IntegerOperator.SUB,
          "subi",
          IntegerOperator.MUL,
          "muli",
          IntegerOperator.UDIV,
          "divui",
          IntegerOperator.SDIV,
          "divsi",
          IntegerOperator.AND,
          "andi",
          IntegerOperator.OR,
          "ori",
          IntegerOperator.ASHR,
          "shrsi",
          IntegerOperator.LSHR,
          "shrui");

  public final Context ir;
  final Rewriter rewriter;
  private final Style style;
  private @Nullable Block block;
  private @Nullable Operation successor;
  private @Nullable Operation origin;

  public OpBuilder(Rewriter rewriter, Style style) {
    this.ir = rewriter.context();
    this.rewriter = rewriter;
    this.style = style;
  }

  public static OpBuilder llvm(Rewriter rewriter) {
    return new OpBuilder(rewriter, Style.LLVM_IR);
  }

  public static OpBuilder arith(Rewriter rewriter) {
    return new OpBuilder(rewriter, Style.ARITH);
  }

  /** Moves the insertion point before {@code op}, and gives new operations its location. */
  public OpBuilder before(Operation op) {
    successor = op;
    return at(op);
  }

  /** Moves the insertion point to the end of a block, and keeps the location. */
  public OpBuilder atEnd(Block block) {
    this.block = block;
    successor = null;
    return this;
  }

  /** Gives new operations the position and location of {@code origin}, or none if it is null. */
  public OpBuilder at(@Nullable Operation origin) {
    this.origin = origin;
    return this;
  }

  /** Returns the block of the insertion point. */
  public Block block() {
    return successor != null ? successor.block() : requireNonNull(block);
  }

  /** Inserts a detached operation, which keeps its own location. */
  public Operation insert(Operation op) {
    rewriter.insert(block(), successor, op);
    return op;
  }

  /** Inserts a detached operation, and gives it the builder's location. */
  public Operation create(Operation op) {
    return insert(origin == null ? op : op.withLocOf(origin));
  }

  public Operation create(OperationState state) {
    return create(state.finish());
  }

  /** Creates an operation of one result that has no flags or properties. */
  public OpResult create(OpKind kind, Type type, Value... operands) {
    return kind instanceof DeclaredOp declared
        ? create(declared.newState(ir).operands(operands).result(type)).result()
        : create(new Operation(ir, kind).setOperands(operands), type);
  }

  private OpResult create(Operation op, Type type) {
    return create(op.addResult(ir, type)).result();
  }

  private OpResult createArith(String name, Type type, Value... operands) {
    return create(requireNonNull(Dialects.findOp("arith." + name)), type, operands);
  }

  /** Inserts a copy of {@code op} on other operands, as {@link Cloner} makes it. */
  public Operation clone(Operation op, List<Value> operands) {
    return new Cloner(this, new IRMapping()).clone(op, operands);
  }

  /** Returns a constant, which is an operation except in LLVM IR. */
  public Value constant(TypedAttribute value) {
    if (style == Style.LLVM_IR) {
      return ir.constant(value);
    }
    Dialect.Constants dialect =
        style == Style.ARITH ? ArithDialect::constant : LlvmDialect.DIALECT.constants();
    return create(requireNonNull(dialect.create(ir, value))).result();
  }

  /** Returns the low bits of a number as a constant of an integer or index type. */
  public Value integer(Type type, BigInteger number) {
    return constant(IntegerAttribute.of((IntegralType) type, number));
  }

  /** Creates an operation without flags. {@code arith} is limited to those that passes need. */
  public OpResult binary(IntegerOperator operator, Value left, Value right) {
    return binary(operator, 0, left, right);
  }

  public OpResult binary(IntegerOperator operator, int flags, Value left, Value right) {
    return style == Style.ARITH
        ? createArith(requireNonNull(ARITH_OPS.get(operator)), left.type(), left, right)
            .owner()
            .setFlags(flags)
            .result()
        : binary(requireNonNull(LLVM_OPS.get(operator)), flags, left, right);
  }

  public OpResult binary(BinaryOp kind, int flags, Value left, Value right) {
    return create(new Operation(ir, kind).setFlags(flags).setOperands(left, right), left.type());
  }

  public OpResult icmp(ICmpPredicate predicate, Value left, Value right) {
    if (isArith(left)) {
      OperationState cmpi = requireNonNull(Dialects.findOp("arith.cmpi")).newState(ir);
      cmpi.set("predicate", IntegerAttribute.of(IntegerType.I64, predicate.ordinal()));
      return create(cmpi.operands(left, right)).result();
    }
    Operation icmp = new Operation(ir, CompareOp.ICMP).setProperties(predicate);
    return create(icmp.setOperands(left, right), IntegerType.I1);
  }

  public OpResult select(Value condition, Value whenTrue, Value whenFalse) {
    OpKind kind = style == Style.ARITH ? ComparisonOps.SELECT : SelectOp.KIND;
    return create(kind, whenTrue.type(), condition, whenTrue, whenFalse);
  }

  public Value minMax(boolean max, boolean signed, Value left, Value right) {
    if (isArith(left)) {
      return createArith((max ? "max" : "min") + (signed ? "si" : "ui"), left.type(), left, right);
    }
    ICmpPredicate less = signed ? ICmpPredicate.SLT : ICmpPredicate.ULT;
    return select(icmp(max ? less.swapped() : less, left, right), left, right);
  }

  private boolean isArith(Value operand) {
    return style == Style.ARITH && !(operand.type() instanceof PointerType);
  }

  /** Extends or truncates an integer or an index. A value that has the type is returned as is. */
  public Value intCast(Value value, Type type, boolean signed) {
    if (Type.same(value.type(), type)) {
      return value;
    } else if (type == IndexType.INDEX || value.type() == IndexType.INDEX) {
      // The llvm dialect has no cast for an index, although its functions may hold one.
      OpKind cast = signed ? ConversionOps.INDEX_CAST : ConversionOps.INDEX_CASTUI;
      return create(cast, type, value);
    }
    boolean narrows = ((IntegralType) type).width() < ((IntegralType) value.type()).width();
    return style == Style.ARITH
        ? createArith(narrows ? "trunci" : signed ? "extsi" : "extui", type, value)
        : create(narrows ? CastOp.TRUNC : signed ? CastOp.SEXT : CastOp.ZEXT, type, value);
  }

  /** Casts a signed integer to another width, and folds the cast of a constant. */
  public Value sextOrTrunc(Value value, IntegerType type) {
    return value.constantValue() instanceof IntegerAttribute number
        ? integer(type, number.signedValue())
        : intCast(value, type, true);
  }

  public Value freeze(Value value) {
    return create(UnaryOp.FREEZE, value.type(), value);
  }

  public Value freezeIfMaybePoison(Value value) {
    return Poison.isKnownNotPoison(value) ? value : freeze(value);
  }

  public Value gep(Value base, Type element, Value index, int flags) {
    Operation gep = new Operation(ir, GetElementPtrOp.KIND).setOperands(base, index);
    gep.setFlags(flags).setProperties(new GetElementPtrOp.Indexing(element, ""));
    return create(gep, base.type());
  }

  /** Allocates one value of a type, or as many as the optional {@code count} says. */
  public OpResult alloca(Type type, long alignment, Type pointer, Value... count) {
    Operation alloca = new Operation(ir, AllocaOp.KIND).setOperands(count);
    return create(alloca.setProperties(new AllocaOp.Allocation(type, alignment)), pointer);
  }

  public OpResult load(Value address, Type type, long alignment) {
    return create(access(LoadOp.KIND, alignment).setOperands(address), type);
  }

  public Operation store(Value value, Value address, long alignment) {
    return create(access(StoreOp.KIND, alignment).setOperands(value, address));
  }

  private Operation access(OpKind kind, long alignment) {
    return new Operation(ir, kind)
        .setProperties(new AccessProperties(alignment, AtomicOrdering.NOT_ATOMIC, ""));
  }

  public OpResult phi(Type type, List<Value> values, List<Block> sources) {
    return create(PhiOp.of(ir, type, values, sources)).result();
  }

  public Operation br(Block target) {
    return create(new Operation(ir, BranchOp.KIND).setSuccessors(target));
  }

  public Operation condBr(Value condition, Block whenTrue, Block whenFalse) {
    return create(
        new Operation(ir, BranchOp.KIND).setOperands(condition).setSuccessors(whenTrue, whenFalse));
  }

  /** Returns a block that is in no region until it is passed to {@link #startBlock}. */
  public Block newBlock(String name) {
    return newBlock(name, null, "");
  }

  public Block newBlock(String prefix, @Nullable Name stem, String suffix) {
    return Block.named(ir, name(prefix, stem, suffix));
  }

  /** Appends a new block to the current region, and moves the insertion point into it. */
  public void startBlock(Block next) {
    block().parent().append(next);
    atEnd(next);
  }

  /** Branches to a new block, and starts it. */
  public void continueIn(Block next) {
    br(next);
    startBlock(next);
  }

  /** Returns a name between two ASCII strings. A null stem counts as empty. */
  public Name name(String prefix, @Nullable Name stem, String suffix) {
    return stem == null
        ? ir.names().intern(prefix + suffix)
        : ir.names().withSuffix(ir.names().withPrefix(prefix, stem), suffix);
  }

  /** Names a value, and returns it. */
  public OpResult named(OpResult value, String name) {
    return named(value, name, null, "");
  }

  public OpResult named(OpResult value, String prefix, @Nullable Name stem, String suffix) {
    value.setName(name(prefix, stem, suffix));
    return value;
  }
}
