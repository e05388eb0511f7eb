package dev.stride.core.analysis.algebra;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Value;
import dev.stride.core.math.ConstantIntRanges;
import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An integer or pointer expression modulo 2^width, like {@code llvm::SCEV}, but with one class for
 * all kinds. Nodes are interned, so they compare by identity. A node's value never changes, but
 * more may become known about it, such as its no-wrap flags.
 */
public final class SCEV {
  /** LLVM's {@code SCEVTypes} in sort order, then two of our own that sort as they print. */
  public enum Kind {
    CONSTANT,
    VSCALE,
    TRUNCATE,
    ZERO_EXTEND,
    SIGN_EXTEND,
    ADD,
    MUL,
    UDIV,
    /** An addrec. In iteration k it is the sum of operand i times C(k, i), for i up to k. */
    ADD_REC,
    UMAX,
    SMAX,
    UMIN,
    SMIN,
    /** An unsigned minimum that evaluates no operand after one that is 0. */
    UMIN_SEQ,
    PTR_TO_INT,
    UNKNOWN,
    /** Operand 1 if operand 0 is true (false, if negated); else 0, without evaluating it. */
    SELECT,
    /** The operand, or an arbitrary value where that is poison or divides by zero. */
    FREEZE;

    public static Kind minMax(boolean isMax, boolean signed) {
      if (isMax) {
        return signed ? SMAX : UMAX;
      }
      return signed ? SMIN : UMIN;
    }

    /** Returns true for smin, smax, umin and umax, but not for umin_seq. */
    public boolean isMinMax() {
      return compareTo(UMAX) >= 0 && compareTo(SMIN) <= 0;
    }

    public boolean isMax() {
      return this == UMAX || this == SMAX;
    }

    public boolean isSigned() {
      return this == SMAX || this == SMIN || this == SIGN_EXTEND;
    }

    public boolean isExtension() {
      return this == ZERO_EXTEND || this == SIGN_EXTEND;
    }

    boolean isCommutative() {
      return this == ADD || this == MUL || isMinMax();
    }
  }

  /** The position of values that are defined before the function starts. */
  public static final int OUTSIDE = -1;

  /** The IR value of an unknown, with its position in {@code LoopNest} order and loop depth. */
  record Leaf(Value value, int position, int loopDepth) {}

  private final int id;
  private final Kind kind;
  private final int width;
  private final boolean pointer;
  private final List<SCEV> operands;
  private final @Nullable Object payload;
  private final int size;
  private final int depth;
  private final int position;
  private final SCEV lastDefined;

  SCEV llvmForm = this;
  int flags;
  boolean flagsAreProved;
  @Nullable ConstantIntRanges ranges;
  int trailingZeros = -1;
  @Nullable UnknownFacts facts;

  SCEV(int id, Kind kind, int width, List<SCEV> operands, @Nullable Object payload) {
    this.id = id;
    this.kind = kind;
    this.width = width;
    this.operands = operands;
    this.payload = payload;
    long treeSize = 1;
    int maxDepth = 0;
    boolean hasPointer = payload instanceof Leaf leaf && leaf.value.type() instanceof PointerType;
    SCEV last = null;
    for (SCEV operand : operands) {
      treeSize += operand.size;
      maxDepth = Math.max(maxDepth, operand.depth);
      hasPointer |= operand.pointer;
      last = (last == null || operand.position > last.position) ? operand.lastDefined : last;
    }
    this.size = (int) Math.min(treeSize, Integer.MAX_VALUE);
    this.depth = maxDepth + 1;
    this.pointer = hasPointer && kind != Kind.PTR_TO_INT;
    this.lastDefined = (last == null || kind == Kind.ADD_REC) ? this : last;
    this.position = lastDefined == this ? positionOf(payload) : lastDefined.position;
  }

  private static int positionOf(@Nullable Object payload) {
    if (payload instanceof NestedLoop loop) {
      return loop.position();
    }
    return payload instanceof Leaf leaf ? leaf.position : OUTSIDE;
  }

  public Kind kind() {
    return kind;
  }

  public boolean is(Kind other) {
    return kind == other;
  }

  boolean is(Kind otherKind, int otherWidth, @Nullable Object otherPayload) {
    return kind == otherKind && width == otherWidth && Objects.equals(payload, otherPayload);
  }

