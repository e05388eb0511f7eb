package dev.stride.core.analysis.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.ExtendedValue;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.array.DelinearizedAccess;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.support.Lists;
import java.util.HashSet;
import java.util.Set;

/**
 * Proves that the flat subscript of an access does not wrap, without which its rows would be out of
 * bounds.
 */
public record FlatSubscripts(ScalarEvolution scev) {
  private static final int MAX_DEPTH = 12;

  public boolean cannotWrap(Operation access, DelinearizedAccess shape) {
    return Lists.all(
            requireNonNull(Accesses.subscripts(access)).operands(),
            operand -> isExact(operand, new HashSet<>(), 0))
        || walksRowByRow(access, shape);
  }

  /**
   * An affine map does not wrap by its definition. Other arithmetic needs a flag, or small
   * operands.
   */
  private boolean isExact(Value value, Set<Value> seen, int depth) {
    Formula formula = Formula.of(value);
    if (formula == null
        || !seen.add(value)
        || !ExtendedValue.fitsInIndex(value)
        || ExtendedValue.of(value).isNarrow()) {
      return true;
    } else if (formula instanceof Formula.Binary binary
        && SubscriptAffinator.isRing(binary.operator())
        && (binary.flags() & Flags.NSW) == 0) {
      int left = bitsOf(binary.left());
      int right = bitsOf(binary.right());
      int bits =
          switch (binary.operator()) {
            case MUL -> left + right;
            case SHL -> left + (1 << Math.min(right, Byte.SIZE));
            default -> Math.max(left, right) + 1;
          };
      if (bits >= Long.SIZE) {
        return false;
      }
    }
    return depth < MAX_DEPTH
        && Lists.all(formula.inputs(), input -> isExact(input, seen, depth + 1));
  }

  private int bitsOf(Value value) {
    return scev.isSCEVable(value)
        ? scev.factory().range(scev.of(value), true).magnitude().bitLength()
        : Long.SIZE;
  }

  /**
   * Returns true if the access has been made in each earlier row, from row 0 or 1 on. It was in
   * bounds there, and one more row cannot take it past the sign bit and back.
   */
  private boolean walksRowByRow(Operation access, DelinearizedAccess shape) {
    SCEV row = shape.subscripts().get(0);
    if (shape.sizes().size() != 1
        || !row.isAffine()
        || !row.step().isConstant(1)
        || !(row.start().isConstant(0) || row.start().isConstant(1))) {
      return false;
    }
    Operation rows = row.loop().operation();
    for (Operation outer = access.parentOp(); outer != rows; outer = outer.parentOp()) {
      if (!(RegionFlow.of(outer) instanceof RegionFlow.Counted)
          || outer.operands().stream()
              .anyMatch(each -> isBound(each) && Values.isDefinedInside(each, rows))) {
        return false;
      }
    }
    return RegionFlow.of(rows) instanceof RegionFlow.Counted;
  }

  private static boolean isBound(Value operand) {
    return operand.type() instanceof IntegralType && operand.constantValue() == null;
  }
}
