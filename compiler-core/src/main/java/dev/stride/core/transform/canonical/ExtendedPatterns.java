package dev.stride.core.transform.canonical;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.arith.Elementwise;
import dev.stride.core.dialect.arith.IntegerOps;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.KeywordConstant;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.OperationFolder;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.List;

/**
 * Folds {@code arith.addui_extended}, {@code mulsi_extended} and {@code mului_extended}, whose two
 * results a folder cannot give. A lone constant operand is on the right by now.
 */
final class ExtendedPatterns {
  static final List<RewritePattern> ALL =
      List.of(
          new RewritePattern(
              "extended-arithmetic",
              List.of(
                  IntegerOps.ADDUI_EXTENDED, IntegerOps.MULSI_EXTENDED, IntegerOps.MULUI_EXTENDED),
              ExtendedPatterns::simplify));

  private ExtendedPatterns() {}

  private static Outcome simplify(Operation op, Rewriter rewriter) {
    if (!Elementwise.isFoldable(op.result().type())) {
      return Outcome.NO_MATCH;
    }
    List<Value> results = withNeutralOperand(op, rewriter);
    results = results.isEmpty() ? ofConstants(op, rewriter.context()) : results;
    if (results.isEmpty()) {
      return Outcome.NO_MATCH;
    }
    rewriter.replaceOp(
        op, Lists.map(results, each -> OperationFolder.materialize(each, op, rewriter)));
    return Outcome.APPLIED;
  }

  /** Returns the results of an operation on 0 or 1, or else none. */
  private static List<Value> withNeutralOperand(Operation op, Rewriter rewriter) {
    Value left = op.operand(0);
    Value right = op.operand(1);
    boolean adds = op.kind() == IntegerOps.ADDUI_EXTENDED;
    if (Values.is(right, 0)) {
      return adds ? List.of(left, zero(op.result(1), rewriter)) : List.of(right, right);
    } else if (adds || !Values.is(right, 1)) {
      return List.of();
    } else if (op.kind() == IntegerOps.MULUI_EXTENDED) {
      return List.of(left, zero(left, rewriter));
    }
    // The signed value of a true i1 is -1, and an index is no result of an extension.
    return left.type().scalar() instanceof IntegerType integer
            && integer.width() > 1
            && left.constantValue() == null
        ? List.of(left, signOf(op, rewriter))
        : List.of();
  }

  private static Value zero(Value model, Rewriter rewriter) {
    return requireNonNull(Elementwise.splat(rewriter.context(), model.type(), 0));
  }

  /** Returns -1 where the first operand is negative, and 0 elsewhere. */
  private static Value signOf(Operation op, Rewriter rewriter) {
    Value value = op.operand(0);
    OpBuilder builder = OpBuilder.arith(rewriter).before(op);
    Value zero = OperationFolder.materialize(zero(value, rewriter), op, rewriter);
    return builder.create(
        requireNonNull(Dialects.findOp("arith.extsi")),
        value.type(),
        builder.icmp(ICmpPredicate.SLT, value, zero));
  }

  /** Returns the results for two constants or for poison, or else none. */
  private static List<Value> ofConstants(Operation op, Context context) {
    if (op.operands().stream().anyMatch(Values::isPoison)) {
      return Lists.map(op.results(), each -> context.constant(KeywordConstant.poison(each.type())));
    }
    Value low = Elementwise.fold(op, op.result(0).type(), context, in -> part(op, in, false));
    Value high = Elementwise.fold(op, op.result(1).type(), context, in -> part(op, in, true));
    return low == null || high == null ? List.of() : List.of(low, high);
  }

  private static TypedAttribute part(Operation op, List<TypedAttribute> operands, boolean isHigh) {
    IntegerAttribute left = (IntegerAttribute) operands.get(0);
    IntegerAttribute right = (IntegerAttribute) operands.get(1);
    boolean adds = op.kind() == IntegerOps.ADDUI_EXTENDED;
    BigInteger exact =
        op.kind() == IntegerOps.MULSI_EXTENDED
            ? left.signedValue().multiply(right.signedValue())
            : adds
                ? left.unsignedValue().add(right.unsignedValue())
                : left.unsignedValue().multiply(right.unsignedValue());
    return isHigh
        ? IntegerAttribute.of(
            adds ? IntegerType.I1 : left.type(), exact.shiftRight(left.type().width()))
        : IntegerAttribute.of(left.type(), exact);
  }
}
