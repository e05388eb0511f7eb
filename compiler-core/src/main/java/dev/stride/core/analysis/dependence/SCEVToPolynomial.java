package dev.stride.core.analysis.dependence;

import dev.stride.core.analysis.algebra.Facts;
import dev.stride.core.analysis.algebra.NoWrapFlags;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.Term;
import dev.stride.core.analysis.array.ViewComposition;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.llvm.semantics.GEPOffset;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.DescriptorField;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.LinearForm;
import dev.stride.core.math.Polynomial;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Converts values and SCEVs to polynomials in the iteration numbers, for one access. When that runs
 * its address is not poison, so the nsw and nuw flags of the ops that compute it hold.
 */
final class SCEVToPolynomial {
  private static final int MAX_DEPTH = 12;
  private static final int MAX_MONOMIALS = 48;
  private static final int MAX_WEIGHT = 128;

  /** Polynomials that are 0 whenever the access runs. */
  final List<Polynomial> identities = new ArrayList<>();

  /** The variables that count how often a recurrence has wrapped. */
  final Set<Object> wrapCounts = new HashSet<>();

  final Facts facts;
  private final ScalarEvolution scev;
  private final ViewComposition views;
  private final @Nullable NestedLoop scope;
  private final Map<List<Object>, Polynomial> known = new HashMap<>();
  private final Map<Value, Polynomial> fields = new HashMap<>();
  private int fieldDepth;

  SCEVToPolynomial(ScalarEvolution scev, ViewComposition views, Block block) {
    this.views = views;
    this.scev = scev;
    this.facts = scev.factsAt(block);
    this.scope = scev.nest().loopOf(block);
  }

  private static boolean isSmall(Polynomial polynomial) {
    return polynomial.monomials().size() <= MAX_MONOMIALS && polynomial.weight() <= MAX_WEIGHT;
  }

  private SCEV expressionOf(Value value) {
    return scev.atScope(scev.of(value), scope);
  }

  /** Converts a linear form. A non-negative term is read as signed, so it has one variable. */
  Polynomial of(LinearForm<Term> form) {
    Polynomial result = Polynomial.of(form.constant());
    for (Map.Entry<Term, BigInteger> entry : form.terms().entrySet()) {
      result = result.plus(of(entry.getKey()).times(entry.getValue()));
    }
    return result;
  }

  /** Expands a term that a linear form keeps opaque, or else makes it a variable. */
  private Polynomial of(Term term) {
    Polynomial expanded =
        (term instanceof Term.Expr reading && reading.expression().size() <= MAX_MONOMIALS)
            ? expand(reading.expression(), reading.signed())
            : null;
    return (expanded != null && isSmall(expanded)) ? expanded : variableOf(keyOf(term));
  }

  /** Reads a query of a memref, such as {@code memref.dim}, as the views of that memref do. */
  private Polynomial variableOf(Term term) {
    Polynomial variable = Polynomial.variable(term);
    if (!(term instanceof Term.Expr reading
        && reading.signed()
        && reading.expression().is(Kind.UNKNOWN))) {
      return variable;
    }
    Value value = reading.expression().value();
    DescriptorField field = DescriptorField.of(value);
    if (field != null && fieldDepth < MAX_DEPTH && fields.putIfAbsent(value, variable) == null) {
      fieldDepth++;
      Polynomial number = of(views.valueOf(field));
      fieldDepth--;
      if (isSmall(number) && number.isLinear()) {
        fields.put(value, number);
      }
    }
    return fields.getOrDefault(value, variable);
  }

  /** Converts the values in a polynomial of a view. A term that grows too large is left open. */
  Polynomial of(Polynomial ofValues) {
    Polynomial sum = Polynomial.ZERO;
    for (Map.Entry<Map<Object, Integer>, BigInteger> term : ofValues.monomials().entrySet()) {
      sum = sum.plus(ofMonomial(term.getKey()).times(term.getValue()));
    }
    return sum;
  }

