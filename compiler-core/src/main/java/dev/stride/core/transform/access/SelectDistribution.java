package dev.stride.core.transform.access;

import dev.stride.core.analysis.cfg.DominanceOrder;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.support.Lists;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Distributes a select over the sums on both its sides. What varies is often the same on both, and
 * then only invariants are selected, which can be symbols.
 *
 * <pre>
 * before: select %c, (%i * 6 + 5), (%i * 9 + 8)
 * after:  %i * (select %c, 6, 9) + (select %c, 5, 8)
 * </pre>
 */
final class SelectDistribution {
  static final String DISTRIBUTED = "select-distributed";

  private final PassContext context;
  private final Deque<Operation> pending;

  private SelectDistribution(List<Operation> selects, PassContext context) {
    this.context = context;
    this.pending = new ArrayDeque<>(selects);
  }

  static void run(Operation function, PassContext context) {
    DominanceOrder selects =
        new DominanceOrder(
            function,
            op -> op.hasTrait(Trait.SELECT) && op.result().type() instanceof IntegralType);
    SelectDistribution distribution = new SelectDistribution(selects.regular, context);
    while (!distribution.pending.isEmpty()) {
      distribution.distribute(distribution.pending.pop());
    }
  }

  /** Each side must have no other use, so that the code does not grow. */
  private void distribute(Operation select) {
    if (!(select.operand(1) instanceof OpResult first
        && first.hasOneUse()
        && select.operand(2) instanceof OpResult second
        && second.hasOneUse()
        && first.owner().kind() == second.owner().kind())) {
      return;
    }
    List<Value> left = first.owner().operands();
    List<Value> right = second.owner().operands();
    if (first.owner().hasTrait(Trait.COMMUTATIVE)
        && (left.get(0) == right.get(1) || left.get(1) == right.get(0))) {
      Collections.reverse(right);
    }
    if (!isDistributive(Formula.of(first), left, right)) {
      return;
    }
    context.countApplied(
        select, DISTRIBUTED, "this %s now chooses the operands of one %s", select, first.owner());
    OpBuilder builder = OpBuilder.arith(context.rewriter()).before(select);
    List<Value> chosen =
        Lists.tabulate(left.size(), at -> choose(select, left.get(at), right.get(at), builder));
    Operation merged =
        builder
            .clone(first.owner(), chosen)
            .setFlags(first.owner().flags() & second.owner().flags());
    context.rewriter().replaceOp(select, merged.result());
    context.rewriter().erase(first.owner());
    context.rewriter().erase(second.owner());
  }

  private static boolean isDistributive(
      @Nullable Formula formula, List<Value> left, List<Value> right) {
    if (formula instanceof Formula.Binary binary) {
      return switch (binary.operator()) {
        case ADD, SUB -> true;
        case MUL -> isSame(left.get(0), right.get(0)) || isSame(left.get(1), right.get(1));
        default -> false;
      };
    }
    return formula instanceof Formula.Resize
        && left.get(0).type() instanceof IntegerType
        && Type.same(left.get(0).type(), right.get(0).type());
  }

  private static boolean isSame(Value first, Value second) {
    return first == second
        || (first.constantValue() instanceof IntegerAttribute number
            && number.equals(second.constantValue()));
  }

  private Value choose(Operation select, Value whenTrue, Value whenFalse, OpBuilder builder) {
    if (isSame(whenTrue, whenFalse)) {
      return whenTrue;
    }
    Operation choice =
        select
            .cloneEmpty(builder.ir)
            .setOperands(select.operand(0), whenTrue, whenFalse)
            .addResult(builder.ir, whenTrue.type());
    pending.push(builder.insert(choice));
    return choice.result();
  }
}
