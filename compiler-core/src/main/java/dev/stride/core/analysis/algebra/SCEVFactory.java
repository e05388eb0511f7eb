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

/**
 * Builds the canonical SCEVs of one function. It is the half of {@code llvm::ScalarEvolution} that
 * holds {@code getAddExpr}, {@code getMulExpr} and the range queries, and reads no IR.
 */
public final class SCEVFactory {
  /** The limits on the SCEV of any value, which make it safe to recurse over one. */
  public static final int MAX_NODES = 4096;

  public static final int MAX_DEPTH = 32;

  /** The limits on the nesting of folds, and on the folds that one outermost call may cause. */
  private static final int MAX_FOLD_DEPTH = 32;

  private static final int MAX_FOLDS = 4096;

  final Budget budget;
  final SCEVInterner interner;
  private final SCEVRanges ranges = new SCEVRanges(this);
  private final NoWrapFlags noWrap = new NoWrapFlags(this);
  private final Map<NestedLoop, LoopProperties> loops = new HashMap<>();
  private int foldDepth;
  private int folds;

  public SCEVFactory(Budget budget) {
    this.budget = budget;
    this.interner = new SCEVInterner(budget);
  }

  public Budget budget() {
    return budget;
  }

  /** Charges the budget for a table that lives as long as the expressions. */
  public void charge(long bytes) {
    interner.charge(bytes);
  }

  /** Returns the memory charged to the budget for the expressions and their tables. */
  public long bytes() {
    return interner.bytes();
  }

  /** Returns the order of the operands of commutative expressions. */
  public static Comparator<SCEV> complexityOrder() {
    return ComplexityOrder.INSTANCE;
  }

  public static boolean isWithinLimits(SCEV expr) {
    return expr.size() <= MAX_NODES && expr.depth() <= MAX_DEPTH;
  }

