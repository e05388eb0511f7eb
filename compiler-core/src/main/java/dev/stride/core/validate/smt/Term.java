package dev.stride.core.validate.smt;

import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Boolean or a bit vector in a formula. Equal terms are the same object, and a term has a higher
 * id than its arguments.
 */
final class Term {
  /** The width that stands for the sort {@code Bool}. */
  static final int BOOLEAN = 0;

  /** What makes two terms equal. The number is a constant's value or an extract's lowest bit. */
  record Shape(Operator operator, int width, List<Term> arguments, BigInteger number) {}

  private final Terms terms;
  private final int id;
  private final Shape shape;
  private final boolean hasUndef;

  Term(Terms terms, int id, Shape shape, boolean hasUndef) {
    this.terms = terms;
    this.id = id;
    this.shape = shape;
    this.hasUndef = hasUndef;
  }

  Terms terms() {
    return terms;
  }

  int id() {
    return id;
  }

  Operator operator() {
    return shape.operator();
  }

  int width() {
    return shape.width();
  }

  List<Term> arguments() {
    return shape.arguments();
  }

  Term argument(int index) {
    return arguments().get(index);
  }

  BigInteger number() {
    return shape.number();
  }

  /** Returns true if it depends on a variable that is chosen afresh at each use. */
  boolean hasUndef() {
    return hasUndef;
  }

  boolean isConstant() {
    return operator() == Operator.CONSTANT;
  }

  boolean isFalse() {
    return isConstant() && number().signum() == 0;
  }

  /** Returns a constant of this term's width. */
  Term constant(long value) {
    return terms.constant(BigInteger.valueOf(value), width());
  }

  /** Returns the lowest signed number of this term's width. */
  Term signedMin() {
    return terms.constant(BigInteger.ONE.shiftLeft(width() - 1), width());
  }

  /** Applies a binary operator whose result has the sort of its arguments. */
  Term apply(Operator operator, Term other) {
    return terms.apply(operator, width(), this, sameSort(other));
  }

  Term not() {
    return terms.apply(Operator.NOT, BOOLEAN, this);
  }

  Term and(Term other) {
    return apply(Operator.AND, other);
  }

  Term or(Term other) {
    return apply(Operator.OR, other);
  }

  Term ite(Term whenTrue, Term whenFalse) {
    return terms.apply(
        Operator.ITE, whenTrue.width(), this, whenTrue, whenTrue.sameSort(whenFalse));
  }

  Term eq(Term other) {
    return terms.apply(Operator.EQUAL, BOOLEAN, this, sameSort(other));
  }

  Term eq(long value) {
    return eq(constant(value));
  }

  Term ne(Term other) {
    return eq(other).not();
  }

  Term less(Term other, boolean signed) {
    return terms.apply(signed ? Operator.BVSLT : Operator.BVULT, BOOLEAN, this, sameSort(other));
  }

  Term isNegative() {
    return less(constant(0), true);
  }

  Term plus(Term other) {
    return apply(Operator.BVADD, other);
  }

  Term minus(Term other) {
    return apply(Operator.BVSUB, other);
  }

  /** Converts a Boolean to a vector of one bit. */
  Term asBit() {
    return ite(terms.constant(BigInteger.ONE, 1), terms.constant(BigInteger.ZERO, 1));
  }

  /** Returns this term's bits above those of {@code low}. */
  Term concat(Term low) {
    return terms.apply(Operator.CONCAT, width() + low.width(), this, low);
  }

  Term extract(int lowest, int count) {
    return count == width()
        ? this
        : terms.make(new Shape(Operator.EXTRACT, count, List.of(this), BigInteger.valueOf(lowest)));
  }

  /** Truncates or extends to a width. */
  Term resize(int width, boolean signed) {
    return width <= width()
        ? extract(0, width)
        : terms.apply(signed ? Operator.SIGN_EXTEND : Operator.ZERO_EXTEND, width, this);
  }

  /** The verifier does not know every intrinsic, so a call may have any types. */
  private Term sameSort(Term other) {
    if (other.width() != width()) {
      throw new NoEncodingException("an operation mixes integers of different widths");
    }
    return other;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return id;
  }
}
