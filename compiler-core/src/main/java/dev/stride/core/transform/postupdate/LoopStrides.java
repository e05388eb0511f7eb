package dev.stride.core.transform.postupdate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.pto.PtoDialect;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.support.Budget;
import dev.stride.core.support.MemoizedFunction;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How integers and pointers move in one {@code scf.for}. */
final class LoopStrides {
  /** A value in the first iteration, and what the next iteration has more than this one. */
  record Motion(Amount first, Amount change) {
    Motion plus(Motion other, BigInteger factor) {
      return new Motion(first.plus(other.first, factor), change.plus(other.change, factor));
    }
  }

  /** A pointer as some elements from one that can be had before the loop. */
  record Path(Value start, Motion elements) {}

  private static final Motion STILL = new Motion(Amount.ZERO, Amount.ZERO);

  private final Block body;
  private final Amounts amounts;
  private final ValueAvailability placement;
  private final MemoizedFunction<Atom, Optional<Motion>> atoms;
  private final MemoizedFunction<Value, Optional<Path>> pointers;

  LoopStrides(Operation loop, PostUpdateContext conversion, ValueAvailability placement) {
    Budget budget = conversion.context.ir().budget();
    this.body = loop.body().entry();
    this.amounts = conversion.amounts;
    this.placement = placement;
    this.atoms =
        new MemoizedFunction<>(
            budget,
            atom -> factorsOf(atom).stream().flatMap(Amount::atoms).toList(),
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

  /** Null if any part of it moves in an unknown way, which is not the same as not at all. */
  @Nullable Motion of(Amount amount) {
    Motion total = new Motion(Amount.of(amount.constant()), Amount.ZERO);
    for (Map.Entry<List<Atom>, BigInteger> term : amount.terms().entrySet()) {
      Motion part = atoms.of(term.getKey().get(0)).orElse(null);
      if (part == null) {
        return null;
      }
      total = total.plus(part, term.getValue());
    }
    return limited(total);
  }

  @Nullable Path of(Value pointer) {
    return pointers.of(pointer).orElse(null);
  }

  private static @Nullable Motion limited(Motion motion) {
    return (motion.first.isWithinLimits() && motion.change.isWithinLimits()) ? motion : null;
  }

  /** The two sides of a product that varies and cannot wrap; otherwise none. */
  private List<Amount> factorsOf(Atom atom) {
    if (!(Formula.of(atom.value()) instanceof Formula.Binary binary)
        || binary.operator() != IntegerOperator.MULTIPLY
        || placement.isInvariant(atom.value())) {
      return List.of();
    }
    Atom left = atom.with(binary.left());
    Atom right = atom.with(binary.right());
    boolean isExact =
        !atom.isNarrow()
            || atom.isPromisedBy(binary.flags())
            || atom.window()
                .contains(amounts.intervalThrough(left).times(amounts.intervalThrough(right)));
    return isExact ? List.of(amounts.of(left), amounts.of(right)) : List.of();
  }

  private @Nullable Motion ofAtom(Atom atom) {
    if (placement.isInvariant(atom.value())) {
      return new Motion(Amount.of(atom), Amount.ZERO);
    } else if (atom.value() instanceof BlockArgument argument) {
      Amount increment = amounts.carried.incrementOf(argument, atom);
      return increment == null
          ? null
          : new Motion(amounts.of(atom.with(IterArgSteps.initial(argument))), increment);
    }
    List<Amount> factors = factorsOf(atom);
    for (int side = 0; side < factors.size(); side++) {
      Amount factor = factors.get(side);
      Motion other = placement.isInvariant(factor) ? of(factors.get(1 - side)) : null;
      if (other != null) {
        return limited(new Motion(other.first.times(factor), other.change.times(factor)));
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
      Motion offset = base == null ? null : of(amounts.of(Atom.of(op.operand(1))));
      Motion total =
          (base == null || offset == null)
              ? null
              : limited(base.elements.plus(offset, BigInteger.ONE));
      return (base == null || total == null) ? null : new Path(base.start, total);
    } else if (placement.isInvariant(pointer)) {
      return new Path(pointer, STILL);
    } else if (pointer instanceof BlockArgument argument) {
      Amount increment = amounts.carried.incrementOfPointer(argument);
      return increment == null
          ? null
          : new Path(IterArgSteps.initial(argument), new Motion(Amount.ZERO, increment));
    }
    return null;
  }
}
