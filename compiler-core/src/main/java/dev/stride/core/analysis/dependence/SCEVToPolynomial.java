package dev.stride.core.analysis.dependence;

import dev.stride.core.analysis.algebra.Facts;
import dev.stride.core.analysis.algebra.NoWrapFlags;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.Term;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.semantics.GEPOffset;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.LinearForm;
import dev.stride.core.math.Polynomial;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads values and expressions as polynomials in the iteration numbers, as they are whenever one
 * access runs. Its address is not poison then, so the flags of what computes it hold, if only then.
 */
final class SCEVToPolynomial {
  private static final int DEEPEST = 12;
  private static final int MOST_MONOMIALS = 48;
  private static final int HEAVIEST = 128;

  /** Polynomials that are 0 whenever the access runs. */
  final List<Polynomial> identities = new ArrayList<>();

  private final ScalarEvolution evolution;
  private final Facts facts;
  private final @Nullable NestedLoop scope;
  private final Map<List<Object>, Polynomial> known = new HashMap<>();

  SCEVToPolynomial(ScalarEvolution evolution, Block block) {
    this.evolution = evolution;
    this.facts = evolution.factsAt(block);
    this.scope = evolution.nest().loopOf(block);
  }

  private static boolean isSmall(Polynomial polynomial) {
    return polynomial.monomials().size() <= MOST_MONOMIALS && polynomial.weight() <= HEAVIEST;
  }

  private SCEV expressionOf(Value value) {
    return evolution.atScope(evolution.of(value), scope);
  }

  /** A number that is not negative is always read as signed, so that it has one variable. */
  Polynomial of(LinearForm<Term> form) {
    Polynomial result = Polynomial.of(form.constant());
    for (Map.Entry<Term, BigInteger> entry : form.terms().entrySet()) {
      result = result.plus(of(entry.getKey()).times(entry.getValue()));
    }
    return result;
  }

  /** Opens what a linear form could not. */
  private Polynomial of(Term term) {
    Polynomial opened =
        (term instanceof Term.Reading reading && reading.expression().size() <= MOST_MONOMIALS)
            ? open(reading.expression(), reading.signed())
            : null;
    return (opened != null && isSmall(opened)) ? opened : Polynomial.variable(keyOf(term));
  }

  private @Nullable Polynomial open(SCEV expression, boolean asked) {
    boolean signed = asked || facts.hull(expression, true).isNonNegative();
    boolean isExact = evolution.algebra().wraps().has(expression, NoWrapFlags.of(signed));
    if (!expression.isAffine()) {
      boolean scalesCounter =
          isExact && expression.is(Kind.PRODUCT) && expression.has(SCEV::isAffine);
      return scalesCounter ? combine(expression, factor -> of(factor, signed)) : null;
    } else if (isExact) {
      return along(
          expression.loop(), of(expression.start(), signed), of(expression.step(), signed));
    }
    // One that may wrap is what it would be otherwise, less some multiple of 2 to its width.
    Polynomial unwrapped = congruentTo(expression);
    BigInteger modulus = BigInteger.ONE.shiftLeft(expression.width());
    Polynomial lifted = signed ? unwrapped.plus(Polynomial.of(modulus.shiftRight(1))) : unwrapped;
    return unwrapped.isLinear()
        ? unwrapped.minus(Polynomial.variable(new Polynomial.Floor(lifted, modulus)).times(modulus))
        : null;
  }

  private Term keyOf(Term term) {
    return (term instanceof Term.Reading reading
            && facts.hull(reading.expression(), true).isNonNegative())
        ? new Term.Reading(reading.expression(), true)
        : term;
  }

  Polynomial of(SCEV expression, boolean signed) {
    return of(facts.formOf(expression, signed));
  }

  /** Equal to it modulo 2 to its width. */
  Polynomial congruentTo(SCEV expression) {
    Polynomial result = null;
    if (expression.is(Kind.SUM) || expression.is(Kind.PRODUCT)) {
      result = combine(expression, this::congruentTo);
    } else if (expression.isAffine()) {
      result =
          along(expression.loop(), congruentTo(expression.start()), congruentTo(expression.step()));
    }
    if (result == null) {
      return of(expression, true);
    }
    return isSmall(result)
        ? result
        : Polynomial.variable(keyOf(new Term.Reading(expression, true)));
  }

  /** Of a sum or a product. It stops early at a result that is too large to be used. */
  private Polynomial combine(SCEV expression, Function<SCEV, Polynomial> reading) {
    Polynomial total = reading.apply(expression.operand(0));
    for (int index = 1; index < expression.operands().size() && isSmall(total); index++) {
      Polynomial next = reading.apply(expression.operand(index));
      total = expression.is(Kind.SUM) ? total.plus(next) : product(total, next);
    }
    return total;
  }

  private Polynomial along(NestedLoop loop, Polynomial start, Polynomial step) {
    return start.plus(product(step, Polynomial.variable(new Term.Iteration(loop))));
  }

  private Polynomial product(Polynomial left, Polynomial right) {
    evolution.algebra().budget().tick(left.monomials().size() * right.monomials().size());
    return (left.isConstant() || right.isConstant())
        ? left.times(right)
        : asFactor(left).times(asFactor(right));
  }

  /** A sum that no loop changes stays whole, since it may be the size of a row. */
  private static Polynomial asFactor(Polynomial factor) {
    boolean varies = factor.variables().anyMatch(Term.Iteration.class::isInstance);
    if (factor.monomials().size() == 1
        || (varies && factor.monomials().size() <= MOST_MONOMIALS / 4)) {
      return factor;
    }
    BigInteger content = factor.content();
    return Polynomial.variable(new Polynomial.Floor(factor.dividedBy(content), BigInteger.ONE))
        .times(content);
  }

