package dev.stride.core.analysis.value;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.CompareOp;
import dev.stride.core.dialect.llvm.instruction.SelectOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.BranchOpInterface;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether one condition implies another, like LLVM's {@code isImpliedCondition}. */
public final class ImpliedConditions {
  private static final int MAX_DEPTH = 3;

  /** An integer comparison, with any constant on its right. */
  private record ICmp(ICmpPredicate predicate, Value left, Value right) {
    static @Nullable ICmp of(Value value, boolean holds) {
      Operation op = Values.definedBy(value, CompareOp.ICMP);
      if (op == null) {
        return null;
      }
      ICmpPredicate predicate = (ICmpPredicate) op.properties();
      ICmp compare =
          new ICmp(holds ? predicate : predicate.inverse(), op.operand(0), op.operand(1));
      return compare.left instanceof Constant ? compare.swapped() : compare;
    }

    ICmp swapped() {
      return new ICmp(predicate.swapped(), right, left);
    }
  }

  private ImpliedConditions() {}

  /** Returns a condition's value if the only branch into a block implies it, or else null. */
  public static @Nullable Boolean onEntry(Value condition, Block block) {
    BlockOperand edge = block.firstUse();
    if (edge == null || edge.nextUse() != null) {
      return null;
    }
    Value known = BranchOpInterface.conditionOf(edge.owner());
    return known == null ? null : implied(known, edge.operandNumber() == 0, condition);
  }

  /** Returns the value of the i1 {@code other} if that of {@code known} implies it, or null. */
  public static @Nullable Boolean implied(Value known, boolean holds, Value other) {
    return implied(known, holds, other, MAX_DEPTH);
  }

  private static @Nullable Boolean implied(Value known, boolean holds, Value other, int depth) {
    Operation op = known.definingOp();
    if (known == other || op == null || depth == 0) {
      return known == other ? holds : null;
    } else if (op.kind() == BinaryOp.XOR && Values.is(op.operand(1), 1)) {
      return implied(op.operand(0), !holds, other, depth - 1);
    }
    boolean isSelect =
        op.kind() == SelectOp.KIND && Values.is(op.operand(holds ? 2 : 1), holds ? 0 : 1);
    if (isSelect || op.kind() == (holds ? BinaryOp.AND : BinaryOp.OR)) {
      Boolean byFirst = implied(op.operand(0), holds, other, depth - 1);
      return byFirst != null
          ? byFirst
          : implied(op.operand(isSelect && !holds ? 2 : 1), holds, other, depth - 1);
    }
    ICmp fact = ICmp.of(known, holds);
    ICmp query = ICmp.of(other, true);
    if (fact == null || query == null) {
      return null;
    }
    boolean isSwapped = query.left == fact.right && query.right == fact.left;
    return implied(fact, isSwapped ? query.swapped() : query);
  }

  private static @Nullable Boolean implied(ICmp fact, ICmp query) {
    if (fact.left != query.left) {
      return null;
    } else if (fact.right.constantValue() instanceof IntegerAttribute first
        && query.right.constantValue() instanceof IntegerAttribute second) {
      return decide(
          boundaries(first, second)
              .filter(each -> fact.predicate.holds(each, first))
              .map(each -> query.predicate.holds(each, second)));
    } else if (fact.right != query.right) {
      return null;
    }
    // These samples cover equality and all four combinations of signed and unsigned order.
    List<IntegerAttribute> samples =
        LongStream.of(-2, -1, 0, 1).mapToObj(n -> IntegerAttribute.of(IntegerType.I8, n)).toList();
    return decide(
        samples.stream()
            .flatMap(
                left ->
                    samples.stream()
                        .filter(right -> fact.predicate.holds(left, right))
                        .map(right -> query.predicate.holds(left, right))));
  }

  /** Returns the values around each point at which either comparison may change its result. */
  private static Stream<IntegerAttribute> boundaries(
      IntegerAttribute first, IntegerAttribute second) {
    return Stream.of(
            first.signedValue(),
            second.signedValue(),
            BigInteger.ZERO,
            BigInteger.ONE.shiftLeft(first.type().width() - 1))
        .flatMap(each -> Stream.of(each.subtract(BigInteger.ONE), each, each.add(BigInteger.ONE)))
        .map(each -> IntegerAttribute.of(first.type(), each));
  }

  private static @Nullable Boolean decide(Stream<Boolean> outcomes) {
    List<Boolean> distinct = outcomes.distinct().toList();
    return distinct.size() == 1 ? distinct.get(0) : null;
  }
}
