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
  private static final int MAX_ADDENDS = 500;
  private static final int MAX_REUSED = 16;

  private final SCEVFactory factory;
  private final List<SCEV> addends;
  private final int width;
  private LinearForm<SCEV> form = new LinearForm<>();

  /** The addends of the form {@code c * x}, which are reused unless like terms merge. */
  private final List<SCEV> scaledAddends = new ArrayList<>();

  private boolean expandsScaledAdds;
  private boolean hasScaledAdd;
  private boolean merged;

  AddFolder(SCEVFactory factory, List<SCEV> addends) {
    this.factory = factory;
    this.addends = addends;
    this.width = addends.get(0).width();
  }

  SCEV fold() {
    if (addends.size() == 2
        && (isOffset(addends.get(0), addends.get(1)) || isOffset(addends.get(1), addends.get(0)))) {
      return factory.interner.of(Kind.ADD, addends);
    }
    List<SCEV> terms = mergeLikeTerms();
    SCEV folded = extractCommonFactor(terms);
    folded = folded != null ? folded : foldIntoAddRec(terms);
    return folded != null ? folded : factory.interner.of(Kind.ADD, terms);
  }

  /** Returns true for a constant plus an unknown, the most common add, which never folds. */
  private static boolean isOffset(SCEV constant, SCEV other) {
    return constant.isConstant() && !constant.isConstant(0) && other.is(Kind.UNKNOWN);
  }

  /** Merges like terms. Expands {@code c * (a + b)} only if one of its terms then merges. */
  private List<SCEV> mergeLikeTerms() {
    addends.forEach(addend -> collect(addend, ONE));
    if (hasScaledAdd) {
      LinearForm<SCEV> unexpanded = form;
      form = new LinearForm<>();
      expandsScaledAdds = true;
      merged = false;
      addends.forEach(addend -> collect(addend, ONE));
      if (merged) {
        return flatten(groupByCoefficient());
      }
      form = unexpanded;
    }
    List<SCEV> terms = new ArrayList<>(form.terms().size() + 1);
    form.terms().forEach((term, coefficient) -> terms.add(scaled(term, coefficient)));
    return flatten(terms);
  }

  private SCEV scaled(SCEV term, BigInteger coefficient) {
    for (SCEV product : merged ? List.<SCEV>of() : scaledAddends) {
      if (product.operand(1) == term && product.operand(0).number().equals(coefficient)) {
        return product;
      }
    }
    return factory.times(term, coefficient);
  }

  private void collect(SCEV addend, BigInteger scale) {
    if (addend.isConstant()) {
      merged |= !scale.equals(ONE);
      form.add(addend.number().multiply(scale));
    } else if (addend.is(Kind.ADD) && addend.operands().size() <= MAX_ADDENDS) {
      addend.operands().forEach(operand -> collect(operand, scale));
    } else if (addend.isScaled()) {
      SCEV rest = factory.interner.of(Kind.MUL, addend.operandsAfterFirst());
      BigInteger coefficient = scale.multiply(addend.operand(0).number());
      hasScaledAdd |= rest.is(Kind.ADD);
      if (addend.operands().size() == 2 && scaledAddends.size() < MAX_REUSED) {
        scaledAddends.add(addend);
      }
      if (expandsScaledAdds && rest.is(Kind.ADD)) {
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

  private List<SCEV> groupByCoefficient() {
    Map<BigInteger, List<SCEV>> groups = new LinkedHashMap<>();
    for (Map.Entry<SCEV, BigInteger> term : form.terms().entrySet()) {
      BigInteger coefficient = IntegerOperator.signed(term.getValue(), width);
      groups.computeIfAbsent(coefficient, key -> new ArrayList<>()).add(term.getKey());
    }
    List<SCEV> terms = new ArrayList<>();
    groups.forEach(
        (coefficient, group) -> terms.add(factory.times(factory.addExpr(group), coefficient)));
    return terms;
  }

  /** Flattens the adds and constants that scaling produced. Drops a 0 unless it is alone. */
  private List<SCEV> flatten(List<SCEV> terms) {
    List<SCEV> flat = new ArrayList<>(terms.size());
    BigInteger constant = form.constant();
    for (SCEV term : terms) {
      boolean isAdd = term.is(Kind.ADD) && term.operands().size() <= MAX_ADDENDS;
      for (SCEV part : isAdd ? term.operands() : List.of(term)) {
        if (part.isConstant()) {
          constant = constant.add(part.number());
        } else {
          flat.add(part);
        }
      }
    }
    SCEV number = factory.constant(width, constant);
    if (flat.isEmpty() || number.number().signum() != 0) {
      flat.add(0, number);
    }
    return flat;
  }

  /** Folds {@code a*b + a*c} to {@code a*(b+c)} and {@code a + a*b} to {@code a*(1+b)}. */
  private @Nullable SCEV extractCommonFactor(List<SCEV> terms) {
    if (terms.size() < 2 || !hasSymbolicMul(terms)) {
      return null;
    }
    Map<SCEV, Integer> firstUse = new HashMap<>();
    for (int index = 0; index < terms.size(); index++) {
      for (SCEV factor : terms.get(index).flatten(Kind.MUL)) {
        Integer other = factor.isConstant() ? null : firstUse.putIfAbsent(factor, index);
        if (other != null && other != index) {
          List<SCEV> rest = new ArrayList<>(terms);
          SCEV cofactors =
              factory.addExpr(
                  without(terms.get(other), factor), without(rest.remove(index), factor));
          rest.set(other, factory.mulExpr(factor, cofactors));
          return factory.addExpr(rest);
        }
      }
    }
    return null;
  }

  private static boolean hasSymbolicMul(List<SCEV> terms) {
    for (SCEV term : terms) {
      if (term.is(Kind.MUL) && (!term.isScaled() || term.operands().size() > 2)) {
        return true;
      }
    }
    return false;
  }

  private SCEV without(SCEV term, SCEV factor) {
    List<SCEV> rest = new ArrayList<>(term.flatten(Kind.MUL));
    rest.remove(factor);
    return rest.isEmpty() ? factory.constant(width, 1) : factory.mulExpr(rest);
  }

  /** Adds to the innermost addrec the other addrecs and the invariants of its loop. */
  private @Nullable SCEV foldIntoAddRec(List<SCEV> terms) {
    SCEV innermost = MulFolder.innermostAddRec(terms);
    if (innermost == null) {
      return null;
    }
    NestedLoop loop = innermost.loop();
    List<List<SCEV>> columns = new ArrayList<>();
    List<SCEV> rest = new ArrayList<>();
    for (SCEV term : terms) {
      boolean isAddRec = term.isAddRecIn(loop);
      if (isAddRec || term.isInvariantIn(loop)) {
        addRow(columns, isAddRec ? term.operands() : List.of(term));
      } else {
        rest.add(term);
      }
    }
    if (columns.get(0).size() == 1) {
      return null;
    }
    SCEV joined = factory.addRecExpr(loop, Lists.map(columns, factory::addExpr));
    if (columns.get(1).size() == 1) {
      // Only the start has changed, and the nw flag does not depend on the start.
      factory.noWrap().set(joined, factory.noWrap().recorded(innermost) & NoWrapFlags.NW);
    }
    rest.add(joined);
    return factory.addExpr(rest);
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
