package dev.stride.core.analysis.algebra;

import static java.math.BigInteger.ONE;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.LinearForm;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Folds one add: merges like terms, extracts common factors and moves terms into addrecs. */
final class AddFolder {
  private static final int MOST_ADDENDS = 500;
  private static final int MOST_REUSED = 16;

  private final SCEVFactory algebra;
  private final List<SCEV> addends;
  private final int width;
  private LinearForm<SCEV> form = new LinearForm<>();

  /** The addends of the form {@code c * x}, which are reused unless like terms merge. */
  private final List<SCEV> products = new ArrayList<>();

  private boolean opens;
  private boolean hasScaledSum;
  private boolean merged;

  AddFolder(SCEVFactory algebra, List<SCEV> addends) {
    this.algebra = algebra;
    this.addends = addends;
    this.width = addends.get(0).width();
  }

  SCEV fold() {
    if (addends.size() == 2
        && (isOffset(addends.get(0), addends.get(1)) || isOffset(addends.get(1), addends.get(0)))) {
      return algebra.nodes.of(Kind.SUM, addends);
    }
    List<SCEV> terms = gather();
    SCEV simpler = factorise(terms);
    simpler = simpler != null ? simpler : joinRecurrence(terms);
    return simpler != null ? simpler : algebra.nodes.of(Kind.SUM, terms);
  }

  /** Returns true for a constant plus an unknown, the most common add, which never folds. */
  private static boolean isOffset(SCEV constant, SCEV other) {
    return constant.isConstant() && !constant.isConstant(0) && other.is(Kind.UNKNOWN);
  }

  /** Merges like terms. Expands {@code c * (a + b)} only if one of its terms then merges. */
  private List<SCEV> gather() {
    addends.forEach(addend -> collect(addend, ONE));
    if (hasScaledSum) {
      LinearForm<SCEV> closed = form;
      form = new LinearForm<>();
      opens = true;
      merged = false;
      addends.forEach(addend -> collect(addend, ONE));
      if (merged) {
        return flatten(byCoefficient());
      }
      form = closed;
    }
    List<SCEV> terms = new ArrayList<>(form.terms().size() + 1);
    form.terms().forEach((term, coefficient) -> terms.add(scaled(term, coefficient)));
    return flatten(terms);
  }

  private SCEV scaled(SCEV term, BigInteger coefficient) {
    for (SCEV product : merged ? List.<SCEV>of() : products) {
      if (product.operand(1) == term && product.operand(0).number().equals(coefficient)) {
        return product;
      }
    }
    return algebra.times(term, coefficient);
  }

  private void collect(SCEV addend, BigInteger scale) {
    if (addend.isConstant()) {
      merged |= !scale.equals(ONE);
      form.add(addend.number().multiply(scale));
    } else if (addend.is(Kind.SUM) && addend.operands().size() <= MOST_ADDENDS) {
      addend.operands().forEach(operand -> collect(operand, scale));
    } else if (addend.isScaled()) {
      SCEV rest = algebra.nodes.of(Kind.PRODUCT, addend.operandsAfterFirst());
      BigInteger coefficient = scale.multiply(addend.operand(0).number());
      hasScaledSum |= rest.is(Kind.SUM);
      if (addend.operands().size() == 2 && products.size() < MOST_REUSED) {
        products.add(addend);
      }
      if (opens && rest.is(Kind.SUM)) {
        collect(rest, coefficient);
      } else {
        add(rest, coefficient);
      }
    } else {
      add(addend, scale);
    }
  }

  private void add(SCEV term, BigInteger coefficient) {
    merged |= form.coefficient(term).signum() != 0;
    form.add(term, coefficient);
  }

  private List<SCEV> byCoefficient() {
    Map<BigInteger, List<SCEV>> groups = new LinkedHashMap<>();
    for (Map.Entry<SCEV, BigInteger> term : form.terms().entrySet()) {
      BigInteger coefficient = IntegerOperator.signed(term.getValue(), width);
      groups.computeIfAbsent(coefficient, key -> new ArrayList<>()).add(term.getKey());
    }
    List<SCEV> terms = new ArrayList<>();
    groups.forEach(
        (coefficient, group) -> terms.add(algebra.times(algebra.sum(group), coefficient)));
    return terms;
  }

