package dev.stride.core.transform.postupdate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.pto.PtoDialect;
import dev.stride.core.dialect.pto.PtoType;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Copies a vector operation without effects into each later scope that uses it, since a scope has
 * no results. Its operands then have uses in those scopes, and are copied in their turn.
 */
final class Rematerializer {
  private Rematerializer() {}

  /** Takes the given uses from an operation, or ends the request if that is not possible. */
  static void run(Operation op, List<OpOperand> uses, PassContext context) {
    Map<Operation, List<OpOperand>> byScope = new LinkedHashMap<>();
    for (OpOperand use : uses) {
      Operation scope = PtoDialect.scopeAround(use.owner());
      if (!PostUpdateContext.isPure(op)) {
        throw cannotRepeat(op, use, context);
      } else if (scope == null) {
        throw refuse(op, use, "that is in no scope where it could be computed again", context);
      }
      byScope.computeIfAbsent(scope, key -> new ArrayList<>()).add(use);
    }
    context.applied(
        op, InferVPTOVecScope.COPIES, "this %s is computed anew in each scope that uses it", op);
    context.count(InferVPTOVecScope.COPIES, byScope.size());
    byScope.forEach((scope, inside) -> copyInto(scope, op, inside, context.rewriter()));
  }

  private static void copyInto(
      Operation scope, Operation op, List<OpOperand> uses, Rewriter rewriter) {
    Operation front = requireNonNull(scope.body().entry().front());
    Operation copy = OpBuilder.arith(rewriter).before(front).clone(op, op.operands());
    for (OpOperand use : uses) {
      Value result = copy.result(((OpResult) use.value()).resultNumber());
      rewriter.modify(use.owner(), () -> use.set(result));
    }
  }

  static InvalidInputException cannotRepeat(Operation op, OpOperand use, PassContext context) {
    return refuse(op, use, "it cannot be computed again there", context);
  }

  private static InvalidInputException refuse(
      Operation op, OpOperand use, String why, PassContext context) {
    String reason = "%s is needed by a %s outside its run of vector operations, and " + why;
    String code = PtoType.isVectorState(use.value().type()) ? "vector-escapes" : "scalar-escapes";
    context.declined(op, code, reason, use.value(), use.owner());
    String format = "this %s gets no 'pto.vecscope', which has no results: " + reason;
    return new InvalidInputException(
        ErrorCode.NO_VECSCOPE,
        op.position(),
        context.notation().format(format, op, use.value(), use.owner()));
  }
}
