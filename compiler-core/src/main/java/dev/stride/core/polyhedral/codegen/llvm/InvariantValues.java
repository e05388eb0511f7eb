package dev.stride.core.polyhedral.codegen.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.alias.Speculation;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.CallSite;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.UnaryOp;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.codegen.AstExprBuilder;
import dev.stride.core.polyhedral.extract.llvm.Inspection;
import dev.stride.core.polyhedral.extract.llvm.Preload;
import dev.stride.core.polyhedral.extract.llvm.RegionInvariants;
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
  private final AstNodeBuilder codegen;
  private final RegionInvariants invariants;
  private final RegionVersioning versioning;
  private final Map<Value, Value> escapes;
  final OpBuilder builder;

  /** Computes polynomials of the parameters before the SCoP, where nothing is known of them yet. */
  final AstExprBuilder exprBuilder;

  private final Map<Value, Value> hoisted = new HashMap<>();
  private final Map<Operation, Value> preloaded = new HashMap<>();
  private final Map<Symbol.Parameter, Value> parameters = new HashMap<>();

  /** Takes in {@code escapes} the phi that replaces each value escaping from an earlier SCoP. */
  InvariantValues(AstNodeBuilder codegen, Map<Value, Value> escapes, Rewriter rewriter) {
    this.region = codegen.scop.region();
    this.codegen = codegen;
    this.invariants = codegen.scop.detected().invariants();
    this.versioning = codegen.versioning;
    this.escapes = escapes;
    this.builder = OpBuilder.llvm(rewriter).atEnd(versioning.split);
    this.exprBuilder =
        new AstExprBuilder(
            builder,
            new PolynomialBounds(Map.of()),
            symbol -> parameter((Symbol.Parameter) symbol),
            new HashMap<>());
  }

  /** Returns the new value for one that is defined before the SCoP or is invariant in it. */
  Value invariant(Value value) {
    if (!region.defines(value)) {
      return escapes.getOrDefault(value, value);
    } else if (invariants.leaderOf(value) != value) {
      return invariant(invariants.leaderOf(value));
    }
    Value known = hoisted.get(value);
    if (known == null) {
      Operation op = requireNonNull(value.definingOp());
      known =
          op.hasTrait(Trait.PHI)
              ? versioning.enteringValue(op)
              : invariants.isInvariantLoad(op) ? preload(op) : hoist(op);
      hoisted.put(value, known);
    }
    return known;
  }

  /** Returns the hoisted copy of an invariant {@code freeze}, whose choice the model relies on. */
  Optional<Value> hoistedFreeze(OpResult value) {
    return (Values.definedBy(value, UnaryOp.FREEZE) != null && invariants.contains(value))
        ? Optional.of(invariant(value))
        : Optional.empty();
  }

  /**
   * Executes a load early. Where its guard fails it reads a slot instead, and the check fails too.
   */
  private Value preload(Operation load) {
    Value known = preloaded.get(load);
    if (known == null) {
      Inspection.Load plan = requireNonNull(codegen.scop.inspection().loads().get(load));
      Type type = load.result().type();
      long alignment = Accesses.alignment(load);
      Value address = addressOf(plan.base(), plan.offset());
      if (!plan.guard().equals(Constraint.of(true))) {
        Value dummy =
            codegen.allocas.allocate(
                type, alignment, builder.ir.names().intern("polly.preload.dummy"));
        address = builder.select(exprBuilder.emit(plan.guard()), address, dummy);
      }
      known =
          builder.freeze(
              builder.named(
                  builder.load(address, type, alignment),
                  "polly.preload.",
                  load.result().name(),
                  ""));
      preloaded.put(load, known);
    }
    return known;
  }

  Value addressOf(Value base, Polynomial offset) {
    return offset.isZero()
        ? invariant(base)
        : builder.gep(
            invariant(base), IntegerType.I8, exprBuilder.emit(offset, IntegerType.I64), 0);
  }

  private Value hoist(Operation op) {
    List<Value> operands = Lists.map(op.operands(), each -> invariant(invariants.leaderOf(each)));
    if (Formula.of(op.result()) instanceof Formula.Binary binary
        && binary.operator().isDivRem()
        && !Speculation.isSafe(op)) {
      operands.replaceAll(builder::freezeIfMaybePoison);
      operands.set(1, safeDivisor(operands.get(0), operands.get(1), binary.operator()));
    }
    Operation copy = builder.clone(op, operands);
    Speculation.dropConditionalFacts(copy);
    Speculation.dropLocation(copy);
    if (op.properties() instanceof CallSite site && !Speculation.isSafe(op)) {
      // An attribute such as noundef holds only where the original runs.
      Signature plain = Signature.plain(site.signature().type());
      copy.setProperties(new CallSite(plain, site.argumentCount(), site.tail(), site.bundles()));
    }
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
    Value known = parameters.get(parameter);
    if (known == null) {
      Preload load = region.context().preloadOf(parameter);
      known =
          integerOf(
              load == null ? invariant(region.context().valueOf(parameter)) : preload(load.load()));
      if (load != null && load.minus() != null) {
        known = builder.binary(BinaryOp.SUB, 0, known, integerOf(preload(load.minus())));
      }
      known =
          parameter.isSigned()
              ? known
              : builder.intCast(known, new IntegerType(2 * parameter.width()), false);
      parameters.put(parameter, known);
    }
    return known;
  }

  private Value integerOf(Value value) {
    return builder.freezeIfMaybePoison(
        value.type() instanceof PointerType pointer
            ? builder.create(
                CastOp.PTRTOINT,
                new IntegerType((int) region.context().layout().sizeInBits(pointer)),
                value)
            : value);
  }
}
