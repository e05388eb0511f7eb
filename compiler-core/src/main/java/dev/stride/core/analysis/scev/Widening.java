package dev.stride.core.analysis.scev;

import dev.stride.core.analysis.algebra.Algebra;
import dev.stride.core.analysis.algebra.Expression;
import dev.stride.core.analysis.algebra.Wraps;
import dev.stride.core.analysis.loop.Merge;
import dev.stride.core.dialect.semantics.Formula;
import dev.stride.core.ir.Value;
import dev.stride.core.math.IntegerOperator;

/**
 * Resizes a value. This can do more than resizing its expression: a counter with a flagged
 * increment is poison once it has wrapped, so its extension is a recurrence even where its node has
 * no flag.
 */
final class Widening {
  private static final int DEEPEST = 8;

  private final Descriptions table;
  private final Algebra algebra;
  private final int width;
  private final boolean signed;

  Widening(Descriptions table, int width, boolean signed) {
    this.table = table;
    this.algebra = table.algebra;
    this.width = width;
    this.signed = signed;
  }

  Expression of(Value value) {
    return of(value, DEEPEST);
  }

  private Expression of(Value value, int depth) {
    Description description = table.get(value);
    Expression narrow = table.of(value);
    Expression plain = algebra.resize(narrow, width, signed);
    if (width <= narrow.width() || depth == 0) {
      return plain;
    }
    Merge.Carried origin = description.origin;
    if (origin != null && narrow.isAffine() && (description.promise & Wraps.of(signed)) != 0) {
      int flags = algebra.wraps().has(narrow, Wraps.of(signed)) ? Wraps.SIGNED : 0;
      return algebra.recurrence(
          narrow.loop(),
          ofStart(origin.initial(), depth - 1),
          algebra.resize(narrow.step(), width, signed),
          flags);
    }
    return (Formula.of(value) instanceof Formula.Binary binary
            && (Promises.flagsOf(binary) & Wraps.of(signed)) != 0)
        ? ofExact(binary, plain, depth - 1)
        : plain;
  }

  /** As in opt, only the counter of an outer loop is taken apart here. */
  private Expression ofStart(Value initial, int depth) {
    return of(initial, table.get(initial).origin == null ? 0 : depth);
  }

  /** Of an operation that does not overflow, where opt takes it apart too. */
  private Expression ofExact(Formula.Binary binary, Expression plain, int depth) {
    if (binary.operator() == IntegerOperator.SUBTRACT && signed && !plain.isAffine()) {
      return algebra.difference(of(binary.left(), depth / 2), of(binary.right(), depth / 2));
    }
    // The constant leaves the extension of the start, so that i + 1 stays one more than i.
    boolean hidesOffset =
        binary.operator() == IntegerOperator.ADD
            && plain.isAffine()
            && plain.start().kind().isExtension()
            && table.of(binary.right()).isConstant();
    Expression sum =
        hidesOffset ? algebra.sum(of(binary.left(), depth), of(binary.right(), 0)) : plain;
    return sum.isAffine() ? sum : plain;
  }
}
