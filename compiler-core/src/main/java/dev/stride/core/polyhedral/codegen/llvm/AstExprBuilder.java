package dev.stride.core.polyhedral.codegen.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.ICmpPredicate;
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

/**
 * Computes polynomials and constraints. An exact result is computed in integers so wide that
 * nothing can overflow, which for the bounds and subscripts of most loops is 64 bits.
 */
record AstExprBuilder(
    OpBuilder writer, PolynomialBounds magnitudes, Function<Variable, Value> leaves) {

  private IntegerType typeFor(Collection<Polynomial> numbers) {
    int bits =
        numbers.stream().mapToInt(number -> magnitudes.reach(number).bitLength()).max().orElse(0);
    return new IntegerType((bits / Long.SIZE + 1) * Long.SIZE);
  }

  /** Its low bits, in a type of any width. */
  Value emit(Polynomial number, IntegerType type) {
    int flags = magnitudes.reach(number).bitLength() < type.width() ? Flags.NSW : 0;
    Value sum = null;
    for (Polynomial term : number.terms()) {
      if (!term.isConstant()) {
        boolean subtracts = sum != null && term.monomials().values().iterator().next().signum() < 0;
        Value product = product(subtracts ? term.negate() : term, type, flags);
        BinaryOp kind = subtracts ? BinaryOp.SUB : BinaryOp.ADD;
        sum = sum == null ? product : writer.binary(kind, flags, sum, product);
      }
    }
    Value constant = writer.integer(type, number.constant());
    if (sum == null) {
      return constant;
    }
    return number.constant().signum() == 0
        ? sum
        : writer.binary(BinaryOp.ADD, flags, sum, constant);
  }

  private Value product(Polynomial term, IntegerType type, int flags) {
    Map.Entry<Map<Object, Integer>, BigInteger> monomial =
        term.monomials().entrySet().iterator().next();
    List<Value> factors = new ArrayList<>();
    // What does not vary comes first, so that LLVM finds it whole and hoists it.
    List<Variable> symbols =
        Lists.map(List.copyOf(monomial.getKey().keySet()), Variable.class::cast);
    symbols.sort(Comparator.comparing(QuasiAffine::varies));
    for (Variable symbol : symbols) {
      int exponent = requireNonNull(monomial.getKey().get(symbol));
      factors.addAll(Collections.nCopies(exponent, emit(symbol, type)));
    }
    if (!monomial.getValue().equals(BigInteger.ONE)) {
      factors.add(1, writer.integer(type, monomial.getValue()));
    }
    return factors.stream()
        .reduce((left, right) -> writer.binary(BinaryOp.MUL, flags, left, right))
        .orElseThrow();
  }

  private Value emit(Variable symbol, IntegerType type) {
    if (symbol instanceof Symbol.Group group) {
      return emit(group.content(), type);
    } else if (symbol instanceof Symbol.Choice choice) {
      return writer.select(
          emit(choice.condition()), emit(choice.whenTrue(), type), emit(choice.whenFalse(), type));
    } else if (symbol instanceof Polynomial.Floor floor) {
      return writer.sextOrTrunc(floor(floor), type);
    }
    return writer.sextOrTrunc(
        symbol instanceof Symbol.Extreme extreme ? extreme(extreme) : leaves.apply(symbol), type);
  }

  private Value floor(Polynomial.Floor floor) {
    BigInteger divisor = floor.divisor();
    Polynomial beside = floor.dividend().minus(Polynomial.of(divisor));
    IntegerType type = typeFor(List.of(floor.dividend(), beside, Polynomial.of(divisor)));
    Value dividend = emit(floor.dividend(), type);
    if (divisor.bitCount() == 1) {
      return writer.binary(
          BinaryOp.ASHR, 0, dividend, writer.ir.integer(type, divisor.getLowestSetBit()));
    } else if (!magnitudes.of(floor.dividend()).isNonNegative()) {
      // Division rounds towards zero, so a negative dividend is moved down first.
      Value isNegative = writer.icmp(ICmpPredicate.SLT, dividend, writer.ir.integer(type, 0));
      Value bias = writer.integer(type, divisor.subtract(BigInteger.ONE));
      dividend =
          writer.select(isNegative, writer.binary(BinaryOp.SUB, 0, dividend, bias), dividend);
    }
    return writer.binary(BinaryOp.SDIV, 0, dividend, writer.integer(type, divisor));
  }

  private Value extreme(Symbol.Extreme extreme) {
    IntegerType type = typeFor(extreme.operands());

    return extreme.operands().stream()
        .map(operand -> emit(operand, type))
        .reduce((left, right) -> writer.minMax(extreme.greatest(), true, left, right))
        .orElseThrow();
  }

  /** As an {@code i1}. */
  Value emit(Constraint constraint) {
    if (constraint instanceof Constraint.Junction junction) {
      BinaryOp kind = junction.all() ? BinaryOp.AND : BinaryOp.OR;
      return junction.parts().stream()
          .map(this::emit)
          .reduce((left, right) -> writer.binary(kind, 0, left, right))
          .orElse(writer.ir.constant(IntegerAttribute.of(junction.all())));
    }
    Constraint.Relation relation = (Constraint.Relation) constraint;
    IntegerType type = typeFor(List.of(relation.left(), relation.right()));
    ICmpPredicate condition =
        switch (relation.sign()) {
          case NON_NEGATIVE -> ICmpPredicate.SGE;
          case ZERO -> ICmpPredicate.EQ;
          case NON_ZERO -> ICmpPredicate.NE;
        };
    return writer.icmp(condition, emit(relation.left(), type), emit(relation.right(), type));
  }
}