  private Polynomial ofMonomial(Map<Object, Integer> monomial) {
    Polynomial product = Polynomial.of(1);
    for (Map.Entry<Object, Integer> factor : monomial.entrySet()) {
      Polynomial base = ofVariable(factor.getKey());
      for (int power = 0; power < factor.getValue(); power++) {
        scev.factory().budget().tick(product.monomials().size() * base.monomials().size());
        product = product.times(base);
        if (!isSmall(product)) {
          return Polynomial.variable(monomial);
        }
      }
    }
    return product;
  }

  private Polynomial ofVariable(Object variable) {
    if (variable instanceof Polynomial.Floor floor) {
      return Polynomial.variable(new Polynomial.Floor(of(floor.dividend()), floor.divisor()));
    }
    return variable instanceof Value value
        ? of(value, true, MAX_DEPTH)
        : Polynomial.variable(variable);
  }

  private @Nullable Polynomial expand(SCEV expr, boolean asSigned) {
    boolean signed = asSigned || facts.range(expr, true).isNonNegative();
    boolean isExact = scev.factory().noWrap().has(expr, NoWrapFlags.of(signed));
    if (!expr.isAffine()) {
      boolean scalesAddRec = isExact && expr.is(Kind.MUL) && expr.contains(SCEV::isAffine);
      return scalesAddRec ? combine(expr, factor -> of(factor, signed)) : null;
    } else if (isExact) {
      return addRec(expr.loop(), of(expr.start(), signed), of(expr.step(), signed));
    }
    // A wrapping AddRec is its unwrapped value minus a multiple of 2^width.
    Polynomial unwrapped = congruentTo(expr);
    BigInteger modulus = BigInteger.ONE.shiftLeft(expr.width());
    Polynomial lifted = signed ? unwrapped.plus(Polynomial.of(modulus.shiftRight(1))) : unwrapped;
    Polynomial.Floor wraps = new Polynomial.Floor(lifted, modulus);
    wrapCounts.add(wraps);
    return unwrapped.isLinear() ? unwrapped.minus(Polynomial.variable(wraps).times(modulus)) : null;
  }

  private Term keyOf(Term term) {
    return (term instanceof Term.Expr reading
            && facts.range(reading.expression(), true).isNonNegative())
        ? new Term.Expr(reading.expression(), true)
        : term;
  }

  Polynomial of(SCEV expr, boolean signed) {
    return of(facts.formOf(expr, signed));
  }

  /** Returns a polynomial that equals the expression modulo {@code 2^width}. */
  Polynomial congruentTo(SCEV expr) {
    Polynomial result = null;
    if (expr.is(Kind.ADD) || expr.is(Kind.MUL)) {
      result = combine(expr, this::congruentTo);
    } else if (expr.isAffine()) {
      result = addRec(expr.loop(), congruentTo(expr.start()), congruentTo(expr.step()));
    }
    if (result == null) {
      return of(expr, true);
    }
    return isSmall(result) ? result : Polynomial.variable(keyOf(new Term.Expr(expr, true)));
  }

  /** Converts a sum or a product. It stops early once the result is too large to be used. */
  private Polynomial combine(SCEV expr, Function<SCEV, Polynomial> reading) {
    Polynomial total = reading.apply(expr.operand(0));
    for (int index = 1; index < expr.operands().size() && isSmall(total); index++) {
      Polynomial next = reading.apply(expr.operand(index));
      total = expr.is(Kind.ADD) ? total.plus(next) : product(total, next);
    }
    return total;
  }

  private Polynomial addRec(NestedLoop loop, Polynomial start, Polynomial step) {
    return start.plus(product(step, Polynomial.variable(new Term.Iteration(loop))));
  }

  private Polynomial product(Polynomial left, Polynomial right) {
    scev.factory().budget().tick(left.monomials().size() * right.monomials().size());
    return (left.isConstant() || right.isConstant())
        ? left.times(right)
        : asFactor(left).times(asFactor(right));
  }

  /** Turns an invariant or long sum into one variable, since it may be the size of a row. */
  private static Polynomial asFactor(Polynomial factor) {
    boolean varies = factor.variables().anyMatch(Term.Iteration.class::isInstance);
    if (factor.monomials().size() == 1
        || (varies && factor.monomials().size() <= MAX_MONOMIALS / 4)) {
      return factor;
    }
    BigInteger content = factor.content();
    return Polynomial.variable(new Polynomial.Floor(factor.dividedBy(content), BigInteger.ONE))
        .times(content);
  }

