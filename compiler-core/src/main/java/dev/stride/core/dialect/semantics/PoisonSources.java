package dev.stride.core.dialect.semantics;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MultiVectorType;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.KeywordConstant;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.interfaces.Formula;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Searches the definitions of values for an operation that can create poison, as LLVM's {@code
 * canCreatePoison} asks of one. A branch on poison is undefined behaviour, so a branch on such a
 * value must not be speculated. Function arguments and loaded values are not sources.
 */
public final class PoisonSources {
  /** A search that has seen more values than this gives up and reports a source. */
  private static final int MAX_VALUES = 256;

  private final Set<Value> seen = new HashSet<>();
  private final Deque<Value> pending = new ArrayDeque<>();

  private PoisonSources() {}

  /** Returns true if any of the values may depend on an operation that creates poison. */
  public static boolean mayReach(List<Value> values) {
    PoisonSources search = new PoisonSources();
    search.add(values);
    while (!search.pending.isEmpty()) {
      if (search.seen.size() > MAX_VALUES || search.visit(search.pending.pop())) {
        return true;
      }
    }
    return false;
  }

  private void add(List<Value> values) {
    values.stream().limit(MAX_VALUES + 1).filter(seen::add).forEach(pending::push);
  }

  /** Returns true if the value's own definition is a source, and queues what it depends on. */
  private boolean visit(Value value) {
    if (value.constantValue() != null || !(value instanceof LocalValue local)) {
      return value.constantValue() instanceof KeywordConstant constant
          && constant.keyword() != KeywordConstant.Keyword.ZEROINITIALIZER;
    }
    local.parentBlock().parent().context().budget().tick();
    Operation op = value.definingOp();
    if (op == null) {
      return visitArgument(local.parentBlock());
    } else if (!op.regions().isEmpty()) {
      return visitFlowOf(op);
    } else if (op.kind().effects(op) == Effect.NONE) {
      add(op.operands());
    }
    return isSource(op);
  }

  private boolean visitArgument(Block block) {
    int count = 0;
    for (BlockOperand edge = block.firstUse(); edge != null; edge = edge.nextUse()) {
      add(edge.owner().operands());
      if (++count > MAX_VALUES) {
        return true;
      }
    }
    Operation owner = block.parent().parentOp();
    return count == 0 && !owner.hasTrait(Trait.ISOLATED_FROM_ABOVE) && visitFlowOf(owner);
  }

  /** Queues what a region op's results and arguments come from. Gives up on several blocks. */
  private boolean visitFlowOf(Operation op) {
    add(op.operands());
    for (Region region : op.regions()) {
      Operation last = region.isEmpty() ? null : region.entry().back();
      if (region.numBlocks() > 1) {
        return true;
      } else if (last != null) {
        add(last.operands());
      }
    }
    return false;
  }

  /** Returns true for flags, intrinsics, long shifts, lanes of vectors and float-to-int casts. */
  private static boolean isSource(Operation op) {
    Formula formula = op.numResults() == 1 ? Formula.of(op.result()) : null;
    if (op.flags() != 0 || formula instanceof Formula.Application) {
      return true;
    } else if (formula instanceof Formula.Binary binary) {
      return binary.operator().isShift() && !isWithinWidth(binary.right(), op);
    } else if (leavesVector(op)) {
      return true;
    }
    return op.numOperands() == 1
        && op.operand(0).type().scalar() instanceof FloatType
        && op.result().type().scalar() instanceof IntegerType integer
        && integer.width() > 1;
  }

  /** Lanes become poison in many ways, such as by a position that is out of bounds. */
  private static boolean leavesVector(Operation op) {
    return op.numOperands() > 0 && isVector(op.operand(0).type()) && !isVector(op.result(0).type());
  }

  private static boolean isVector(Type type) {
    return type instanceof VectorType || type instanceof MultiVectorType;
  }

  private static boolean isWithinWidth(Value amount, Operation shift) {
    return Values.splatValue(amount) instanceof IntegerAttribute number
        && number.fitsInLong()
        && number.value() >= 0
        && number.value() < IndexType.sized(number.type(), shift).width();
  }
}
