package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.dialect.llvm.constant.ConstantExpression;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.semantics.GEPOffset;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.QuasiAffine;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the integers and pointers that a region uses as quantities. */
final class QuantityReader {
  private static final int DEEPEST = 96;
  private static final int HEAVIEST = 128;
  private static final int WIDEST = 256;
  private static final int MOST_ASSUMPTIONS = 16;

  /** How far it follows what is computed before the region. */
  private static final int FARTHEST_OUTSIDE = 4;

  private final ScopRegion span;
  private final DataLayout layout;
  private final RegionInvariants invariants;
  private final SynthesizableValues recomputation;
  private final ConditionReader truths;
  private final Map<Value, Optional<AffineValue>> known = new HashMap<>();
  private int depth;
  private int distance;

  QuantityReader(ScopRegion span, RegionInvariants invariants, SynthesizableValues recomputation) {
    this.span = span;
    this.layout = span.flow().layout;
    this.invariants = invariants;
    this.recomputation = recomputation;
    this.truths = new ConditionReader(span, invariants, this);
  }

  ConditionReader truths() {
    return truths;
  }

  /** As a use inside a loop sees it, or one outside all. Null if it is no polynomial. */
  @Nullable AffineValue read(Value value, @Nullable Loop place) {
    if (!(value.type() instanceof IntegerType || value.type() instanceof PointerType)
        || width(value.type()) > WIDEST
        || Constants.isUndef(value)
        || Constants.isPoison(value)) {
      return null;
    } else if (!span.defines(value)) {
      return outside(value);
    }
    AffineValue own = atDefinition((OpResult) value);
    Loop home = span.loopOf(((OpResult) value).block());
    if (own == null || home == null || home.contains(place)) {
      return own;
    }
    UnaryOperator<Polynomial> leaving = truths.leaving(home, place, polynomials(own));
    return leaving == null ? null : limited(own.map(leaving));
  }

  private static List<Polynomial> polynomials(AffineValue quantity) {
    return Stream.concat(
            Stream.of(quantity.number()),
            quantity.assumptions().stream().map(NoWrapAssumption::number))
        .toList();
  }

  private static @Nullable AffineValue limited(@Nullable AffineValue quantity) {
    return (quantity == null
            || quantity.assumptions().size() > MOST_ASSUMPTIONS
            || polynomials(quantity).stream().anyMatch(QuantityReader::isTooHeavy))
        ? null
        : quantity;
  }

  static boolean isTooHeavy(Polynomial number) {
    return QuasiAffine.weight(number) > HEAVIEST
        || number.monomials().values().stream()
            .anyMatch(factor -> factor.bitLength() > 2 * HEAVIEST);
  }

  /** Whether what is computed before the region may still be followed to its operands. */
  boolean canFollow(Value value) {
    return distance < FARTHEST_OUTSIDE
        && !(value instanceof OpResult result && span.flow().isClaimed(result.block()));
  }

  /** Runs one step of the recursion, or gives null if that is too deep. */
  <T> @Nullable T descend(Value value, Supplier<@Nullable T> step) {
    span.flow().budget.tick(8);
    if (depth == DEEPEST) {
      return null;
    }
    int outward = span.defines(value) ? 0 : 1;
    depth++;
    distance += outward;
    T result = step.get();
    depth--;
    distance -= outward;
    return result;
  }

  private AffineValue outside(Value value) {
    if (value.constantValue() instanceof IntegerAttribute number) {
      return AffineValue.exactly(Polynomial.of(number.signedValue()));
    }
    Formula formula =
        value.constantValue() instanceof ConstantExpression expression
            ? Formula.of(expression.toOperation(span.entry().region().context()).result())
            : Formula.of(value);
    AffineValue parts =
        (formula != null && canFollow(value) && isTransparent(formula, value.type()))
            ? descend(value, () -> limited(apply(formula, value.type(), null)))
            : null;
    return parts == null ? AffineValue.opaque(value, span.flow()) : parts;
  }

  /**
   * Whether an invariant is better known by its operands than as one parameter. That relates it to
   * others, at the price of assuming that it did not wrap.
   */
  private boolean isTransparent(Formula formula, Type type) {
    if (formula instanceof Formula.Binary binary) {
      boolean isSafe = (binary.flags() & Flags.NSW) != 0 || width(type) >= Long.SIZE;
      return switch (binary.operator()) {
        case ADD, SUBTRACT -> isSafe || width(type) >= Integer.SIZE;
        case MULTIPLY ->
            isSafe || (width(type) >= Integer.SIZE && !(binary.right() instanceof Constant));
        case SHIFT_LEFT -> isSafe;
        default -> false;
      };
    } else if (formula instanceof Formula.Resize resize) {
      int from = width(resize.operand().type());
      return from <= width(type) && (resize.signed() || from >= Integer.SIZE);
    }
    return formula instanceof Formula.GEP;
  }

  /** For a pointer, that of its offsets. */
  int width(Type type) {
    return type instanceof PointerType pointer
        ? layout.indexWidth(pointer)
        : ((IntegerType) type).width();
  }

  private @Nullable AffineValue atDefinition(OpResult value) {
    Optional<AffineValue> result = known.get(value);
    if (result == null) {
      result = Optional.ofNullable(descend(value, () -> limited(compute(value))));
      known.put(value, result);
    }
    return result.orElse(null);
  }