  /** Runs a fold, or builds the unfolded node once a limit on folding is reached. */
  private SCEV fold(Supplier<SCEV> folded, Supplier<SCEV> unfolded) {
    budget.tick();
    folds = foldDepth == 0 ? 0 : folds + 1;
    if (foldDepth >= MAX_FOLD_DEPTH || folds > MAX_FOLDS) {
      return unfolded.get();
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
    Supplier<SCEV> unfolded = () -> interner.of(kind, operands);
    for (SCEV operand : operands) {
      if (operand.size() > MAX_NODES) {
        return unfolded.get();
      }
    }
    return fold(folded, unfolded);
  }

  /** Returns the constant with the low {@code width} bits of a number. */
  public SCEV constant(int width, BigInteger number) {
    return interner.of(Kind.CONSTANT, width, List.of(), IntegerOperator.signed(number, width));
  }

  public SCEV constant(int width, long number) {
    return constant(width, BigInteger.valueOf(number));
  }

  public SCEV vscale(int width) {
    return interner.of(Kind.VSCALE, width, List.of(), null);
  }

  /** Creates an unknown. It is not interned, so the caller must keep one for each value. */
  public SCEV unknown(Value value, int width, int position, int loopDepth) {
    return interner.unknown(new SCEV.Leaf(value, position, loopDepth), width);
  }

  /** Returns a sum, like {@code getAddExpr}. At most one addend may be a pointer. */
  public SCEV addExpr(List<SCEV> addends) {
    return fold(Kind.ADD, addends, () -> new AddFolder(this, addends).fold());
  }

  public SCEV addExpr(SCEV first, SCEV second) {
    if (first.isConstant() && second.isConstant()) {
      return constant(first.width(), first.number().add(second.number()));
    } else if (first.isConstant(0) || second.isConstant(0)) {
      return first.isConstant() ? second : first;
    }
    return addExpr(List.of(first, second));
  }

  public SCEV plus(SCEV expr, long number) {
    return number == 0 ? expr : addExpr(constant(expr.width(), number), expr);
  }

  /** Returns a product, like {@code getMulExpr}. */
  public SCEV mulExpr(List<SCEV> factors) {
    return fold(Kind.MUL, factors, () -> new MulFolder(this).fold(factors));
  }

  public SCEV mulExpr(SCEV first, SCEV second) {
    if (first.isConstant() && second.isConstant()) {
      return constant(first.width(), first.number().multiply(second.number()));
    } else if (first.isConstant(1) || second.isConstant(1)) {
      return first.isConstant() ? second : first;
    }
    return mulExpr(List.of(first, second));
  }

  public SCEV times(SCEV expr, BigInteger factor) {
    return factor.equals(ONE) ? expr : mulExpr(constant(expr.width(), factor), expr);
  }

  public SCEV negative(SCEV expr) {
    return times(expr, ONE.negate());
  }

  public SCEV not(SCEV expr) {
    return plus(negative(expr), -1);
  }

  /** Subtracts, like {@code getMinusSCEV}. A pointer on the right must share the left's base. */
  public SCEV minus(SCEV left, SCEV right) {
    if (left == right) {
      return constant(left.width(), 0);
    }
    return right.isPointer()
        ? minus(removePointerBase(left), removePointerBase(right))
        : addExpr(left, negative(right));
  }

  /** Returns the offset of a pointer from its base. */
  public SCEV removePointerBase(SCEV pointer) {
    return new TruncateFolder(this).replaceBase(pointer, base -> constant(base.width(), 0), false);
  }

  /** Converts a pointer to an integer of its index width. Returns an integer unchanged. */
  public SCEV ptrToInt(SCEV pointer) {
    return pointer.isPointer() ? new TruncateFolder(this).ptrToInt(pointer) : pointer;
  }

  /** Returns an unsigned quotient, like {@code getUDivExpr}. */
  public SCEV udivExpr(SCEV dividend, SCEV divisor) {
    return fold(
        Kind.UDIV, List.of(dividend, divisor), () -> new UDivFolder(this).fold(dividend, divisor));
  }

  public SCEV uremExpr(SCEV dividend, SCEV divisor) {
    return new UDivFolder(this).urem(dividend, divisor);
  }

  /** Divides rounding up and without overflow, like {@code getUDivCeilSCEV}. */
  public SCEV udivCeil(SCEV dividend, SCEV divisor) {
    SCEV first = minMaxExpr(Kind.UMIN, dividend, constant(dividend.width(), 1));
    return divisor.isConstant(1)
        ? dividend
        : addExpr(first, udivExpr(minus(dividend, first), divisor));
  }

  /** Truncates, zero-extends or sign-extends an integer to a width. */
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
        () -> interner.of(kind, width, List.of(operand), null));
  }

  /** Returns an smin, smax, umin, umax or umin_seq, like {@code getMinMaxExpr}. */
  public SCEV minMaxExpr(Kind kind, List<SCEV> operands) {
    return fold(kind, operands, () -> new MinMaxFolder(this, kind).fold(operands));
  }

  public SCEV minMaxExpr(Kind kind, SCEV left, SCEV right) {
    return minMaxExpr(kind, List.of(left, right));
  }

  /** Returns {@code condition ? value : 0}, or {@code condition ? 0 : value} if negated. */
  public SCEV selectExpr(SCEV condition, boolean negated, SCEV value) {
    return new SelectFolder(this).of(condition, negated, value);
  }

  /** Returns an addrec. Operands must be invariant, but the last may be an addrec of the loop. */
  public SCEV addRecExpr(NestedLoop loop, List<SCEV> operands) {
    List<SCEV> flat = new ArrayList<>(operands);
    SCEV last = flat.get(flat.size() - 1);
    if (last.isAddRecIn(loop)) {
      flat.remove(flat.size() - 1);
      flat.addAll(last.operands());
    }
    while (flat.size() > 1 && flat.get(flat.size() - 1).isConstant(0)) {
      flat.remove(flat.size() - 1);
    }
    return flat.size() == 1 ? flat.get(0) : interner.of(Kind.ADD_REC, last.width(), flat, loop);
  }

  /** Returns an affine addrec with flags that the caller has proved, like {@code getAddRecExpr}. */
  public SCEV addRecExpr(NestedLoop loop, SCEV start, SCEV step, int flags) {
    SCEV result = addRecExpr(loop, List.of(start, step));
    if (result.isAffineIn(loop)) {
      noWrap.set(result, flags);
    }
    return result;
  }

  /** Maps the operands of a node and folds it again. A changed node inherits no flags. */
  public SCEV rebuild(SCEV node, UnaryOperator<SCEV> change) {
    List<SCEV> operands = Lists.map(node.operands(), change);
    if (operands.equals(node.operands())) {
      return node;
    }
    SCEV first = operands.get(0);
    return switch (node.kind()) {
      case TRUNCATE, ZERO_EXTEND, SIGN_EXTEND ->
          resize(first, node.width(), node.kind().isSigned());
      case ADD -> addExpr(operands);
      case MUL -> mulExpr(operands);
      case UDIV -> udivExpr(first, operands.get(1));
      case ADD_REC -> addRecExpr(node.loop(), operands);
      case PTR_TO_INT -> ptrToInt(first);
      case SELECT -> selectExpr(first, node.isNegated(), operands.get(1));
      case FREEZE -> new PoisonAnalysis(this, List.of()).freeze(first);
      default -> minMaxExpr(node.kind(), operands);
    };
  }

  public SCEVRanges ranges() {
    return ranges;
  }

  public NoWrapFlags noWrap() {
    return noWrap;
  }

  /** Returns the signed or unsigned range of an expression. */
  public Interval range(SCEV expr, boolean signed) {
    return ranges.of(expr).hull(signed);
  }

  public boolean isNonNegative(SCEV expr) {
    return range(expr, true).isNonNegative();
  }

  /** Returns what is known about a loop, or null if the analysis has not entered it yet. */
  public @Nullable LoopProperties loopProperties(NestedLoop loop) {
    return loops.get(loop);
  }

  public void setLoopProperties(NestedLoop loop, LoopProperties properties) {
    loops.put(loop, properties);
  }
}
