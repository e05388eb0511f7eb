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
 * A closed form, modulo 2 to its width. Nodes are interned, so equal expressions are one object.
 * What a node means never changes; what is known of it, such as its flags, may grow.
 */
public final class SCEV {
  /** In the order that operands sort in. The last two sort as what they print as. */
  public enum Kind {
    CONSTANT,
    VECTOR_SCALE,
    TRUNCATE,
    ZERO_EXTEND,
    SIGN_EXTEND,
    SUM,
    PRODUCT,
    QUOTIENT,
    /**
     * In iteration k, the sum of each operand i times "k choose i". Operands past k are not read.
     */
    ADD_REC,
    UNSIGNED_MAXIMUM,
    SIGNED_MAXIMUM,
    UNSIGNED_MINIMUM,
    SIGNED_MINIMUM,
    /** An unsigned minimum that reads no operand after one that is 0. */
    SEQUENTIAL_MINIMUM,
    /** A pointer as an integer. */
    ADDRESS,
    UNKNOWN,
    /**
     * The second operand if the first is true (or false, if negated); else 0, without reading it.
     */
    CHOICE,
    /** Its operand, or any number where that is poison or divides by zero. */
    FROZEN;

    public static Kind extreme(boolean greatest, boolean signed) {
      if (greatest) {
        return signed ? SIGNED_MAXIMUM : UNSIGNED_MAXIMUM;
      }
      return signed ? SIGNED_MINIMUM : UNSIGNED_MINIMUM;
    }

    /** A minimum or a maximum that reads all its operands. */
    public boolean isExtreme() {
      return compareTo(UNSIGNED_MAXIMUM) >= 0 && compareTo(SIGNED_MINIMUM) <= 0;
    }

    public boolean isMaximum() {
      return this == UNSIGNED_MAXIMUM || this == SIGNED_MAXIMUM;
    }

    public boolean isSigned() {
      return this == SIGNED_MAXIMUM || this == SIGNED_MINIMUM || this == SIGN_EXTEND;
    }

    public boolean isExtension() {
      return this == ZERO_EXTEND || this == SIGN_EXTEND;
    }

    boolean commutes() {
      return this == SUM || this == PRODUCT || isExtreme();
    }
  }

  /** The position of what exists before the function starts. */
  public static final int OUTSIDE = -1;

  /** The value behind an unknown, with its place among the steps and the loops of its function. */
  record Leaf(Value value, int position, int loopDepth) {}

  private final int id;
  private final Kind kind;
  private final int width;
  private final boolean pointer;
  private final List<SCEV> operands;
  private final @Nullable Object detail;
  private final int size;
  private final int depth;
  private final int position;
  private final SCEV latest;

  SCEV spelling = this;
  int flags;
  boolean flagsAreProved;
  @Nullable ConstantIntRanges bounds;
  int trailingZeros = -1;
  @Nullable UnknownFacts given;

  SCEV(int id, Kind kind, int width, List<SCEV> operands, @Nullable Object detail) {
    this.id = id;
    this.kind = kind;
    this.width = width;
    this.operands = operands;
    this.detail = detail;
    long nodes = 1;
    int deepest = 0;
    boolean hasPointer = detail instanceof Leaf leaf && leaf.value.type() instanceof PointerType;
    SCEV last = null;
    for (SCEV operand : operands) {
      nodes += operand.size;
      deepest = Math.max(deepest, operand.depth);
      hasPointer |= operand.pointer;
      last = (last == null || operand.position > last.position) ? operand.latest : last;
    }
    this.size = (int) Math.min(nodes, Integer.MAX_VALUE);
    this.depth = deepest + 1;
    this.pointer = hasPointer && kind != Kind.ADDRESS;
    this.latest = (last == null || kind == Kind.ADD_REC) ? this : last;
    this.position = latest == this ? positionOf(detail) : latest.position;
  }

  private static int positionOf(@Nullable Object detail) {
    if (detail instanceof NestedLoop loop) {
      return loop.position();
    }
    return detail instanceof Leaf leaf ? leaf.position : OUTSIDE;
  }

  public Kind kind() {
    return kind;
  }

  public boolean is(Kind other) {
    return kind == other;
  }

  boolean is(Kind otherKind, int otherWidth, @Nullable Object otherDetail) {
    return kind == otherKind && width == otherWidth && Objects.equals(detail, otherDetail);
  }

  /** For a pointer, the width of its offsets. */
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

  /** How many nodes it has when written out. */
  public int size() {
    return size;
  }

  public int depth() {
    return depth;
  }

  public boolean isConstant() {
    return kind == Kind.CONSTANT;
  }

  /** Whether it is the constant with the low bits of a small number. */
  public boolean isConstant(int number) {
    return isConstant()
        && (number == 0
            ? number().signum() == 0
            : number().equals(IntegerOperator.signed(BigInteger.valueOf(number), width)));
  }

  /** Of a constant, read as signed. */
  public BigInteger number() {
    return (BigInteger) requireNonNull(detail);
  }

  public BigInteger number(boolean signed) {
    return signed ? number() : IntegerOperator.unsigned(number(), width);
  }

  /** Whether it is a product with a constant factor, which comes first. */
  public boolean isScaled() {
    return kind == Kind.PRODUCT && operand(0).isConstant();
  }

  /** Of an unknown. */
  public Value value() {
    return leaf().value;
  }

  Leaf leaf() {
    return (Leaf) requireNonNull(detail);
  }

  /** Of a recurrence. */
  public NestedLoop loop() {
    return (NestedLoop) requireNonNull(detail);
  }

  /** Whether it is a recurrence with a step that does not change. */
  public boolean isAffine() {
    return kind == Kind.ADD_REC && operands.size() == 2;
  }

  public boolean isAffineIn(NestedLoop loop) {
    return isAffine() && detail == loop;
  }

  public SCEV start() {
    return operand(0);
  }

  /** Of an affine recurrence. */
  public SCEV step() {
    return operand(1);
  }

  /** Of a choice. */
  public boolean isNegated() {
    return (Boolean) requireNonNull(detail);
  }

  /** The same in the kinds that LLVM has. Only the top node differs. */
  public SCEV spelling() {
    return spelling;
  }

  /**
   * The unknown or the recurrence in it that is defined last. All of them dominate the place where
   * it is used, so the others dominate this one.
   */
  public SCEV latest() {
    return latest;
  }

  /**
   * Whether it can be computed before a loop starts. It must be one that can be computed in the
   * loop, or after it.
   */
  public boolean precedes(NestedLoop loop) {
    return position < loop.position();
  }

  int position() {
    return position;
  }

  /** Whether any node in it passes a test. */
  public boolean has(Predicate<SCEV> test) {
    if (test.test(this)) {
      return true;
    }
    for (SCEV operand : operands) {
      if (operand.has(test)) {
        return true;
      }
    }
    return false;
  }

  /** The pointer that a pointer's offsets are added to. */
  public SCEV base() {
    if (kind == Kind.SUM || kind == Kind.ADD_REC) {
      for (SCEV operand : operands) {
        if (operand.pointer) {
          return operand.base();
        }
      }
    }
    return this;
  }

  /** In order of creation, so that hash tables iterate in the same order on every run. */
  @Override
  public int hashCode() {
    return id;
  }
}