  /** Returns the bit width, which for a pointer is its index width. */
  public int width() {
    return width;
  }

  public boolean isPointer() {
    return pointer;
  }

  public List<SCEV> operands() {
    return operands;
  }

  public SCEV operand(int index) {
    return operands.get(index);
  }

  /** Returns the operands if this node has the given kind, or else a list of just this node. */
  public List<SCEV> flatten(Kind outer) {
    return kind == outer ? operands : List.of(this);
  }

  List<SCEV> operandsAfterFirst() {
    return operands.subList(1, operands.size());
  }

  /** Returns the number of nodes in the expression as a tree, with shared nodes repeated. */
  public int size() {
    return size;
  }

  public int depth() {
    return depth;
  }

  public boolean isConstant() {
    return kind == Kind.CONSTANT;
  }

  /** Returns true if this is the given constant, truncated to this width. */
  public boolean isConstant(int number) {
    return isConstant()
        && (number == 0
            ? number().signum() == 0
            : number().equals(IntegerOperator.signed(BigInteger.valueOf(number), width)));
  }

  public boolean isPowerOfTwo() {
    return isConstant() && number(false).bitCount() == 1;
  }

  /** Returns true if this node has the given kind and two operands, the first a constant. */
  boolean isBinaryWithConstant(Kind other) {
    return kind == other && operands.size() == 2 && operand(0).isConstant();
  }

  /** Returns the signed value of a constant. */
  public BigInteger number() {
    return (BigInteger) requireNonNull(payload);
  }

  public BigInteger number(boolean signed) {
    return signed ? number() : IntegerOperator.unsigned(number(), width);
  }

  /** Returns true for a mul with a constant factor, which is always operand 0. */
  public boolean isScaled() {
    return kind == Kind.MUL && operand(0).isConstant();
  }

  /** Returns the IR value of an unknown. */
  public Value value() {
    return leaf().value;
  }

  Leaf leaf() {
    return (Leaf) requireNonNull(payload);
  }

  /** Returns the loop of an addrec. */
  public NestedLoop loop() {
    return (NestedLoop) requireNonNull(payload);
  }

  /** Returns true for an addrec whose step is loop-invariant. */
  public boolean isAffine() {
    return kind == Kind.ADD_REC && operands.size() == 2;
  }

  public boolean isAddRecIn(NestedLoop loop) {
    return kind == Kind.ADD_REC && payload == loop;
  }

  public boolean isAffineIn(NestedLoop loop) {
    return isAffine() && payload == loop;
  }

  public SCEV start() {
    return operand(0);
  }

  /** Returns the step of an affine addrec. */
  public SCEV step() {
    return operand(1);
  }

  /** Returns true for a select that yields its value when the condition is false. */
  public boolean isNegated() {
    return (Boolean) requireNonNull(payload);
  }

  /** Returns the equivalent node of a kind that LLVM has. Operands are not converted. */
  public SCEV llvmForm() {
    return llvmForm;
  }

  /**
   * Returns the unknown or addrec in this expression that is defined last. All of them dominate the
   * use of the expression, so the others dominate this one. Without any, returns a leaf.
   */
  public SCEV lastDefined() {
    return lastDefined;
  }

  /**
   * Returns true if this can be computed before a loop, like LLVM's {@code isAvailableAtLoopEntry}.
   * The expression must be available in the loop or after it.
   */
  public boolean isInvariantIn(NestedLoop loop) {
    return position < loop.position();
  }

  int position() {
    return position;
  }

  /** Returns true if any subexpression passes the test, like LLVM's {@code SCEVExprContains}. */
  public boolean contains(Predicate<SCEV> test) {
    if (test.test(this)) {
      return true;
    }
    for (SCEV operand : operands) {
      if (operand.contains(test)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the pointer to which offsets are added, like LLVM's {@code getPointerBase}. */
  public SCEV pointerBase() {
    if (kind == Kind.ADD || kind == Kind.ADD_REC) {
      for (SCEV operand : operands) {
        if (operand.pointer) {
          return operand.pointerBase();
        }
      }
    }
    return this;
  }

  /** Returns the creation number, so that hash tables iterate in the same order on every run. */
  @Override
  public int hashCode() {
    return id;
  }
}
