package dev.stride.core.transform.canonical;

import dev.stride.core.dialect.affine.LinearizeOps;
import dev.stride.core.dialect.arith.IntegerOps;
import dev.stride.core.dialect.builtin.BuiltinDialect;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.func.FuncDialect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RegionEdits;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;

/** Simplifies indirect calls, and the operations with several results, which folds cannot. */
final class ValuePatterns {
  static final List<RewritePattern> ALL =
      List.of(
          RewritePattern.of(
              "skip-cast", ValuePatterns::skipRoundTrip, BuiltinDialect.UNREALIZED_CAST),
          RewritePattern.of("direct-call", ValuePatterns::callDirectly, FuncDialect.CALL_INDIRECT),
          RewritePattern.of(
              "unused-result",
              (op, rewriter) -> keepLowPart(op, IntegerOps.ADDI, rewriter),
              IntegerOps.ADDUI_EXTENDED),
          new RewritePattern(
              "unused-result",
              IntegerOps.MUL_EXTENDED,
              (op, rewriter) -> keepLowPart(op, IntegerOps.MULI, rewriter)),
          RewritePattern.of(
              "constant-sizes", ValuePatterns::simplifyDelinearization, LinearizeOps.DELINEARIZE));

  private ValuePatterns() {}

  /** Erases an unrealized cast to the same types, or back to the types before another cast. */
  private static Outcome skipRoundTrip(Operation op, Rewriter rewriter) {
    Operation first = op.numOperands() == 0 ? null : Values.definedBy(op.operand(0), op.kind());
    boolean same = Values.types(op.operands()).equals(Values.types(op.results()));
    List<Value> sources =
        !same && first != null && first.results().equals(op.operands())
            ? first.operands()
            : op.operands();
    if (!Values.types(sources).equals(Values.types(op.results()))
        || sources.stream().anyMatch(source -> Values.isDefinedBy(source, op))) {
      return Outcome.NO_MATCH;
    }
    rewriter.replaceOp(op, sources);
    return Outcome.APPLIED;
  }

  /** {@code %f = func.constant @g; func.call_indirect %f()} becomes {@code func.call @g()}. */
  private static Outcome callDirectly(Operation op, Rewriter rewriter) {
    Operation constant = Values.definedBy(op.operand(0), FuncDialect.CONSTANT);
    if (constant == null) {
      return Outcome.NO_MATCH;
    }
    OperationState call =
        FuncDialect.CALL
            .newState(rewriter.context())
            .at(op)
            .set("callee", Ops.get(constant, "value"));
    call.set("arg_attrs", Ops.find(op, "arg_attrs")).set("res_attrs", Ops.find(op, "res_attrs"));
    rewriter.replaceOpWithNew(
        op,
        call.operands("arguments", Ops.values(op, "arguments"))
            .types("results", Values.types(op.results()))
            .finish());
    return Outcome.APPLIED;
  }

  /** Turns extended arithmetic whose carry or high half is unused into plain arithmetic. */
  private static Outcome keepLowPart(Operation op, DeclaredOp plain, Rewriter rewriter) {
    if (op.result(1).hasUses()) {
      return Outcome.NO_MATCH;
    }
    OpBuilder builder = OpBuilder.arith(rewriter).before(op);
    rewriter.replaceOp(op, builder.create(plain, op.result().type(), op.operand(0), op.operand(1)));
    return Outcome.APPLIED;
  }

  /** Folds constant sizes into the basis, and a constant index into constant results. */
  private static Outcome simplifyDelinearization(Operation op, Rewriter rewriter) {
    List<Long> sizes = LinearizeOps.BASIS.knownNumbers(op, 1);
    OptionalLong linear = Values.integer(op.operand(0));
    if (op.numResults() == 1 && !Values.isDefinedBy(op.operand(0), op)) {
      rewriter.replaceOp(op, op.operand(0));
    } else if (!sizes.equals(LinearizeOps.BASIS.numbers(op))) {
      rewriter.modify(op, () -> LinearizeOps.BASIS.setNumbers(op, sizes));
    } else if (linear.isPresent()
        && sizes.stream().allMatch(size -> size > 0 && IndexType.wrapAt(size, op) == size)) {
      rewriter.replaceOp(
          op,
          digitsOf(linear.getAsLong(), sizes, op.numResults()).stream()
              .map(digit -> RegionEdits.index(op, digit, rewriter))
              .toList());
    } else {
      return Outcome.NO_MATCH;
    }
    return Outcome.APPLIED;
  }

  private static Deque<Long> digitsOf(long linear, List<Long> sizes, int count) {
    Deque<Long> digits = new ArrayDeque<>();
    long rest = linear;
    for (int at = sizes.size() - 1; digits.size() < count - 1; at--) {
      digits.push(Math.floorMod(rest, sizes.get(at)));
      rest = Math.floorDiv(rest, sizes.get(at));
    }
    digits.push(rest);
    return digits;
  }
}
