package dev.stride.core.transform.postupdate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.ExtendedValue;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.pto.PtoDialect;
import dev.stride.core.dialect.pto.PtoType;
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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Describes the integers and pointers in one {@code scf.for} as add recurrences. */
final class LoopStrides {
  /** A value as its start in the first iteration, and the step that the next iteration adds. */
  record AddRec(Polynomial start, Polynomial step) {
    AddRec plus(AddRec other) {
      return new AddRec(start.plus(other.start), step.plus(other.step));
    }

    AddRec times(Polynomial factor) {
      Polynomial right = factor.withConstantLast();
      return new AddRec(
          start.withConstantLast().times(right), step.withConstantLast().times(right));
    }
  }

  /**
   * A pointer as an offset in elements from a base.
   *
   * @param base emits the base before the loop
   * @param casts the number of casts that the base goes through
   */
  record PointerAddRec(Supplier<Value> base, int casts, AddRec offset) {}

  private static final AddRec INVARIANT = new AddRec(Polynomial.ZERO, Polynomial.ZERO);

  private final Operation loop;
  private final Block body;
  private final OffsetAffinator affinator;
  private final ValueAvailability avail;
  private final MemoizedFunction<ExtendedValue, Optional<AddRec>> symbols;
  private final MemoizedFunction<Value, Optional<PointerAddRec>> pointers;

  LoopStrides(Operation loop, PostUpdateContext state, ValueAvailability avail) {
    Budget budget = state.context.ir().budget();
    this.loop = loop;
    this.body = loop.body().entry();
    this.affinator = state.affinator;
    this.avail = avail;
    this.symbols =
        new MemoizedFunction<>(
            budget,
            symbol -> factorsOf(symbol).stream().flatMap(Offsets::symbols).toList(),
            symbol -> Optional.ofNullable(ofSymbol(symbol)));
    this.pointers =
        new MemoizedFunction<>(
            budget, this::pointerOperandOf, pointer -> Optional.ofNullable(ofPointer(pointer)));
  }

  /** Returns the recurrence of a linear offset, or null if that of any symbol is unknown. */
  @Nullable AddRec of(Polynomial offset) {
    AddRec total = new AddRec(Polynomial.of(offset.constant()), Polynomial.ZERO);
    for (Map.Entry<Map<Object, Integer>, BigInteger> term : offset.monomials().entrySet()) {
      // The offset is linear, so each term but the constant has one symbol.
      for (Object symbol : term.getKey().keySet()) {
        AddRec part = symbols.of((ExtendedValue) symbol).orElse(null);
        if (part == null) {
          return null;
        }
        BigInteger factor = term.getValue();
        total = total.plus(new AddRec(part.start.times(factor), part.step.times(factor)));
      }
    }
    return limited(total);
  }

  @Nullable PointerAddRec of(Value pointer) {
    return pointers.of(pointer).orElse(null);
  }

  private static @Nullable AddRec limited(AddRec addRec) {
    return (Offsets.isWithinLimits(addRec.start) && Offsets.isWithinLimits(addRec.step))
        ? addRec
        : null;
  }

  /**
   * Returns the two factors if the symbol is a product that varies and cannot wrap, or else none.
   */
  private List<Polynomial> factorsOf(ExtendedValue symbol) {
    if (!(Formula.of(symbol.value()) instanceof Formula.Binary binary)
        || binary.operator() != IntegerOperator.MUL
        || avail.isInvariant(symbol.value())) {
      return List.of();
    }
    ExtendedValue left = symbol.with(binary.left());
    ExtendedValue right = symbol.with(binary.right());
    boolean isExact =
        !symbol.isNarrow()
            || symbol.hasNoWrapFlag(binary.flags())
            || symbol.fullRange().contains(affinator.rangeOf(left).times(affinator.rangeOf(right)));
    return isExact ? List.of(affinator.of(left), affinator.of(right)) : List.of();
  }

  private @Nullable AddRec ofSymbol(ExtendedValue symbol) {
    if (avail.isInvariant(symbol.value())) {
      return new AddRec(Polynomial.variable(symbol), Polynomial.ZERO);
    } else if (symbol.value() instanceof BlockArgument argument) {
      Polynomial increment = affinator.iterArgs.stepOf(argument, symbol);
      return increment == null
          ? null
          : new AddRec(affinator.of(symbol.with(IterArgSteps.initial(argument))), increment);
    }
    List<Polynomial> factors = factorsOf(symbol);
    for (int side = 0; side < factors.size(); side++) {
      Polynomial factor = factors.get(side);
      AddRec other = avail.isInvariant(factor) ? of(factors.get(1 - side)) : null;
      if (other != null) {
        return limited(other.times(factor));
      }
    }
    return null;
  }

  private boolean isAddPtr(Value pointer) {
    Operation op = Values.definedBy(pointer, PtoDialect.ADDPTR);
    return op != null && op.block() == body;
  }

  private List<Value> pointerOperandOf(Value pointer) {
    Value source =
        isAddPtr(pointer)
            ? requireNonNull(pointer.definingOp()).operand(0)
            : avail.isInvariant(pointer) ? null : PointerCasts.sourceOf(pointer);
    return (source != null && source.type() instanceof PtoType.Address)
        ? List.of(source)
        : List.of();
  }

  private @Nullable PointerAddRec ofPointer(Value pointer) {
    if (isAddPtr(pointer)) {
      Operation op = requireNonNull(pointer.definingOp());
      PointerAddRec source = of(op.operand(0));
      AddRec offset = source == null ? null : of(affinator.of(op.operand(1)));
      if (source == null || offset == null) {
        return null;
      }
      AddRec total = limited(source.offset.plus(offset));
      return total == null ? null : new PointerAddRec(source.base, source.casts, total);
    } else if (avail.isInvariant(pointer)) {
      return new PointerAddRec(() -> avail.at(pointer, loop), 0, INVARIANT);
    } else if (pointer instanceof BlockArgument argument) {
      Polynomial increment = affinator.iterArgs.stepOfPointer(argument);
      return increment == null
          ? null
          : new PointerAddRec(
              () -> IterArgSteps.initial(argument), 0, new AddRec(Polynomial.ZERO, increment));
    }
    Value source = PointerCasts.sourceOf(pointer);
    return source == null ? null : ofCast(pointer, source);
  }

  /** Repeats the cast before the loop on its first input, and converts the step to its elements. */
  private @Nullable PointerAddRec ofCast(Value pointer, Value source) {
    PointerAddRec input = source.type() instanceof PtoType.Address ? of(source) : ofNumber(source);
    if (input == null || input.casts >= PointerCasts.MAX_DEPTH) {
      return null;
    }
    Polynomial step =
        Offsets.scale(input.offset.step, PointerCasts.unitOf(source), PointerCasts.unitOf(pointer));
    Supplier<Value> base =
        () ->
            avail.emitCastPtr(
                avail.emitAddPtr(input.base.get(), input.offset.start, loop), pointer.type(), loop);
    return (step == null || !Offsets.isWithinLimits(step))
        ? null
        : new PointerAddRec(base, input.casts + 1, new AddRec(Polynomial.ZERO, step));
  }

  /** Describes a byte address like a pointer, with its whole first value as the base. */
  private @Nullable PointerAddRec ofNumber(Value address) {
    AddRec bytes = of(affinator.of(address));
    return bytes == null
        ? null
        : new PointerAddRec(
            () -> avail.emitAddress(bytes.start, loop), 0, new AddRec(Polynomial.ZERO, bytes.step));
  }
}
