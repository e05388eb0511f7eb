package dev.stride.core.transform.postupdate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.ExtendedValue;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.pto.PtoType;
import dev.stride.core.dialect.pto.VectorAccess;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.ConstantPool;
import dev.stride.core.rewrite.Rewriter;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A plain vector access that may become a post-update access.
 *
 * @param elementBytes the size of an element of its base pointer
 * @param unitBytes the size of the unit that its offset counts
 */
record Candidate(Operation op, VectorAccess info, long elementBytes, long unitBytes) {
  private static final Interval REPEAT_STRIDES =
      new Interval(BigInteger.ONE, BigInteger.valueOf(Short.MAX_VALUE));

  /** Returns the candidate, or null, with a remark, if the sizes are not known. */
  static @Nullable Candidate of(
      Operation op, VectorAccess info, boolean isA5, PassContext context) {
    Value base = op.operand(info.baseIndex(op));
    Type element = VectorAccess.elementOf(base);
    int width = element instanceof PtoType ? 0 : PtoType.widthOf(element);
    long unit = info.unitWidth(op);
    if (base.type() instanceof MemRefType || width == 0 || width % Byte.SIZE != 0) {
      context.declined(
          op,
          "unknown-element",
          "the base of this %s is no pointer to builtin numbers of whole bytes",
          op);
    } else if (info.unit() == VectorAccess.Unit.RESULT_ELEMENT && unit != width) {
      context.declined(
          op,
          "mixed-elements",
          "the offset of this %s counts elements of another size than those of its pointer",
          op);
    } else if (unit == 0 || (info.unit() == VectorAccess.Unit.MASK && !isA5)) {
      context.declined(
          op,
          "unknown-unit",
          "what the offset of this %s counts is known only for the usual distributions on the target 'a5'",
          op);
    } else {
      return new Candidate(op, info, width / Byte.SIZE, unit / Byte.SIZE);
    }
    return null;
  }

  Value base() {
    return op.operand(info.baseIndex(op));
  }

  /** Returns the offset operand, or null if the plain form has none. */
  @Nullable ExtendedValue operand() {
    return info.offset() == VectorAccess.Offset.STEP_ONLY
        ? null
        : new ExtendedValue(op.operand(info.offsetIndex(op)), isSigned());
  }

  /** Returns what the plain form adds to the base, in the units of the offset. */
  Polynomial displacement(OffsetAffinator affinator) {
    return info.offset().displaces() ? affinator.of(requireNonNull(operand())) : Polynomial.ZERO;
  }

  private boolean isSigned() {
    return info.offset() != VectorAccess.Offset.REPEAT;
  }

  /**
   * Adds the steps of the base and the offset. Returns null if that is no integer number of units.
   */
  @Nullable Polynomial step(Polynomial ofBase, Polynomial ofOffset) {
    Polynomial units = Offsets.scale(ofBase, elementBytes, unitBytes);
    return units == null ? null : units.plus(ofOffset);
  }

  /** Converts an offset to elements. Returns null if that is not an integer, or is too large. */
  @Nullable Polynomial inElements(Polynomial offset) {
    Polynomial elements = Offsets.scale(offset, unitBytes, elementBytes);
    return (elements != null && Offsets.isWithinLimits(elements)) ? elements : null;
  }

  /**
   * Returns true if the offset operand can hold a step. No narrow arithmetic is emitted for it,
   * since that could wrap.
   */
  boolean canHold(Polynomial step) {
    ExtendedValue only = Offsets.asSymbol(step);
    int width = ((IntegralType) info.offset().type()).width();
    return Offsets.isWithinLimits(step)
        && switch (info.offset()) {
          case INDEX, STEP_ONLY, AMOUNT -> true;
          case IMMEDIATE, SHORT_IMMEDIATE ->
              step.isConstant()
                  && requireNonNull(operand()).constant() != null
                  && (info.offset() == VectorAccess.Offset.IMMEDIATE
                      || step.constant().bitLength() < Byte.SIZE);
          case SIGNED, REPEAT ->
              only != null
                  ? only.width() <= width && only.signed() == isSigned()
                  : step.isConstant()
                      && (isSigned() ? Interval.ofWidth(width, true) : REPEAT_STRIDES)
                          .contains(step.constant());
        };
  }

  /** Turns the access into its post-update form in place, and returns the updated base. */
  Value convert(Value pointer, Value step, Rewriter rewriter) {
    rewriter.modify(
        op,
        () -> {
          op.setOperand(info.baseIndex(op), pointer);
          if (info.offset() == VectorAccess.Offset.STEP_ONLY) {
            op.addOperand(step);
          } else {
            op.setOperand(info.offsetIndex(op), step);
          }
          op.addResult(rewriter.context(), pointer.type());
        });
    return op.result(op.numResults() - 1);
  }

  /** Makes the plain access use exactly this pointer, with an offset of 0. */
  void rebase(Value pointer, ConstantPool constants, Rewriter rewriter) {
    Value zero = info.offset().displaces() ? constants.zero(info.offset().type(), op) : null;
    rewriter.modify(
        op,
        () -> {
          op.setOperand(info.baseIndex(op), pointer);
          if (zero != null) {
            op.setOperand(info.offsetIndex(op), zero);
          }
        });
  }
}
