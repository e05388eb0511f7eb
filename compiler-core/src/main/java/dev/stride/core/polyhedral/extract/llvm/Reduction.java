package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.CompareOp;
import dev.stride.core.dialect.llvm.instruction.SelectOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.polyhedral.model.RecurKind;
import dev.stride.core.support.Lists;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A statement's update of a slot or an element by one associative and commutative operator, as in
 * {@code if (x > 0) count += 2}. Two such updates give the same result in either order. Floats
 * count only where their operations have {@code reassoc}.
 *
 * @param operations the integer updates, which must lose their flags because other partial results
 *     may wrap
 */
public record Reduction(RecurKind kind, Set<Operation> operations) {
  /** Returns null unless such an update is all that the body does with the chosen slots. */
  static @Nullable Reduction ofSlots(
      StmtBody body, ScalarFlow.SlotUses uses, Predicate<ScalarSlot> isOurs, ScalarFlow flow) {
    List<ScalarSlot> reads = uses.reads().stream().filter(isOurs).toList();
    if (reads.size() != 1 || uses.writes().keySet().stream().noneMatch(isOurs)) {
      return null;
    }
    Set<Value> partials = new HashSet<>(Set.of(reads.get(0).value()));
    Reduction update = follow(body, partials, flow::isCopied);
    return staysIn(isOurs, uses, partials) ? update : null;
  }

  /** Returns null unless such an update is all that leads from a load to a store of its element. */
  static @Nullable Reduction ofElement(
      StmtBody body, Operation load, Operation store, ScalarFlow flow) {
    Set<Value> partials = new HashSet<>(Set.of(load.result()));
    Reduction update = follow(body, partials, op -> op != store && flow.isCopied(op));
    return (partials.contains(Accesses.value(store))
            && staysIn(slot -> false, flow.usesOf(body), partials))
        ? update
        : null;
  }

  private static boolean staysIn(
      Predicate<ScalarSlot> isOurs, ScalarFlow.SlotUses uses, Set<Value> partials) {
    return uses.writes().keySet().stream()
        .allMatch(
            slot ->
                uses.valuesFor(slot).stream()
                    .allMatch(value -> partials.contains(value) == isOurs.test(slot)));
  }

  /** Follows the partial results through a body, and adds all values derived from them. */
  private static @Nullable Reduction follow(
      StmtBody body, Set<Value> partials, Predicate<Operation> counts) {
    Set<RecurKind> kinds = EnumSet.noneOf(RecurKind.class);
    Set<Operation> operations = new HashSet<>();
    for (Block block : body.blocks()) {
      for (Operation op = block == body.entry() ? Phis.firstNonPhi(block) : block.front();
          op != null;
          op = op.nextNode()) {
        List<Boolean> inputs = Lists.map(op.operands(), partials::contains);
        if (!counts.test(op) || !inputs.contains(true) || isTestOfMinMax(op, partials)) {
          continue;
        }
        RecurKind kind = op.numResults() == 1 ? kindOf(op, partials) : null;
        if (kind != null) {
          kinds.add(kind);
        } else if (!choosesOne(op, inputs)) {
          return null;
        }
        if (kind != null && op.result().type() instanceof IntegerType) {
          operations.add(op);
        }
        partials.add(op.result());
      }
    }
    return kinds.size() == 1 ? new Reduction(kinds.iterator().next(), operations) : null;
  }

  private static @Nullable RecurKind kindOf(Operation op, Set<Value> partials) {
    Formula formula = op.result().type() instanceof IntegerType ? Formula.of(op.result()) : null;
    if (formula instanceof Formula.Binary binary) {
      boolean isSecond = partials.contains(binary.right());
      return (isSecond
              && (partials.contains(binary.left()) || binary.operator() == IntegerOperator.SUB))
          ? null
          : kindOf(binary.operator());
    } else if (formula instanceof Formula.Select select) {
      return partials.contains(select.whenTrue()) == partials.contains(select.whenFalse())
          ? null
          : minMaxOf(select);
    }
    return (op.hasFlag(Flags.REASSOC)
            && op.operands().stream().filter(partials::contains).count() == 1)
        ? floatKindOf(op, partials)
        : null;
  }

  private static @Nullable RecurKind kindOf(IntegerOperator operator) {
    return switch (operator) {
      case ADD, SUB -> RecurKind.ADD;
      case MUL, AND, OR, XOR, SMAX, SMIN, UMAX, UMIN -> RecurKind.valueOf(operator.name());
      default -> null;
    };
  }

  private static @Nullable RecurKind floatKindOf(Operation op, Set<Value> partials) {
    Intrinsic intrinsic = Calls.intrinsic(op);
    boolean adds =
        op.kind() == BinaryOp.FADD
            || (op.kind() == BinaryOp.FSUB && partials.contains(op.operand(0)))
            || (intrinsic != null
                && intrinsic.is("fmuladd")
                && partials.contains(Calls.argument(op, 2)));
    return adds ? RecurKind.FADD : op.kind() == BinaryOp.FMUL ? RecurKind.FMUL : null;
  }

  /** Recognises {@code a > b ? a : b} and its like. */
  private static @Nullable RecurKind minMaxOf(Formula.Select select) {
    List<Value> arms = List.of(select.whenTrue(), select.whenFalse());
    if (!(Formula.of(select.condition()) instanceof Formula.Comparison test)
        || test.predicate().isEquality()
        || arms.get(0) == arms.get(1)
        || !test.inputs().containsAll(arms)) {
      return null;
    }
    boolean isMax = test.predicate().holds(1) == (select.whenTrue() == test.left());
    return test.predicate().isSigned()
        ? (isMax ? RecurKind.SMAX : RecurKind.SMIN)
        : (isMax ? RecurKind.UMAX : RecurKind.UMIN);
  }

  private static boolean isTestOfMinMax(Operation op, Set<Value> partials) {
    Operation user =
        (op.kind() == CompareOp.ICMP && op.result().hasOneUse())
            ? op.result().uses().get(0).owner()
            : null;
    return user != null
        && user.kind() == SelectOp.KIND
        && user.block() == op.block()
        && user.operand(0) == op.result()
        && kindOf(user, partials) != null;
  }

  private static boolean choosesOne(Operation op, List<Boolean> inputs) {
    return op.hasTrait(Trait.PHI)
        ? !inputs.contains(false)
        : (op.kind() == SelectOp.KIND && inputs.equals(List.of(false, true, true)));
  }
}
