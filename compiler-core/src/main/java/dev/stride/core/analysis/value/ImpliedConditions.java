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

/** Which conditions follow from another, or from the branch that leads to a block. */
public final class ImpliedConditions {
  private static final int DEEPEST = 3;

  /** A comparison with any constant on its right. */
  private record Test(ICmpPredicate condition, Value left, Value right) {
    static @Nullable Test of(Value value, boolean holds) {
      Operation op = Values.definedBy(value, CompareOp.ICMP);
      if (op == null) {
        return null;
      }
      ICmpPredicate condition = (ICmpPredicate) op.properties();
      Test test = new Test(holds ? condition : condition.inverse(), op.operand(0), op.operand(1));
      return test.left instanceof Constant ? test.swapped() : test;
    }

    Test swapped() {
      return new Test(condition.swapped(), right, left);
    }
  }

  private ImpliedConditions() {}

  /**
   * What a truth value is at the start of a block that one branch leads to; null if that does not
   * say.
   */
  public static @Nullable Boolean onEntry(Value condition, Block block) {
    BlockOperand edge = block.firstIncoming();
    if (edge == null || edge.next() != null) {
      return null;
    }
    Value known = BranchOpInterface.conditionOf(edge.terminator());
    return known == null ? null : implied(known, edge.index() == 0, condition);
  }

  /**
   * What {@code other} is if {@code known} has this value; null if it may be either. Both are of
   * type i1.
   */
  public static @Nullable Boolean implied(Value known, boolean holds, Value other) {
    return implied(known, holds, other, DEEPEST);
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
    Test fact = Test.of(known, holds);
    Test question = Test.of(other, true);
    if (fact == null || question == null) {
      return null;
    }
    boolean isSwapped = question.left == fact.right && question.right == fact.left;
    return implied(fact, isSwapped ? question.swapped() : question);
  }

  private static @Nullable Boolean implied(Test fact, Test question) {
    if (fact.left != question.left) {
      return null;
    } else if (fact.right.constantValue() instanceof IntegerAttribute first
        && question.right.constantValue() instanceof IntegerAttribute second) {
      return decide(
          landmarks(first, second)
              .filter(each -> fact.condition.holds(each, first))
              .map(each -> question.condition.holds(each, second)));
    } else if (fact.right != question.right) {
      return null;
    }
    // Two values are equal, or else in any of the four combinations of the signed and the unsigned
    // order.
    List<IntegerAttribute> samples =
        LongStream.of(-2, -1, 0, 1).mapToObj(n -> IntegerAttribute.of(IntegerType.I8, n)).toList();
    return decide(
        samples.stream()
            .flatMap(
                left ->
                    samples.stream()
                        .filter(right -> fact.condition.holds(left, right))
                        .map(right -> question.condition.holds(left, right))));
  }

  /** Between two neighbours among these, neither comparison changes. */
  private static Stream<IntegerAttribute> landmarks(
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