  /** The exact offset of a pointer from its base; null unless flags show it. */
  @Nullable Polynomial offsetOf(Value pointer, SCEV base) {
    Polynomial total = Polynomial.of(0);
    Value rest = pointer;
    for (int depth = 0; evolution.of(rest) != base; depth++) {
      if (depth == DEEPEST
          || !(Formula.of(rest) instanceof Formula.GEP address)
          || (address.flags() & Flags.NUSW) == 0) {
        return null;
      }
      List<GEPOffset> strides = GEPOffset.of(address, evolution.layout());
      if (strides == null
          || strides.stream()
              .anyMatch(stride -> stride.isScalable() || !fits(stride.index(), base.width()))) {
        return null;
      }
      for (GEPOffset stride : strides) {
        Value index = stride.index();
        total =
            total.plus(
                (index == null ? Polynomial.of(1) : of(index, true, DEEPEST))
                    .times(BigInteger.valueOf(stride.bytes())));
      }
      rest = address.inputs().get(0);
    }
    return total;
  }

  private boolean fits(@Nullable Value index, int width) {
    return index == null || (evolution.describes(index) && evolution.of(index).width() <= width);
  }

  private Polynomial of(Value value, boolean signed, int depth) {
    List<Object> question = List.of(value, signed);
    Polynomial result = known.get(question);
    if (result == null) {
      SCEV expression = expressionOf(value);
      Polynomial opened =
          (depth == 0 || expression.isConstant()) ? null : open(value, signed, depth - 1);
      result = of(expression, signed);
      if (opened != null && isSmall(opened) && !opened.equals(result)) {
        // Guards speak of the expression, so a sum that no loop changes keeps its variable.
        identities.add(opened.minus(result));
        result =
            (!opened.isLinear() || opened.variables().anyMatch(Term.Iteration.class::isInstance))
                ? opened
                : result;
      }
      known.put(question, result);
    }
    return result;
  }

  private @Nullable Polynomial open(Value value, boolean signed, int depth) {
    Formula formula = Formula.of(value);
    if (formula == null || !formula.inputs().stream().allMatch(evolution::describes)) {
      SCEV expression = evolution.of(value);
      Value initial = evolution.initialValueIfExact(value, signed);
      return (initial != null && expression.loop().contains(scope))
          ? along(expression.loop(), of(initial, signed, depth), of(expression.step(), signed))
          : null;
    } else if (formula instanceof Formula.Resize resize) {
      int growth = evolution.of(value).width() - evolution.of(resize.operand()).width();
      return (growth == 0 || (growth > 0 && (signed || !resize.signed())))
          ? of(resize.operand(), growth == 0 ? signed : resize.signed(), depth)
          : null;
    } else if (formula instanceof Formula.MinMax extreme) {
      return (signed && extreme.applied().map().results().size() == 1)
          ? of(extreme.applied().map().result(0), extreme.applied(), depth)
          : null;
    }
    return formula instanceof Formula.Binary binary ? ofExact(binary, signed, depth) : null;
  }

  private @Nullable Polynomial ofExact(Formula.Binary binary, boolean signed, int depth) {
    if ((binary.flags() & (Flags.DISJOINT | (signed ? Flags.NSW : Flags.NUW))) == 0) {
      return null;
    }
    Polynomial left = of(binary.left(), signed, depth);
    Polynomial right = of(binary.right(), signed, depth);
    boolean isShift =
        right.isConstant()
            && right.constant().signum() >= 0
            && right.constant().bitLength() < Byte.SIZE;
    return switch (binary.operator()) {
      case ADD, OR -> left.plus(right);
      case SUBTRACT -> left.minus(right);
      case MULTIPLY -> product(left, right);
      case SHIFT_LEFT ->
          isShift ? left.times(BigInteger.ONE.shiftLeft(right.constant().intValue())) : null;
      default -> null;
    };
  }

  /**
   * Affine maps are functions of whole numbers. Null for a division by what is no positive
   * constant.
   */
  @Nullable Polynomial of(AffineExpression expression, AffineValueMap applied) {
    return of(expression, applied, DEEPEST);
  }

  private @Nullable Polynomial of(AffineExpression expression, AffineValueMap applied, int depth) {
    if (expression instanceof AffineExpression.Literal literal) {
      return Polynomial.of(IntegerType.of(evolution.indexWidth()).wrap(literal.value()));
    }
    if (!(expression instanceof AffineExpression.Binary binary)) {
      return of(applied.operands().get(applied.map().positionOf(expression)), true, depth);
    }
    Polynomial left = binary.size() > 2 * MOST_MONOMIALS ? null : of(binary.left(), applied, depth);
    Polynomial right = left == null ? null : of(binary.right(), applied, depth);
    if (left == null || right == null || !isSmall(left) || !isSmall(right)) {
      return null;
    }
    BigInteger divisor = right.isConstant() ? right.constant() : BigInteger.ZERO;
    Function<Polynomial, Polynomial> floor =
        dividend -> Polynomial.variable(new Polynomial.Floor(dividend, divisor));
    return switch (binary.operator()) {
      case ADD -> left.plus(right);
      case MULTIPLY -> product(left, right);
      case FLOOR_DIVIDE -> divisor.signum() > 0 ? floor.apply(left) : null;
      case CEILING_DIVIDE ->
          divisor.signum() > 0 ? floor.apply(left.plus(right).minus(Polynomial.of(1))) : null;
      case MODULO -> divisor.signum() > 0 ? left.minus(floor.apply(left).times(divisor)) : null;
    };
  }
}
