package dev.stride.core.transform.postupdate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.ExtendedValue;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.pto.PtoDialect;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Polynomial;
import dev.stride.core.support.Budget;
import dev.stride.core.support.MemoizedFunction;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Describes the integers and pointers in one {@code scf.for} as add recurrences. */
final class LoopStrides {
  /** A value as its start in the first iteration, and the step that the next iteration adds. */
  record Motion(Polynomial first, Polynomial change) {
    Motion plus(Motion other) {
      return new Motion(first.plus(other.first), change.plus(other.change));
    }

    Motion times(Polynomial factor) {
      Polynomial right = factor.withConstantLast();
      return new Motion(
          first.withConstantLast().times(right), change.withConstantLast().times(right));
    }
  }

  /** A pointer as an offset in elements from a base that is available before the loop. */
  record Path(Value start, Motion elements) {}

  private static final Motion STILL = new Motion(Polynomial.ZERO, Polynomial.ZERO);

  private final Block body;
  private final OffsetAffinator affinator;
  private final ValueAvailability placement;
  private final MemoizedFunction<ExtendedValue, Optional<Motion>> atoms;
  private final MemoizedFunction<Value, Optional<Path>> pointers;

  LoopStrides(Operation loop, PostUpdateContext conversion, ValueAvailability placement) {
    Budget budget = conversion.context.ir().budget();
    this.body = loop.body().entry();
    this.affinator = conversion.affinator;
    this.placement = placement;
    this.atoms =
        new MemoizedFunction<>(
            budget,
            atom -> factorsOf(atom).stream().flatMap(Offsets::symbols).toList(),
            atom -> Optional.ofNullable(ofAtom(atom)));
    this.pointers =
        new MemoizedFunction<>(
            budget,
            pointer ->
                isStep(pointer)
                    ? List.of(requireNonNull(pointer.definingOp()).operand(0))
                    : List.of(),
            pointer -> Optional.ofNullable(follow(pointer)));
  }

  /** Returns the recurrence of a linear offset, or null if that of any symbol is unknown. */
  @Nullable Motion of(Polynomial amount) {
    Motion total = new Motion(Polynomial.of(amount.constant()), Polynomial.ZERO);
    for (Map.Entry<Map<Object, Integer>, BigInteger> term : amount.monomials().entrySet()) {
      // The offset is linear, so each term but the constant has one symbol.
      for (Object symbol : term.getKey().keySet()) {
        Motion part = atoms.of((ExtendedValue) symbol).orElse(null);
        if (part == null) {
          return null;
        }
        BigInteger factor = term.getValue();
        total = total.plus(new Motion(part.first.times(factor), part.change.times(factor)));
      }
    }
    return limited(total);
  }

  @Nullable Path of(Value pointer) {
    return pointers.of(pointer).orElse(null);
  }

  private static @Nullable Motion limited(Motion motion) {
    return (Offsets.isWithinLimits(motion.first) && Offsets.isWithinLimits(motion.change))
        ? motion
        : null;
  }

  /**
   * Returns the two factors if the symbol is a product that varies and cannot wrap, or else none.
   */
  private List<Polynomial> factorsOf(ExtendedValue atom) {
    if (!(Formula.of(atom.value()) instanceof Formula.Binary binary)
        || binary.operator() != IntegerOperator.MULTIPLY
        || placement.isInvariant(atom.value())) {
      return List.of();
    }
    ExtendedValue left = atom.with(binary.left());
    ExtendedValue right = atom.with(binary.right());
    boolean isExact =
        !atom.isNarrow()
            || atom.hasNoWrapFlag(binary.flags())
            || atom.fullRange().contains(affinator.rangeOf(left).times(affinator.rangeOf(right)));
    return isExact ? List.of(affinator.of(left), affinator.of(right)) : List.of();
  }

  private @Nullable Motion ofAtom(ExtendedValue atom) {
    if (placement.isInvariant(atom.value())) {
      return new Motion(Polynomial.variable(atom), Polynomial.ZERO);
    } else if (atom.value() instanceof BlockArgument argument) {
      Polynomial increment = affinator.iterArgs.incrementOf(argument, atom);
      return increment == null
          ? null
          : new Motion(affinator.of(atom.with(IterArgSteps.initial(argument))), increment);
    }
    List<Polynomial> factors = factorsOf(atom);
    for (int side = 0; side < factors.size(); side++) {
      Polynomial factor = factors.get(side);
      Motion other = placement.isInvariant(factor) ? of(factors.get(1 - side)) : null;
      if (other != null) {
        return limited(other.times(factor));
      }
    }
    return null;
  }

  private boolean isStep(Value pointer) {
    Operation op = Values.definedBy(pointer, PtoDialect.ADD_POINTER);
    return op != null && op.block() == body;
  }

  private @Nullable Path follow(Value pointer) {
    if (isStep(pointer)) {
      Operation op = requireNonNull(pointer.definingOp());
      Path base = of(op.operand(0));
      Motion offset = base == null ? null : of(affinator.of(ExtendedValue.of(op.operand(1))));
      Motion total = (base == null || offset == null) ? null : limited(base.elements.plus(offset));
      return (base == null || total == null) ? null : new Path(base.start, total);
    } else if (placement.isInvariant(pointer)) {
      return new Path(pointer, STILL);
    } else if (pointer instanceof BlockArgument argument) {
      Polynomial increment = affinator.iterArgs.incrementOfPointer(argument);
      return increment == null
          ? null
          : new Path(IterArgSteps.initial(argument), new Motion(Polynomial.ZERO, increment));
    }
    return null;
  }
}
