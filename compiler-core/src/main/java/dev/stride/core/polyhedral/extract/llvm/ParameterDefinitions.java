package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.semantics.GEPOffset;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Relates the parameters that a model takes to be independent, such as {@code n} and the remainder
 * {@code n & 7} of an unrolled loop, by how they are computed. It takes integers of 32 bits or more
 * not to wrap, as with real sizes. So it may decide what pays, but never what is legal.
 */
final class ParameterDefinitions {
  private static final int MAX_DEPTH = 8;

  private final DetectionContext context;
  private final Map<Value, Polynomial> known = new HashMap<>();
  private final Map<Object, Polynomial> addresses = new HashMap<>();
  private final List<Constraint> equations = new ArrayList<>();
  private int unknowns;

  ParameterDefinitions(DetectionContext context, List<Constraint> constraints) {
    this.context = context;
    Map<Value, Symbol.Parameter> parameters = new LinkedHashMap<>();
    constraints.stream()
        .flatMap(Constraint::sides)
        .flatMap(QuasiAffine::parameters)
        .filter(each -> context.preloadOf(each) == null)
        .forEach(each -> parameters.put(context.valueOf(each), each));
    parameters.forEach((value, parameter) -> known.put(value, parameter.toPolynomial()));
    parameters.forEach(this::define);
  }

  /** Returns an equation for each integer parameter whose computation is understood. */
  List<Constraint> equations() {
    return equations;
  }

  /**
   * Replaces each comparison of addresses by one of their offsets if they have one root. Otherwise
   * the arrays may lie anywhere, so it is taken to hold.
   */
  Constraint withoutAddresses(Constraint constraint) {
    if (constraint instanceof Constraint.Junction junction) {
      List<Constraint> parts = Lists.map(junction.parts(), this::withoutAddresses);
      return junction.all() ? Constraint.all(parts) : Constraint.any(parts);
    }
    Constraint relation =
        constraint.map(
            number ->
                QuasiAffine.withoutGroups(number)
                    .substitute(key -> addresses.getOrDefault(key, Polynomial.variable(key))));
    return relation.sides().flatMap(QuasiAffine::parameters).allMatch(Symbol.Parameter::isSigned)
        ? relation
        : Constraint.of(true);
  }

  private void define(Value value, Symbol.Parameter parameter) {
    if (!parameter.isSigned()) {
      addresses.put(parameter, addressOf(value, 0));
      return;
    }
    Polynomial definition = compute(value, 0);
    if (definition != null) {
      equations.add(
          Constraint.test(parameter.toPolynomial().minus(definition), Constraint.Sign.ZERO));
    }
  }

  private Polynomial addressOf(Value pointer, int depth) {
    if (depth < MAX_DEPTH && Formula.of(pointer) instanceof Formula.GEP address) {
      List<GEPOffset> terms = GEPOffset.of(address, context.layout);
      if (terms != null && !Lists.any(terms, GEPOffset::isScalable)) {
        Polynomial sum = addressOf(address.inputs().get(0), depth + 1);
        for (GEPOffset term : terms) {
          Value index = term.index();
          sum = sum.plus((index == null ? Polynomial.of(1) : read(index, 0)).times(term.bytes()));
        }
        return sum;
      }
    }
    return known.computeIfAbsent(pointer, key -> unknown(Long.SIZE, false));
  }

  private Polynomial read(Value value, int depth) {
    context.budget.tick();
    if (Values.integer(value).isPresent()) {
      return Polynomial.of(Values.integer(value).getAsLong());
    }
    Polynomial result = known.get(value);
    if (result == null) {
      result = depth < MAX_DEPTH ? compute(value, depth + 1) : null;
      result = result == null ? unknown(value) : result;
      known.put(value, result);
    }
    return result;
  }

  private @Nullable Polynomial compute(Value value, int depth) {
    if (!(value.type() instanceof IntegerType type) || type.width() < Integer.SIZE) {
      return null;
    }
    Formula formula = Formula.of(value);
    Polynomial result = null;
    if (formula instanceof Formula.Binary binary) {
      result = binary(binary, read(binary.left(), depth), read(binary.right(), depth));
    } else if (formula instanceof Formula.Resize cast) {
      Polynomial operand = read(cast.operand(), depth);
      result = cast.signed() ? operand : unsigned(operand, operand, value);
    }
    return (result == null || ScopAffinator.isTooHeavy(result)) ? null : result;
  }

  private @Nullable Polynomial binary(Formula.Binary binary, Polynomial left, Polynomial right) {
    BigInteger constant = right.constant();
    BigInteger divisor = (right.isConstant() && constant.signum() > 0) ? constant : null;
    BigInteger power =
        (divisor != null && divisor.bitLength() < 7)
            ? BigInteger.ONE.shiftLeft(divisor.intValue())
            : null;
    Value source = binary.left();
    return switch (binary.operator()) {
      case ADD -> left.plus(right);
      case SUB -> left.minus(right);
      // A larger factor is that of a hash, which wraps on purpose.
      case MUL -> constant.bitLength() < Short.SIZE ? left.times(right) : null;
      case SHL -> (power == null || power.bitLength() > Short.SIZE) ? null : left.times(power);
      case SMIN -> QuasiAffine.minMax(false, List.of(left, right));
      case SMAX -> QuasiAffine.minMax(true, List.of(left, right));
      case AND -> right.isConstant() ? masked(left, constant) : null;
      case ASHR -> power == null ? null : QuasiAffine.floor(left, power);
      case LSHR -> power == null ? null : unsigned(left, QuasiAffine.floor(left, power), source);
      case UDIV, SDIV ->
          divisor == null ? null : unsigned(left, QuasiAffine.floor(left, divisor), source);
      case UREM, SREM ->
          divisor == null ? null : unsigned(left, QuasiAffine.modulo(left, divisor), source);
      default -> null;
    };
  }

  /** Returns null unless the mask is one run of bits. */
  private static @Nullable Polynomial masked(Polynomial number, BigInteger mask) {
    BigInteger low = mask.and(mask.negate());
    BigInteger high = mask.add(low);
    if (mask.signum() == 0 || high.signum() < 0 || high.bitCount() > 1) {
      return null;
    }
    return (high.signum() == 0 ? number : QuasiAffine.modulo(number, high))
        .minus(QuasiAffine.modulo(number, low));
  }

  /** Returns the result where an operand is not negative, and any value of a type elsewhere. */
  private Polynomial unsigned(Polynomial operand, Polynomial result, Value ofType) {
    return QuasiAffine.select(
        Constraint.atLeast(operand, Polynomial.ZERO), result, unknown(ofType));
  }

  private Polynomial unknown(Value ofType) {
    return unknown((int) context.layout.sizeInBits(ofType.type()), true);
  }

  /** The ids are negative, so the model's own parameters keep theirs. */
  private Polynomial unknown(int width, boolean isSigned) {
    return new Symbol.Parameter(--unknowns, width, isSigned).toPolynomial();
  }
}
