package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.analysis.alias.DecomposedGEP;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.polyhedral.model.Assumption;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.RangeFinder;
import dev.stride.core.polyhedral.model.Symbol;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Assumes that the first dimension of a Fortran array with a descriptor is contiguous, as it nearly
 * always is. With two unknown strides an array has no shape, and with one its loops do not
 * vectorise.
 */
final class UnitStrides {
  /**
   * In the standard's {@code CFI_cdesc_t}, the base address is first and {@code dim[0].sm} is here.
   */
  private static final int FIRST_STRIDE_OFFSET = 40;

  private UnitStrides() {}

  /** Returns the access with its element size for that stride, and adds the requirement. */
  static MemoryOperand assume(
      MemoryOperand access, DetectionContext context, List<StmtBody.Requirement> requirements) {
    Value descriptor = descriptorOf(access.base().value(), 0, context);
    Polynomial size = access.length().polynomial();
    Map<Polynomial, Polynomial> strides = RangeFinder.byStride(access.address().polynomial());
    if (descriptor == null
        || strides == null
        || strides.containsKey(Polynomial.of(1))
        || !(access.base() instanceof BasePointer.Fixed)
        || !size.isConstant()) {
      return access;
    }
    for (Variable variable : QuasiAffine.symbols(access.address().polynomial()).toList()) {
      // A stride in elements, or the extent of a dimension, would have a factor.
      boolean countsBytes =
          access.address().polynomial().cofactorOf(variable).content().equals(BigInteger.ONE)
              && size.constant().compareTo(BigInteger.ONE) > 0;
      if (countsBytes
          && variable instanceof Symbol.Parameter stride
          && descriptorOf(context.valueOf(stride), FIRST_STRIDE_OFFSET, context) == descriptor) {
        requirements.add(
            new StmtBody.Requirement(
                Assumption.Kind.UNIT_STRIDE,
                access.op(),
                Constraint.test(stride.toPolynomial().minus(size), Constraint.Sign.ZERO)));
        Polynomial offset =
            access
                .address()
                .polynomial()
                .substitute(key -> key.equals(stride) ? size : Polynomial.variable(key));
        return new MemoryOperand(
            access.op(),
            access.operand(),
            access.writes(),
            access.base(),
            access.row(),
            access.address().with(offset, access.address().isExact()),
            access.length());
      }
    }
    return access;
  }

  /** Returns the pointer that a value is loaded from at an offset, or null. */
  private static @Nullable Value descriptorOf(Value field, int offset, DetectionContext context) {
    Operation load = Values.definedBy(field, LoadOp.KIND);
    DecomposedGEP address = load == null ? null : DecomposedGEP.of(load.operand(0), context.layout);
    return (address != null && address.isConstant() && address.offset() == offset)
        ? address.base()
        : null;
  }
}
