package dev.stride.core.analysis.algebra;

import static java.math.BigInteger.ONE;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.ir.Value;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Interval;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes the expressions of one function in canonical form, and answers questions about them. */
public final class SCEVFactory {
  /** No value is described by a larger or a deeper expression, so code may recurse over one. */
  public static final int MOST_NODES = 4096;

  public static final int MOST_DEPTH = 32;

  /** How deep folds may call each other, and how many one request for a node may lead to. */
  private static final int DEEPEST_FOLD = 32;

  private static final int MOST_FOLDS = 4096;

  final Budget budget;
  final SCEVInterner nodes;
  private final SCEVRanges ranges = new SCEVRanges(this);
  private final NoWrapFlags wraps = new NoWrapFlags(this);
  private final Map<NestedLoop, LoopProperties> iterations = new HashMap<>();
  private int foldDepth;
  private int folds;

  public SCEVFactory(Budget budget) {
    this.budget = budget;
    this.nodes = new SCEVInterner(budget);
  }

  public Budget budget() {
    return budget;
  }

  /** Accounts for a table that lasts as long as the expressions do. */
  public void charge(long bytes) {
    nodes.charge(bytes);
  }

  /** What the expressions and their tables have been charged to the budget as. */
  public long bytes() {
    return nodes.bytes();
  }

  /** That of the operands of sums and products. */
  public static Comparator<SCEV> operandOrder() {
    return ComplexityOrder.INSTANCE;
  }

  public static boolean isWithinLimits(SCEV expression) {
    return expression.size() <= MOST_NODES && expression.depth() <= MOST_DEPTH;
  }

  /** At a limit the node is built as it is asked for. */
  private SCEV fold(Supplier<SCEV> folded, Supplier<SCEV> plain) {
    budget.tick();
    folds = foldDepth == 0 ? 0 : folds + 1;
    if (foldDepth >= DEEPEST_FOLD || folds > MOST_FOLDS) {
      return plain.get();
    }
    foldDepth++;
    SCEV result = folded.get();
    foldDepth--;
    return result;
  }

  private SCEV fold(Kind kind, List<SCEV> operands, Supplier<SCEV> folded) {
    if (operands.size() == 1) {
      return operands.get(0);
    }
    Supplier<SCEV> plain = () -> nodes.of(kind, operands);
    for (SCEV operand : operands) {
      if (operand.size() > MOST_NODES) {
        return plain.get();
      }
    }
    return fold(folded, plain);
  }

  /** The low bits of a number. */
  public SCEV constant(int width, BigInteger number) {
    return nodes.of(Kind.CONSTANT, width, List.of(), IntegerOperator.signed(number, width));
  }

  public SCEV constant(int width, long number) {
    return constant(width, BigInteger.valueOf(number));
  }

  public SCEV vectorScale(int width) {
    return nodes.of(Kind.VECTOR_SCALE, width, List.of(), null);
  }

  /** A new node, which the caller keeps as the only one for the value. */
  public SCEV unknown(Value value, int width, int position, int loopDepth) {
    return nodes.unknown(new SCEV.Leaf(value, position, loopDepth), width);
  }

  /** At most one addend may be a pointer. */
  public SCEV sum(List<SCEV> addends) {
    return fold(Kind.SUM, addends, () -> new AddFolder(this, addends).fold());
  }

  public SCEV sum(SCEV first, SCEV second) {
    if (first.isConstant() && second.isConstant()) {
      return constant(first.width(), first.number().add(second.number()));
    } else if (first.isConstant(0) || second.isConstant(0)) {
      return first.isConstant() ? second : first;
    }
    return sum(List.of(first, second));
  }

  public SCEV plus(SCEV expression, long number) {
    return number == 0 ? expression : sum(constant(expression.width(), number), expression);
  }

  public SCEV product(List<SCEV> factors) {
    return fold(Kind.PRODUCT, factors, () -> new MulFolder(this).fold(factors));
  }

  public SCEV product(SCEV first, SCEV second) {
    if (first.isConstant() && second.isConstant()) {
      return constant(first.width(), first.number().multiply(second.number()));
    } else if (first.isConstant(1) || second.isConstant(1)) {
      return first.isConstant() ? second : first;
    }
    return product(List.of(first, second));
  }

  public SCEV times(SCEV expression, BigInteger factor) {
    return factor.equals(ONE)
        ? expression
        : product(constant(expression.width(), factor), expression);
  }

  public SCEV negation(SCEV expression) {
    return times(expression, ONE.negate());
  }

  public SCEV complement(SCEV expression) {
    return plus(negation(expression), -1);
  }

  /** If the right is a pointer, the left must have the same base. */
  public SCEV difference(SCEV left, SCEV right) {
    if (left == right) {
      return constant(left.width(), 0);
    }
    return right.isPointer() ? difference(offset(left), offset(right)) : sum(left, negation(right));
  }

