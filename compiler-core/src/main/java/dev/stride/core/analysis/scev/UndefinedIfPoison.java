package dev.stride.core.analysis.scev;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.loop.ConditionalBranch;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.CallSite;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.ExitOp;
import dev.stride.core.dialect.llvm.instruction.SwitchOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.RegionFlow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Proves that the program has undefined behaviour if a value is poison, like LLVM's {@code
 * programUndefinedIfPoison}. Only then may an operation's flags be copied to its shared SCEV.
 */
record UndefinedIfPoison(ValueTable table) {
  /** The number of operations, or uses, that one query may inspect. */
  private static final int MAX_STEPS = 48;

  /** Returns true if poison in the value is undefined each time the SCEV takes a new value. */
  boolean wheneverDefined(SCEV expr, Value value) {
    SCEV latest = expr.lastDefined();
    if (latest.is(Kind.ADD_REC)) {
      return scanFrom(latest.loop().header().front(), value)
          || inEveryIteration(latest.loop(), value);
    }
    if (!latest.is(Kind.UNKNOWN) || !(latest.value() instanceof LocalValue local)) {
      return scanFrom(table.function.body().entry().front(), value);
    }
    Operation definition = local.definingOp();
    return scanFrom(
        definition == null ? local.parentBlock().front() : definition.nextNode(), value);
  }

  /** Searches the operations that are guaranteed to execute from {@code start} on. */
  private boolean scanFrom(@Nullable Operation start, Value value) {
    List<Value> poisoned = new ArrayList<>(List.of(value));
    Block definingBlock = ((LocalValue) value).parentBlock();
    boolean isDefined = start != null && start.block() == definingBlock;
    Operation op = start;
    for (int steps = 0;
        op != null && steps < MAX_STEPS;
        steps += op != null && op.hasTrait(Trait.DEBUG) ? 0 : 1) {
      table.ir.budget().tick();
      for (int index = 0; isDefined && index < op.numOperands(); index++) {
        if (poisoned.contains(op.operand(index)) && triggersUB(op, index, poisoned::add)) {
          return true;
        }
      }
      if (op.nextNode() != null) {
        op = mayStop(op) ? null : op.nextNode();
      } else {
        Block next = (op.numSuccessors() == 1 && !mayStop(op)) ? op.successor(0) : null;
        op = (next == null || (isDefined && next == definingBlock)) ? null : next.front();
        isDefined |= next == definingBlock;
      }
    }
    return false;
  }

  private static boolean mayStop(Operation op) {
    return !op.hasTrait(Trait.DEBUG)
        && (!op.regions().isEmpty() || (op.kind().effects(op) & Effect.DIVERGE) != 0);
  }

  /** Returns true if poison in the value is undefined before the loop takes its backedge. */
  boolean beforeBackedge(NestedLoop loop, Value value) {
    return reaches(value, block -> alwaysRuns(loop, block));
  }

  private boolean alwaysRuns(NestedLoop loop, Block block) {
    return loop.contains(table.nest.loopOf(block)) && loop.dominatesLatches(block);
  }

  private boolean inEveryIteration(NestedLoop loop, Value value) {
    return loop.shape() instanceof NestedLoop.Natural
        && loop.exiting().size() == 1
        && reaches(
            value, block -> alwaysRuns(loop, block) && dominates(block, loop.exiting().get(0)))
        && table.termination.hasNoAbnormalExits(loop);
  }

  private static boolean dominates(Block first, Block second) {
    return first.parent().cfg().dominators().dominates(first.index(), second.index());
  }

  /** Returns true if the value's poison is undefined behaviour in a block that passes a test. */
  private boolean reaches(Value value, Predicate<Block> test) {
    Deque<Value> pending = new ArrayDeque<>(List.of(value));
    int steps = 0;
    while (!pending.isEmpty()) {
      for (OpOperand use = pending.remove() instanceof LocalValue local ? local.firstUse() : null;
          use != null && steps++ < MAX_STEPS;
          use = use.nextUse()) {
        table.ir.budget().tick();
        if (triggersUB(use.owner(), use.operandNumber(), pending::add)
            && test.test(use.owner().block())) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns true if poison in an operand is undefined. Reports a result that it propagates to. */
  private boolean triggersUB(Operation op, int index, Consumer<Value> poisoned) {
    Formula formula =
        (op.numResults() == 1 && !(op.kind() instanceof CallOp)) ? Formula.of(op.result()) : null;
    if (formula instanceof Formula.Binary binary && binary.operator().isDivRem() && index == 1) {
      return true;
    } else if (formula != null
        && (index == 0 || !(formula instanceof Formula.Select))
        && !(formula instanceof Formula.MinMax)
        && table.isSCEVable(op.result())) {
      poisoned.accept(op.result());
    }
    return formula == null && mustNotBePoison(op, index);
  }

  private boolean mustNotBePoison(Operation op, int index) {
    if (Accesses.isLoadOrStore(op)) {
      return Accesses.address(op) == op.operand(index);
    } else if (op.kind() instanceof CallOp) {
      return index == 0
          || (index <= CallSite.of(op).argumentCount()
              && Calls.argumentHas(op, index - 1, AttributeKind.NOUNDEF));
    } else if (op.kind() == ExitOp.RETURN) {
      return FunctionHeader.of(table.function).signature().result().has(AttributeKind.NOUNDEF);
    }
    return index == 0
        && (op.kind() == SwitchOp.KIND
            || (op.nextNode() == null && ConditionalBranch.of(op.block()) != null)
            || RegionFlow.of(op) instanceof RegionFlow.Conditional);
  }
}
