package dev.stride.core.polyhedral.codegen;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.PolynomialBounds;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Generates code for polynomials and constraints, like Polly's {@code IslExprBuilder}. What must be
 * exact is computed in a type so wide that nothing overflows, which for most loops is i64.
 *
 * @param leaves gives each counter and parameter as a signed integer of any width
 * @param cache the results so far if all code goes into one block, and otherwise null
 */
public record AstExprBuilder(
    OpBuilder builder,
    PolynomialBounds bounds,
    Function<Variable, Value> leaves,
    @Nullable Map<Object, Value> cache) {

  private Value cached(Object key, Supplier<Value> code) {
    Value known = cache == null ? null : cache.get(key);
    if (known == null) {
      known = code.get();
      if (cache != null) {
        cache.put(key, known);
      }
    }
    return known;
  }

  private IntegerType typeFor(Collection<Polynomial> values) {
    int bits = 0;
    for (Polynomial number : values) {
      bits = Math.max(bits, bounds.reach(number).bitLength());
    }
    return new IntegerType((bits / Long.SIZE + 1) * Long.SIZE);
  }

  /** Computes the low bits of a polynomial in a type of any width. */
  public Value emit(Polynomial number, IntegerType type) {
    return cached(List.of(number, type), () -> sum(number, type));
  }

  private Value sum(Polynomial number, IntegerType type) {
    int flags = bounds.reach(number).bitLength() < type.width() ? Flags.NSW : 0;
    Value sum = null;
    for (Map.Entry<Map<Object, Integer>, BigInteger> term : number.monomials().entrySet()) {
      if (!term.getKey().isEmpty()) {
        BigInteger factor = term.getValue();
        boolean subtracts = sum != null && factor.signum() < 0;
        Value product = product(term.getKey(), subtracts ? factor.negate() : factor, type, flags);
        IntegerOperator kind = subtracts ? IntegerOperator.SUB : IntegerOperator.ADD;
        sum = sum == null ? product : builder.binary(kind, flags, sum, product);
      }
    }
    if (sum != null && number.constant().signum() == 0) {
      return sum;
    }
    Value constant = builder.integer(type, number.constant());
    return sum == null ? constant : builder.binary(IntegerOperator.ADD, flags, sum, constant);
  }

  private Value product(
      Map<Object, Integer> monomial, BigInteger factor, IntegerType type, int flags) {
    List<Value> factors = new ArrayList<>();
    // Invariant factors come first, so that LLVM can hoist their product.
    List<Variable> symbols = Lists.map(List.copyOf(monomial.keySet()), Variable.class::cast);
    symbols.sort(Comparator.comparing(QuasiAffine::varies));
    for (Variable symbol : symbols) {
      int exponent = requireNonNull(monomial.get(symbol));
      factors.addAll(Collections.nCopies(exponent, emit(symbol, type)));
    }
    if (!factor.equals(BigInteger.ONE)) {
      factors.add(1, builder.integer(type, factor));
    }
    Value product = factors.get(0);
    for (int index = 1; index < factors.size(); index++) {
      product = builder.binary(IntegerOperator.MUL, flags, product, factors.get(index));
    }
    return product;
  }

  private Value emit(Variable symbol, IntegerType type) {
    return cached(List.of(symbol, type), () -> variable(symbol, type));
  }

  private Value variable(Variable symbol, IntegerType type) {
    if (symbol instanceof Symbol.Group group) {
      return emit(group.content(), type);
    } else if (symbol instanceof Symbol.Select choice) {
      return builder.select(
          emit(choice.condition()), emit(choice.whenTrue(), type), emit(choice.whenFalse(), type));
    } else if (symbol instanceof Polynomial.Floor floor) {
      return builder.sextOrTrunc(floor(floor), type);
    }
    return builder.sextOrTrunc(
        symbol instanceof Symbol.MinMax extreme ? extreme(extreme) : leaves.apply(symbol), type);
  }

  private Value floor(Polynomial.Floor floor) {
    BigInteger divisor = floor.divisor();
    Polynomial decreased = floor.dividend().minus(Polynomial.of(divisor));
    IntegerType type = typeFor(List.of(floor.dividend(), decreased, Polynomial.of(divisor)));
    Value dividend = emit(floor.dividend(), type);
    if (divisor.bitCount() == 1) {
      return builder.binary(
          IntegerOperator.ASHR,
          0,
          dividend,
          builder.integer(type, BigInteger.valueOf(divisor.getLowestSetBit())));
    } else if (!bounds.of(floor.dividend()).isNonNegative()) {
      // sdiv rounds towards zero, so a negative dividend is decreased first.
      Value isNegative =
          builder.icmp(ICmpPredicate.SLT, dividend, builder.integer(type, BigInteger.ZERO));
      Value bias = builder.integer(type, divisor.subtract(BigInteger.ONE));
      dividend =
          builder.select(
              isNegative, builder.binary(IntegerOperator.SUB, 0, dividend, bias), dividend);
    }
    return builder.binary(IntegerOperator.SDIV, 0, dividend, builder.integer(type, divisor));
  }

  private Value extreme(Symbol.MinMax extreme) {
    IntegerType type = typeFor(extreme.operands());

    return extreme.operands().stream()
        .map(operand -> emit(operand, type))
        .reduce((left, right) -> builder.minMax(extreme.isMax(), true, left, right))
        .orElseThrow();
  }

  /** Computes a constraint as an {@code i1}. */
  public Value emit(Constraint constraint) {
    return cached(constraint, () -> test(constraint));
  }

  private Value test(Constraint constraint) {
    if (constraint instanceof Constraint.Junction junction) {
      IntegerOperator kind = junction.all() ? IntegerOperator.AND : IntegerOperator.OR;
      return junction.parts().stream()
          .map(this::emit)
          .reduce((left, right) -> builder.binary(kind, 0, left, right))
          .orElseGet(() -> builder.constant(IntegerAttribute.of(junction.all())));
    }
    Constraint.Relation relation = (Constraint.Relation) constraint;
    Polynomial left = relation.left();
    Polynomial right = relation.right();
    IntegerType type = typeFor(List.of(left, right));
    return builder.icmp(predicateOf(relation.sign()), emit(left, type), emit(right, type));
  }

  public static ICmpPredicate predicateOf(Constraint.Sign sign) {
    return switch (sign) {
      case NON_NEGATIVE -> ICmpPredicate.SGE;
      case ZERO -> ICmpPredicate.EQ;
      case NON_ZERO -> ICmpPredicate.NE;
    };
  }
}
