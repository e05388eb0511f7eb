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
 * Provides what a region takes from the code around it. An invariant that the region computes
 * itself is computed once more before the check, in a way that cannot trap.
 */
final class InvariantValues {
  private final ScopRegion span;
  private final DetectedScop outline;
  private final RegionVersioning versions;
  private final Map<Value, Value> merged;
  private final OpBuilder writer;
  private final Map<Value, Value> hoisted = new HashMap<>();
  private final Map<Value, Value> numbers = new HashMap<>();

  /** {@code merged} has what stands for each value that escapes from an earlier region. */
  InvariantValues(
      DetectedScop outline,
      RegionVersioning versions,
      Map<Value, Value> merged,
      Rewriter rewriter) {
    this.span = outline.span();
    this.outline = outline;
    this.versions = versions;
    this.merged = merged;
    this.writer = OpBuilder.llvm(rewriter).atEnd(versions.split);
  }

  /** A value from before the region, or one of its invariants. */
  Value invariant(Value value) {
    if (!span.defines(value)) {
      return merged.getOrDefault(value, value);
    }
    Value known = hoisted.get(value);
    if (known == null) {
      Operation op = requireNonNull(value.definingOp());
      known = op.is(Trait.PHI) ? versions.enteringValue(op) : hoist(op);
      hoisted.put(value, known);
    }
    return known;
  }

  /** If the model rests on what a {@code freeze} chose, the statements must see the same choice. */
  Optional<Value> choiceOf(OpResult value) {
    return (Values.definedBy(value, UnaryOp.FREEZE) != null && outline.isInvariant(value))
        ? Optional.of(invariant(value))
        : Optional.empty();
  }

  private Value hoist(Operation op) {
    List<Value> operands = Lists.map(op.operands(), this::invariant);
    if (Formula.of(op.result()) instanceof Formula.Binary binary
        && binary.operator().divides()
        && !Speculation.isSafe(op)) {
      operands.replaceAll(writer::freezeIfMaybePoison);
      operands.set(1, safeDivisor(operands.get(0), operands.get(1), binary.operator()));
    }
    Operation copy = writer.clone(op, operands);
    Speculation.dropConditionalFacts(copy);
    Speculation.dropLocation(copy);
    return writer.named(copy.result(), "polly.", op.result().name(), "");
  }

  /** The divisor, or 1 where dividing by it is undefined. */
  private Value safeDivisor(Value dividend, Value divisor, IntegerOperator operator) {
    IntegerType type = (IntegerType) divisor.type();
    Value traps = isEqual(divisor, BigInteger.ZERO);
    if (!operator.isUnsigned()) {
      Value isLeast = isEqual(dividend, Interval.ofWidth(type.width(), true).min());
      Value overflows =
          writer.binary(BinaryOp.AND, 0, isLeast, isEqual(divisor, BigInteger.ONE.negate()));
      traps = writer.binary(BinaryOp.OR, 0, traps, overflows);
    }
    return writer.select(traps, writer.integer(type, BigInteger.ONE), divisor);
  }

  private Value isEqual(Value value, BigInteger number) {
    return writer.icmp(ICmpPredicate.EQ, value, writer.integer(value.type(), number));
  }

  /** As a signed integer. It is frozen, since the region may never have looked at it. */
  Value number(Symbol.Parameter parameter) {
    Value value = span.flow().valueOf(parameter);
    Value known = numbers.get(value);
    if (known == null) {
      known = invariant(value);
      if (known.type() instanceof PointerType pointer) {
        int width = (int) span.flow().layout().width(pointer);
        Value address = writer.create(CastOp.PTRTOINT, new IntegerType(width), known);
        known =
            writer.intCast(writer.freezeIfMaybePoison(address), new IntegerType(2 * width), false);
      } else {
        known = writer.freezeIfMaybePoison(known);
      }
      numbers.put(value, known);
    }
    return known;
  }

  /** Computes a condition on the parameters, and branches on it. That must come last. */
  void branchOn(Constraint condition, Block whenTrue, Block whenFalse) {
    PolynomialBounds byType = new PolynomialBounds(Map.of());
    AstExprBuilder check =
        new AstExprBuilder(writer, byType, symbol -> number((Symbol.Parameter) symbol));
    writer.condBr(check.emit(condition), whenTrue, whenFalse);
  }
}
