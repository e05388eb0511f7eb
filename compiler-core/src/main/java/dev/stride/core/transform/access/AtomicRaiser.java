package dev.stride.core.transform.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.access.AccessedAddress;
import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.llvm.instruction.AccessProperties;
import dev.stride.core.dialect.llvm.instruction.AggregateOp;
import dev.stride.core.dialect.llvm.instruction.AtomicCmpXchgOp;
import dev.stride.core.dialect.llvm.instruction.AtomicOrdering;
import dev.stride.core.dialect.llvm.instruction.AtomicRMWOp;
import dev.stride.core.dialect.llvm.instruction.FenceOp;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.memref.AccessOps;
import dev.stride.core.dialect.semantics.AtomicBinOp;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.KeywordConstant;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Rewriter;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Replaces {@code llvm.atomicrmw} and {@code llvm.cmpxchg} by the atomic updates of {@code memref}.
 * Those are lowered as {@code acq_rel} for the whole system, so one that was {@code seq_cst} gets
 * fences.
 *
 * <pre>
 * before: %old = llvm.atomicrmw add %p, %v monotonic
 * after:  %old = memref.atomic_rmw addi %v, %view[%i]
 * </pre>
 */
final class AtomicRaiser {
  private static final Map<AtomicBinOp, String> KINDS =
      Map.ofEntries(
          Map.entry(AtomicBinOp.XCHG, "assign"),
          Map.entry(AtomicBinOp.ADD, "addi"),
          Map.entry(AtomicBinOp.SUB, "addi"),
          Map.entry(AtomicBinOp.AND, "andi"),
          Map.entry(AtomicBinOp.OR, "ori"),
          Map.entry(AtomicBinOp.XOR, "xori"),
          Map.entry(AtomicBinOp.MAX, "maxs"),
          Map.entry(AtomicBinOp.MIN, "mins"),
          Map.entry(AtomicBinOp.UMAX, "maxu"),
          Map.entry(AtomicBinOp.UMIN, "minu"),
          Map.entry(AtomicBinOp.FADD, "addf"),
          Map.entry(AtomicBinOp.FSUB, "addf"),
          Map.entry(AtomicBinOp.FMAX, "maxnumf"),
          Map.entry(AtomicBinOp.FMIN, "minnumf"),
          Map.entry(AtomicBinOp.FMAXIMUM, "maximumf"),
          Map.entry(AtomicBinOp.FMINIMUM, "minimumf"));

  private final Operation access;
  private final Rewriter rewriter;
  private final OpBuilder builder;

  AtomicRaiser(Operation access, Rewriter rewriter) {
    this.access = access;
    this.rewriter = rewriter;
    this.builder = OpBuilder.arith(rewriter).before(access);
  }

  private static AccessProperties propertiesOf(Operation access) {
    return access.properties() instanceof AtomicRMWOp.Update update
        ? update.access()
        : ((AtomicCmpXchgOp.Exchange) access.properties()).access();
  }

  /** Returns why {@code memref} has nothing that does the same, or null. */
  static @Nullable String obstacle(Operation access, DataLayout layout) {
    Type type = AccessedAddress.typeOf(access);
    long alignment = propertiesOf(access).alignment();
    if (access.hasFlag(Flags.VOLATILE)) {
      return "it is volatile";
    } else if (type instanceof VectorType
        || (alignment != 0 && alignment < layout.storeSize(type))) {
      return "it is on a vector, or less aligned than its size";
    } else if (access.properties() instanceof AtomicRMWOp.Update update) {
      return KINDS.containsKey(update.binOp())
          ? null
          : "'" + update.binOp().spelling() + "' is none of its kinds";
    }
    return null;
  }

  void replace(Value view, Value index) {
    fenceIfNeeded();
    if (access.properties() instanceof AtomicRMWOp.Update update) {
      OperationState state =
          AccessOps.ATOMIC_RMW
              .newState(builder.ir)
              .operands(operandFor(update.binOp()), view)
              .operands("indices", List.of(index));
      Attribute kind =
          AccessOps.RMW_KINDS
              .asInteger(IntegerType.I64)
              .of(requireNonNull(KINDS.get(update.binOp())));
      rewriter.replaceAllUses(access.result(), builder.create(state.set("kind", kind)).result());
    } else {
      Value old = exchange(view, index);
      List<Value> fields = List.of(old, builder.icmp(ICmpPredicate.EQ, old, access.operand(1)));
      replaceFields(fields);
    }
    fenceIfNeeded();
    rewriter.erase(access);
  }

  /** Builds the pair that a {@code cmpxchg} gives only if something needs it as a whole. */
  private void replaceFields(List<Value> fields) {
    for (OpOperand use : access.result().uses()) {
      if (use.owner().kind() == AggregateOp.EXTRACT) {
        rewriter.replaceOp(
            use.owner(), fields.get(AggregateOp.indices(use.owner()).get(0).intValue()));
      }
    }
    if (access.hasUses()) {
      Type type = access.result().type();
      Value pair =
          new OpBuilder(rewriter, OpBuilder.Style.LLVM_DIALECT)
              .before(access)
              .constant(KeywordConstant.poison(type));
      for (long at = 0; at < fields.size(); at++) {
        Operation insert =
            new Operation(builder.ir, AggregateOp.INSERT)
                .setProperties(new AggregateOp.MemberPath(List.of(at)));
        pair =
            builder
                .create(insert.setOperands(pair, fields.get((int) at)).addResult(builder.ir, type))
                .result();
      }
      rewriter.replaceAllUses(access.result(), pair);
    }
  }

  private Value operandFor(AtomicBinOp binOp) {
    Value value = access.operand(1);
    return switch (binOp) {
      case SUB ->
          builder.binary(
              IntegerOperator.SUB, builder.integer(value.type(), BigInteger.ZERO), value);
      case FSUB ->
          builder.create(requireNonNull(Dialects.findOp("arith.negf")), value.type(), value);
      default -> value;
    };
  }

  /** Writes the old value back where it is not the expected one, and returns it. */
  private Value exchange(Value view, Value index) {
    Operation update =
        builder.create(
            AccessOps.GENERIC_ATOMIC_RMW
                .newState(builder.ir)
                .operands(view)
                .operands("indices", List.of(index)));
    Block body = new Block(builder.ir);
    update.body().append(body);
    Value old = body.addArgument(builder.ir, update.result().type());
    OpBuilder inside = OpBuilder.arith(rewriter).atEnd(body).at(access);
    Value next =
        inside.select(
            inside.icmp(ICmpPredicate.EQ, old, access.operand(1)), access.operand(2), old);
    inside.create(AccessOps.ATOMIC_YIELD.newState(builder.ir).operands(next));
    return update.result();
  }

  private void fenceIfNeeded() {
    AccessProperties properties = propertiesOf(access);
    if (properties.ordering() == AtomicOrdering.SEQ_CST
        || (access.properties() instanceof AtomicCmpXchgOp.Exchange exchange
            && exchange.failureOrdering() == AtomicOrdering.SEQ_CST)) {
      builder.create(
          new Operation(builder.ir, FenceOp.KIND)
              .setProperties(new AccessProperties(0, AtomicOrdering.SEQ_CST, properties.scope())));
    }
  }
}
