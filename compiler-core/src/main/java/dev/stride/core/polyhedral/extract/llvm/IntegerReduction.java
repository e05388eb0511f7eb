package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.SelectOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.IntegerOperator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A statement's update of an integer slot by one associative and commutative operator, as in {@code
 * if (x > 0) count += 2}. Two such updates give the same result in either order.
 *
 * @param operations the updates, which must lose their flags because other partial results may wrap
 */
public record IntegerReduction(IntegerOperator operator, Set<Operation> operations) {
  private static final Set<IntegerOperator> OPERATORS =
      Set.of(
          IntegerOperator.ADD,
          IntegerOperator.MUL,
          IntegerOperator.AND,
          IntegerOperator.OR,
          IntegerOperator.XOR);

  /** Returns null unless such an update is all that the body does with the chosen slots. */
  public static @Nullable IntegerReduction of(
      StmtBody body, ScalarFlow.SlotUses uses, Predicate<ScalarSlot> isOurs, ScalarFlow flow) {
    List<ScalarSlot> reads = uses.reads().stream().filter(isOurs).toList();
    if (reads.size() != 1
        || !(reads.get(0).value().type() instanceof IntegerType)
        || uses.writes().keySet().stream().noneMatch(isOurs)) {
      return null;
    }
    Set<Value> partials = new HashSet<>(Set.of(reads.get(0).value()));
    IntegerReduction update = follow(body, partials, flow);
    boolean staysInSlot =
        uses.writes().keySet().stream()
            .allMatch(
                slot ->
                    uses.valuesFor(slot).stream()
                        .allMatch(value -> partials.contains(value) == isOurs.test(slot)));
    return staysInSlot ? update : null;
  }

  /** Follows the partial results through a body, and adds all values derived from them. */
  private static @Nullable IntegerReduction follow(
      StmtBody body, Set<Value> partials, ScalarFlow flow) {
    Set<IntegerOperator> operators = new HashSet<>();
    Set<Operation> operations = new HashSet<>();
    for (Block block : body.blocks()) {
      for (Operation op = block == body.entry() ? Phis.firstNonPhi(block) : block.front();
          op != null;
          op = op.nextNode()) {
        List<Boolean> inputs = op.operands().stream().map(partials::contains).toList();
        if (!flow.isCopied(op) || !inputs.contains(true)) {
          continue;
        }
        IntegerOperator operator = operatorOf(op, inputs);
        if (operator != null) {
          operators.add(operator);
          operations.add(op);
        } else if (!choosesOne(op, inputs)) {
          return null;
        }
        partials.add(op.result());
      }
    }
    return operators.size() == 1
        ? new IntegerReduction(operators.iterator().next(), operations)
        : null;
  }

  private static @Nullable IntegerOperator operatorOf(Operation op, List<Boolean> inputs) {
    if (!(op.kind() instanceof BinaryOp
        && Formula.of(op.result()) instanceof Formula.Binary binary)) {
      return null;
    } else if (binary.operator() == IntegerOperator.SUB) {
      return inputs.get(1) ? null : IntegerOperator.ADD;
    }
    return (OPERATORS.contains(binary.operator()) && inputs.contains(false))
        ? binary.operator()
        : null;
  }

  private static boolean choosesOne(Operation op, List<Boolean> inputs) {
    return op.hasTrait(Trait.PHI)
        ? !inputs.contains(false)
        : (op.kind() == SelectOp.KIND && inputs.equals(List.of(false, true, true)));
  }
}