  /** Flattens the adds and constants that scaling produced. Drops a 0 unless it is alone. */
  private List<SCEV> flatten(List<SCEV> terms) {
    List<SCEV> flat = new ArrayList<>(terms.size());
    BigInteger constant = form.constant();
    for (SCEV term : terms) {
      boolean isOpen = term.is(Kind.SUM) && term.operands().size() <= MOST_ADDENDS;
      for (SCEV part : isOpen ? term.operands() : List.of(term)) {
        if (part.isConstant()) {
          constant = constant.add(part.number());
        } else {
          flat.add(part);
        }
      }
    }
    SCEV number = algebra.constant(width, constant);
    if (flat.isEmpty() || number.number().signum() != 0) {
      flat.add(0, number);
    }
    return flat;
  }

  /** Folds {@code a*b + a*c} to {@code a*(b+c)} and {@code a + a*b} to {@code a*(1+b)}. */
  private @Nullable SCEV factorise(List<SCEV> terms) {
    if (terms.size() < 2 || !hasTrueProduct(terms)) {
      return null;
    }
    Map<SCEV, Integer> firstHolder = new HashMap<>();
    for (int index = 0; index < terms.size(); index++) {
      for (SCEV factor : terms.get(index).flatten(Kind.PRODUCT)) {
        Integer other = factor.isConstant() ? null : firstHolder.putIfAbsent(factor, index);
        if (other != null && other != index) {
          List<SCEV> rest = new ArrayList<>(terms);
          SCEV cofactors =
              algebra.sum(without(terms.get(other), factor), without(rest.remove(index), factor));
          rest.set(other, algebra.product(factor, cofactors));
          return algebra.sum(rest);
        }
      }
    }
    return null;
  }

  private static boolean hasTrueProduct(List<SCEV> terms) {
    for (SCEV term : terms) {
      if (term.is(Kind.PRODUCT) && (!term.isScaled() || term.operands().size() > 2)) {
        return true;
      }
    }
    return false;
  }

  private SCEV without(SCEV term, SCEV factor) {
    List<SCEV> rest = new ArrayList<>(term.flatten(Kind.PRODUCT));
    rest.remove(factor);
    return rest.isEmpty() ? algebra.constant(width, 1) : algebra.product(rest);
  }

  /** Adds to the innermost addrec the other addrecs and the invariants of its loop. */
  private @Nullable SCEV joinRecurrence(List<SCEV> terms) {
    SCEV innermost = MulFolder.innermostRecurrence(terms);
    if (innermost == null) {
      return null;
    }
    NestedLoop loop = innermost.loop();
    List<List<SCEV>> columns = new ArrayList<>();
    List<SCEV> rest = new ArrayList<>();
    for (SCEV term : terms) {
      boolean isOwn = term.isAddRecIn(loop);
      if (isOwn || term.precedes(loop)) {
        addRow(columns, isOwn ? term.operands() : List.of(term));
      } else {
        rest.add(term);
      }
    }
    if (columns.get(0).size() == 1) {
      return null;
    }
    SCEV joined = algebra.recurrence(loop, Lists.map(columns, algebra::sum));
    if (columns.get(1).size() == 1) {
      // Only the start has changed, and the nw flag does not depend on the start.
      algebra.wraps().declare(joined, algebra.wraps().declared(innermost) & NoWrapFlags.SELF);
    }
    rest.add(joined);
    return algebra.sum(rest);
  }

  private static void addRow(List<List<SCEV>> columns, List<SCEV> row) {
    for (int index = 0; index < row.size(); index++) {
      if (index == columns.size()) {
        columns.add(new ArrayList<>());
      }
      columns.get(index).add(row.get(index));
    }
  }
}