  private @Nullable AffineValue compute(OpResult value) {
    Operation op = requireNonNull(value.definingOp());
    Loop place = span.loopOf(op.block());
    boolean isInvariant = invariants.contains(value);
    if (op.is(Trait.PHI)) {
      return isInvariant ? AffineValue.opaque(value, span.flow()) : phi(op, place);
    }
    Formula formula = RegionInvariants.isArithmetic(op) ? Formula.of(value) : null;
    AffineValue parts =
        (formula != null && (!isInvariant || isTransparent(formula, value.type())))
            ? limited(apply(formula, value.type(), place))
            : null;
    return (parts == null && isInvariant && value.type() instanceof IntegerType)
        ? AffineValue.opaque(value, span.flow())
        : parts;
  }

  private @Nullable AffineValue phi(Operation phi, @Nullable Loop place) {
    InductionVariable induction = recomputation.inductionOf(phi.result());
    if (induction == null) {
      Value only =
          span.isHeader(phi.block()) ? null : InductionVariable.onlyInput(phi, block -> true);
      return only == null ? null : read(only, place);
    }
    Loop around = span.parentOf(induction.loop());
    AffineValue start = read(induction.start(), around);
    AffineValue step = AffineValue.exactly(Polynomial.of(0));
    for (InductionVariable.Gain gain : induction.gains()) {
      step =
          step == null
              ? null
              : add(step, gain.amount(), gain.factor(), phi.result().type(), around);
    }
    if (start == null || step == null) {
      return null;
    }
    Polynomial gained =
        QuasiAffine.product(step.number(), QuasiAffine.counter(span.depthOf(around)));
    return start
        .combine(step, start.number().plus(gained), induction.neverWraps())
        .inBoundsIf(induction.isInBounds());
  }

  /** Adds a factor times an amount, which is extended to the type if it is narrower. */
  private @Nullable AffineValue add(
      AffineValue sum, @Nullable Value amount, long factor, Type type, @Nullable Loop place) {
    if (amount == null) {
      return sum.with(sum.number().plus(factor), sum.isExact());
    }
    AffineValue added = read(amount, place);
    if (added == null) {
      return null;
    }
    int width = width(amount.type());
    added = width < width(type) ? added.signed(width) : added;
    return sum.combine(
        added, sum.number().plus(added.number().times(BigInteger.valueOf(factor))), true);
  }

  private @Nullable AffineValue apply(Formula formula, Type type, @Nullable Loop place) {
    if (formula instanceof Formula.Binary binary) {
      AffineValue left = read(binary.left(), place);
      AffineValue right = left == null ? null : read(binary.right(), place);
      return (left == null || right == null)
          ? null
          : QuantityRules.apply(binary, left, right, width(type));
    } else if (formula instanceof Formula.Resize resize) {
      return resize(resize, type, place);
    } else if (formula instanceof Formula.GEP address) {
      return address(address, type, place);
    } else if (formula instanceof Formula.Select selection && type instanceof IntegerType) {
      return choose(
          truths.read(selection.condition(), place),
          read(selection.whenTrue(), place),
          read(selection.whenFalse(), place));
    }
    return null;
  }

  private @Nullable AffineValue resize(Formula.Resize resize, Type type, @Nullable Loop place) {
    Type from = resize.operand().type();
    if (from.equals(IntegerType.I1) && !type.equals(from)) {
      return choose(
          truths.read(resize.operand(), place),
          AffineValue.exactly(Polynomial.of(resize.signed() ? -1 : 1)),
          AffineValue.exactly(Polynomial.of(0)));
    }
    AffineValue operand = read(resize.operand(), place);
    if (operand == null || from.equals(type)) {
      return operand;
    } else if (!(from instanceof IntegerType && type instanceof IntegerType)) {
      return null;
    } else if (width(type) < width(from)) {
      return operand.with(operand.number(), false);
    }
    return resize.signed() ? operand.signed(width(from)) : operand.unsigned(width(from));
  }

  private @Nullable AffineValue address(Formula.GEP address, Type type, @Nullable Loop place) {
    List<GEPOffset> strides = GEPOffset.of(address, layout);
    AffineValue sum = read(address.inputs().get(0), place);
    if (strides == null || strides.stream().anyMatch(GEPOffset::isScalable)) {
      return null;
    }
    for (GEPOffset stride : strides) {
      sum = sum == null ? null : add(sum, stride.index(), stride.bytes(), type, place);
    }
    boolean neverWraps = (address.flags() & (Flags.NUSW | Flags.INBOUNDS)) != 0;
    return sum == null
        ? null
        : sum.with(sum.number(), sum.isExact() && neverWraps)
            .inBoundsIf((address.flags() & Flags.INBOUNDS) != 0);
  }

  private static @Nullable AffineValue choose(
      @Nullable AffineCondition truth,
      @Nullable AffineValue whenTrue,
      @Nullable AffineValue whenFalse) {
    if (truth == null || whenTrue == null || whenFalse == null) {
      return null;
    }
    Polynomial chosen =
        QuasiAffine.choice(truth.constraint(), whenTrue.number(), whenFalse.number());
    return whenTrue.combine(whenFalse, chosen, true).assuming(truth.assumptions());
  }
}
