package dev.stride.core.analysis.scev;

import dev.stride.core.analysis.algebra.NoWrapFlags;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.analysis.loop.Merge;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.IntegerOperator;

/**
 * Translates a trunc, zext or sext of an IR value. An induction variable with an nsw or nuw
 * increment is poison once it wraps, so it extends to an addrec even if its SCEV has no flag.
 */
final class CastBuilder {
  private static final int MAX_DEPTH = 8;

  private final ValueTable table;
  private final SCEVFactory factory;
  private final int width;
  private final boolean signed;

  CastBuilder(ValueTable table, int width, boolean signed) {
    this.table = table;
    this.factory = table.factory;
    this.width = width;
    this.signed = signed;
  }

  SCEV of(Value value) {
    return of(value, MAX_DEPTH);
  }

  private SCEV of(Value value, int depth) {
    ValueInfo info = table.get(value);
    SCEV narrow = table.of(value);
    SCEV plain = factory.resize(narrow, width, signed);
    if (width <= narrow.width() || depth == 0) {
      return plain;
    }
    Merge.Carried headerPhi = info.headerPhi;
    if (headerPhi != null && narrow.isAffine() && (info.noWrap & NoWrapFlags.of(signed)) != 0) {
      int flags = factory.noWrap().has(narrow, NoWrapFlags.of(signed)) ? NoWrapFlags.NSW : 0;
      return factory.addRecExpr(
          narrow.loop(),
          ofStart(headerPhi.initial(), depth - 1),
          factory.resize(narrow.step(), width, signed),
          flags);
    }
    return (Formula.of(value) instanceof Formula.Binary binary
            && (NoWrapInference.flagsOf(binary) & NoWrapFlags.of(signed)) != 0)
        ? ofNoWrap(binary, plain, depth - 1)
        : plain;
  }

  /** Extends a start value. As in LLVM, only an outer induction variable is looked into. */
  private SCEV ofStart(Value initial, int depth) {
    return of(initial, table.get(initial).headerPhi == null ? 0 : depth);
  }

  /** Moves the extension into an operation that does not overflow, where LLVM does so too. */
  private SCEV ofNoWrap(Formula.Binary binary, SCEV plain, int depth) {
    if (binary.operator() == IntegerOperator.SUB && signed && !plain.isAffine()) {
      return factory.minus(of(binary.left(), depth / 2), of(binary.right(), depth / 2));
    }
    // Take the constant out of the extended start, so that i + 1 stays one more than i.
    boolean hidesOffset =
        binary.operator() == IntegerOperator.ADD
            && plain.isAffine()
            && plain.start().kind().isExtension()
            && table.of(binary.right()).isConstant();
    SCEV sum =
        hidesOffset ? factory.addExpr(of(binary.left(), depth), of(binary.right(), 0)) : plain;
    return sum.isAffine() ? sum : plain;
  }
}
