package dev.stride.core.rewrite;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Helpers that several MLIR patterns use to edit operations with regions. */
public final class RegionEdits {
  private RegionEdits() {}

  /** Creates an {@code arith} constant just before an operation. */
  public static Value constant(Operation before, TypedAttribute value, Rewriter rewriter) {
    return OpBuilder.arith(rewriter).before(before).constant(value);
  }

  public static Value index(Operation before, long value, Rewriter rewriter) {
    return constant(before, IntegerAttribute.of(IndexType.INDEX, value), rewriter);
  }

  /** Replaces an operation by the single block of a region, or erases it if that is empty. */
  public static Outcome inline(
      Operation op, Region region, List<Value> arguments, Rewriter rewriter) {
    rewriter.replaceOp(
        op,
        region.isEmpty() ? List.of() : rewriter.inlineBlockBefore(op, region.entry(), arguments));
    return Outcome.APPLIED;
  }

  public static <T> List<T> without(List<T> items, BitSet dropped) {
    return IntStream.range(0, items.size())
        .filter(index -> !dropped.get(index))
        .mapToObj(items::get)
        .toList();
  }

  public static BitSet where(int count, IntPredicate test) {
    BitSet indices = new BitSet();
    IntStream.range(0, count).filter(test).forEach(indices::set);
    return indices;
  }

  /** Returns the indices, each increased by {@code distance}. */
  public static BitSet shifted(BitSet indices, int distance) {
    return where(
        indices.length() + distance, index -> index >= distance && indices.get(index - distance));
  }

  public static void dropOperands(Operation op, BitSet dropped, Rewriter rewriter) {
    rewriter.modify(op, () -> op.setOperands(without(op.operands(), dropped)));
  }

  /** Inserts a copy of {@code op} with other result types, and moves the regions into it. */
  public static Operation retype(Operation op, List<Type> types, Rewriter rewriter) {
    Operation copy = op.cloneEmpty(rewriter.context()).setOperands(op.operands());
    types.forEach(type -> copy.addResult(rewriter.context(), type));
    op.regions().forEach(region -> copy.addRegion(rewriter.context()).takeBody(region));
    rewriter.insertBefore(op, copy);
    return copy;
  }

  /** Replaces an operation by a copy without some results, which must be unused. */
  public static Operation dropResults(Operation op, BitSet dropped, Rewriter rewriter) {
    List<Value> kept = without(op.results(), dropped);
    Operation copy = retype(op, Values.types(kept), rewriter);
    for (int index = 0; index < kept.size(); index++) {
      rewriter.replaceAllUses(kept.get(index), copy.result(index));
    }
    rewriter.erase(op);
    return copy;
  }

  /** Returns true if the region's single block holds nothing but its terminator. */
  public static boolean onlyYields(Region region) {
    return region.entry().front() == region.entry().back();
  }

  /** Replaces a multiply used value inside a region, and returns true if it was used there. */
  public static boolean replaceInside(
      Region region, Value value, Supplier<Value> replacement, Rewriter rewriter) {
    List<Operation> users = new ArrayList<>();
    if (value instanceof LocalValue local && !local.hasOneUse()) {
      region.walk(
          op -> {
            if (op.operands().contains(value)) {
              users.add(op);
            }
          });
    }
    if (users.isEmpty()) {
      return false;
    }
    Value other = replacement.get();
    users.forEach(user -> replaceOperands(user, value, other, rewriter));
    return true;
  }

  public static void replaceOperands(Operation user, Value from, Value to, Rewriter rewriter) {
    List<Value> operands = user.operands().stream().map(each -> each == from ? to : each).toList();
    rewriter.modify(user, () -> user.setOperands(operands));
  }
}
