package dev.stride.core.polyhedral.codegen.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.alias.Speculation;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.UnaryOp;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Interval;
import dev.stride.core.polyhedral.extract.llvm.DetectedScop;
import dev.stride.core.polyhedral.extract.llvm.ScopRegion;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.PolynomialBounds;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Provides the values that are invariant in a SCoP. One that the SCoP computes itself is computed
 * again before the run-time check, in a way that cannot trap.
 */
final class InvariantValues {
  private final ScopRegion region;
  private final DetectedScop detected;
  private final RegionVersioning versioning;
  private final Map<Value, Value> escapes;
  private final OpBuilder builder;
  private final Map<Value, Value> hoisted = new HashMap<>();
  private final Map<Value, Value> parameters = new HashMap<>();

  /** Takes in {@code escapes} the phi that replaces each value escaping from an earlier SCoP. */
  InvariantValues(AstNodeBuilder codegen, Map<Value, Value> escapes, Rewriter rewriter) {
    this.region = codegen.scop.region();
    this.detected = codegen.scop.detected();
    this.versioning = codegen.versioning;
    this.escapes = escapes;
    this.builder = OpBuilder.llvm(rewriter).atEnd(versioning.split);
  }

  /** Returns the new value for one that is defined before the SCoP or is invariant in it. */
  Value invariant(Value value) {
    if (!region.defines(value)) {
      return escapes.getOrDefault(value, value);
    }
    Value known = hoisted.get(value);
    if (known == null) {
      Operation op = requireNonNull(value.definingOp());
      known = op.hasTrait(Trait.PHI) ? versioning.enteringValue(op) : hoist(op);
      hoisted.put(value, known);
    }
    return known;
  }

  /** Returns the hoisted copy of an invariant {@code freeze}, whose choice the model relies on. */
  Optional<Value> hoistedFreeze(OpResult value) {
    return (Values.definedBy(value, UnaryOp.FREEZE) != null && detected.isInvariant(value))
        ? Optional.of(invariant(value))
        : Optional.empty();
  }

  private Value hoist(Operation op) {
    List<Value> operands = Lists.map(op.operands(), this::invariant);
    if (Formula.of(op.result()) instanceof Formula.Binary binary
        && binary.operator().isDivRem()
        && !Speculation.isSafe(op)) {
      operands.replaceAll(builder::freezeIfMaybePoison);
      operands.set(1, safeDivisor(operands.get(0), operands.get(1), binary.operator()));
    }
    Operation copy = builder.clone(op, operands);
    Speculation.dropConditionalFacts(copy);
    Speculation.dropLocation(copy);
    return builder.named(copy.result(), "polly.", op.result().name(), "");
  }

  /** Returns the divisor, or 1 where the division would be undefined. */
  private Value safeDivisor(Value dividend, Value divisor, IntegerOperator operator) {
    IntegerType type = (IntegerType) divisor.type();
    Value traps = isEqual(divisor, BigInteger.ZERO);
    if (!operator.isUnsigned()) {
      Value isMin = isEqual(dividend, Interval.ofWidth(type.width(), true).min());
      Value overflows =
          builder.binary(BinaryOp.AND, 0, isMin, isEqual(divisor, BigInteger.ONE.negate()));
      traps = builder.binary(BinaryOp.OR, 0, traps, overflows);
    }
    return builder.select(traps, builder.integer(type, BigInteger.ONE), divisor);
  }

  private Value isEqual(Value value, BigInteger number) {
    return builder.icmp(ICmpPredicate.EQ, value, builder.integer(value.type(), number));
  }

  /** Returns a parameter as a signed integer. It is frozen, as the SCoP may never have used it. */
  Value parameter(Symbol.Parameter parameter) {
    Value value = region.context().valueOf(parameter);
    Value known = parameters.get(value);
    if (known == null) {
      known = invariant(value);
      if (known.type() instanceof PointerType pointer) {
        int width = (int) region.context().layout().sizeInBits(pointer);
        Value address = builder.create(CastOp.PTRTOINT, new IntegerType(width), known);
        address = builder.freezeIfMaybePoison(address);
        known = builder.intCast(address, new IntegerType(2 * width), false);
      } else {
        known = builder.freezeIfMaybePoison(known);
      }
      parameters.put(value, known);
    }
    return known;
  }

  /** Computes the run-time check and branches on it. Nothing can be hoisted afterwards. */
  void emitRuntimeCheck(Constraint condition, Block whenTrue, Block whenFalse) {
    PolynomialBounds byType = new PolynomialBounds(Map.of());
    AstExprBuilder check =
        new AstExprBuilder(builder, byType, symbol -> parameter((Symbol.Parameter) symbol));
    builder.condBr(check.emit(condition), whenTrue, whenFalse);
  }
}