  /** What a pointer adds to its base. */
  public SCEV offset(SCEV pointer) {
    return new TruncateFolder(this).replaceBase(pointer, base -> constant(base.width(), 0), false);
  }

  /** A pointer as an integer of the width of its offsets. An integer stays as it is. */
  public SCEV address(SCEV pointer) {
    return pointer.isPointer() ? new TruncateFolder(this).address(pointer) : pointer;
  }

  public SCEV quotient(SCEV dividend, SCEV divisor) {
    return fold(
        Kind.QUOTIENT,
        List.of(dividend, divisor),
        () -> new UDivFolder(this).fold(dividend, divisor));
  }

  public SCEV remainder(SCEV dividend, SCEV divisor) {
    return new UDivFolder(this).remainder(dividend, divisor);
  }

  /** Rounds up, in a way that cannot overflow. */
  public SCEV ceilingQuotient(SCEV dividend, SCEV divisor) {
    SCEV first = extreme(Kind.UNSIGNED_MINIMUM, dividend, constant(dividend.width(), 1));
    return divisor.isConstant(1)
        ? dividend
        : sum(first, quotient(difference(dividend, first), divisor));
  }

  /** Truncates an integer, or extends it. */
  public SCEV resize(SCEV operand, int width, boolean signed) {
    if (width == operand.width()) {
      return operand;
    }
    Kind extension = signed ? Kind.SIGN_EXTEND : Kind.ZERO_EXTEND;
    Kind kind = width < operand.width() ? Kind.TRUNCATE : extension;
    return fold(
        () ->
            kind == Kind.TRUNCATE
                ? new TruncateFolder(this).truncate(operand, width)
                : new ExtendFolder(this, width, signed).fold(operand),
        () -> nodes.of(kind, width, List.of(operand), null));
  }

  /** Of any kind of minimum or maximum. */
  public SCEV extreme(Kind kind, List<SCEV> operands) {
    return fold(kind, operands, () -> new MinMaxFolder(this, kind).fold(operands));
  }

  public SCEV extreme(Kind kind, SCEV left, SCEV right) {
    return extreme(kind, List.of(left, right));
  }

  /** {@code value} where a condition is true, or if {@code negated} false; otherwise 0. */
  public SCEV choice(SCEV condition, boolean negated, SCEV value) {
    return new SelectFolder(this).of(condition, negated, value);
  }

  /** All operands must precede the loop, but the last may be a recurrence of it. */
  public SCEV recurrence(NestedLoop loop, List<SCEV> operands) {
    List<SCEV> flat = new ArrayList<>(operands);
    SCEV last = flat.get(flat.size() - 1);
    if (last.is(Kind.ADD_REC) && last.loop() == loop) {
      flat.remove(flat.size() - 1);
      flat.addAll(last.operands());
    }
    while (flat.size() > 1 && flat.get(flat.size() - 1).isConstant(0)) {
      flat.remove(flat.size() - 1);
    }
    return flat.size() == 1 ? flat.get(0) : nodes.of(Kind.ADD_REC, last.width(), flat, loop);
  }

  /** An affine recurrence, with the {@link NoWrapFlags} flags that the caller has proved. */
  public SCEV recurrence(NestedLoop loop, SCEV start, SCEV step, int flags) {
    SCEV result = recurrence(loop, List.of(start, step));
    if (result.isAffineIn(loop)) {
      wraps.declare(result, flags);
    }
    return result;
  }

  /** The same kind of node on other operands, folded again and with no flag taken over. */
  public SCEV rebuild(SCEV model, UnaryOperator<SCEV> change) {
    List<SCEV> operands = Lists.map(model.operands(), change);
    if (operands.equals(model.operands())) {
      return model;
    }
    SCEV first = operands.get(0);
    return switch (model.kind()) {
      case TRUNCATE, ZERO_EXTEND, SIGN_EXTEND ->
          resize(first, model.width(), model.kind().isSigned());
      case SUM -> sum(operands);
      case PRODUCT -> product(operands);
      case QUOTIENT -> quotient(first, operands.get(1));
      case ADD_REC -> recurrence(model.loop(), operands);
      case ADDRESS -> address(first);
      case CHOICE -> choice(first, model.isNegated(), operands.get(1));
      case FROZEN -> new PoisonAnalysis(this, List.of()).freeze(first);
      default -> extreme(model.kind(), operands);
    };
  }

  public SCEVRanges ranges() {
    return ranges;
  }

  public NoWrapFlags wraps() {
    return wraps;
  }

  /** The least and the greatest value in the signed or the unsigned order. */
  public Interval hull(SCEV expression, boolean signed) {
    return ranges.of(expression).hull(signed);
  }

  public boolean isNonNegative(SCEV expression) {
    return hull(expression, true).isNonNegative();
  }

  /** Null until it has been set. */
  public @Nullable LoopProperties iterations(NestedLoop loop) {
    return iterations.get(loop);
  }

  public void setIterations(NestedLoop loop, LoopProperties known) {
    iterations.put(loop, known);
  }
}