  /** Returns the exact offset of a pointer from its base, or null if a GEP may wrap. */
  @Nullable Polynomial offsetOf(Value pointer, SCEV base) {
    Polynomial total = Polynomial.of(0);
    Value rest = pointer;
    for (int depth = 0; scev.of(rest) != base; depth++) {
      if (depth == MAX_DEPTH
          || !(Formula.of(rest) instanceof Formula.GEP address)
          || (address.flags() & Flags.NUSW) == 0) {
        return null;
      }
      List<GEPOffset> strides = GEPOffset.of(address, scev.layout());
      if (strides == null
          || strides.stream()
              .anyMatch(stride -> stride.isScalable() || !fits(stride.index(), base.width()))) {
        return null;
      }
      for (GEPOffset stride : strides) {
        Value index = stride.index();
        total =
            total.plus(
                (index == null ? Polynomial.of(1) : of(index, true, MAX_DEPTH))
                    .times(BigInteger.valueOf(stride.bytes())));
      }
      rest = address.inputs().get(0);
    }
    return total;
  }

  private boolean fits(@Nullable Value index, int width) {
    return index == null || (scev.isSCEVable(index) && scev.of(index).width() <= width);
  }

  private Polynomial of(Value value, boolean signed, int depth) {
    List<Object> key = List.of(value, signed);
    Polynomial result = known.get(key);
    if (result == null) {
      SCEV expr = expressionOf(value);
      Polynomial expanded =
          (depth == 0 || expr.isConstant()) ? null : expand(value, signed, depth - 1);
      result = of(expr, signed);
      if (expanded != null && isSmall(expanded) && !expanded.equals(result)) {
        // Guards mention the SCEV, so a loop-invariant sum keeps its variable.
        identities.add(expanded.minus(result));
        result =
            (!expanded.isLinear()
                    || expanded.variables().anyMatch(Term.Iteration.class::isInstance))
                ? expanded
                : result;
      }
      known.put(key, result);
    }
    return result;
  }

  private @Nullable Polynomial expand(Value value, boolean signed, int depth) {
    Formula formula = Formula.of(value);
    if (formula == null || !formula.inputs().stream().allMatch(scev::isSCEVable)) {
      SCEV expr = scev.of(value);
      Value initial = scev.initialValueIfExact(value, signed);
      return (initial != null && expr.loop().contains(scope))
          ? addRec(expr.loop(), of(initial, signed, depth), of(expr.step(), signed))
          : null;
    } else if (formula instanceof Formula.Resize resize) {
      int growth = scev.of(value).width() - scev.of(resize.operand()).width();
      return (growth == 0 || (growth > 0 && (signed || !resize.signed())))
          ? of(resize.operand(), growth == 0 ? signed : resize.signed(), depth)
          : null;
    } else if (formula instanceof Formula.MinMax minMax) {
      return (signed && minMax.applied().map().results().size() == 1)
          ? of(minMax.applied().map().result(0), minMax.applied(), depth)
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
      case SUB -> left.minus(right);
      case MUL -> product(left, right);
      case SHL ->
          isShift ? left.times(BigInteger.ONE.shiftLeft(right.constant().intValue())) : null;
      default -> null;
    };
  }

  /** Converts an affine expression. Returns null if it is large or a divisor is not positive. */
  @Nullable Polynomial of(AffineExpression expr, AffineValueMap applied) {
    return of(expr, applied, MAX_DEPTH);
  }

  private @Nullable Polynomial of(AffineExpression expr, AffineValueMap applied, int depth) {
    if (expr instanceof AffineExpression.Literal literal) {
      return Polynomial.of(IntegerType.of(scev.indexWidth()).wrap(literal.value()));
    }
    if (!(expr instanceof AffineExpression.Binary binary)) {
      return of(applied.operandOf(expr), true, depth);
    }
    Polynomial left = binary.size() > 2 * MAX_MONOMIALS ? null : of(binary.left(), applied, depth);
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
