package dev.stride.core.analysis.array;

import dev.stride.core.analysis.algebra.Fact;
import dev.stride.core.analysis.algebra.Facts;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.Interval;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A load or a store through a pointer, as a base and a function of the loop counters in bytes. */
public final class ArrayAccess {
  private final SCEVFactory algebra;
  private final Supplier<Facts> facts;
  private final SCEV base;
  private final SCEV function;
  private final long elementSize;

  /** The operation must be a load or a store. */
  public ArrayAccess(Operation op, ScalarEvolution evolution) {
    SCEV address =
        evolution.atScope(evolution.of(Accesses.address(op)), evolution.nest().loopOf(op.block()));
    DataLayout layout = evolution.layout();
    this.algebra = evolution.algebra();
    this.facts = () -> evolution.factsAt(op.block());
    this.base = address.base();
    this.function = algebra.offset(address);
    this.elementSize =
        (layout.isCertain() && Sizing.of(Accesses.type(op)) == Sizing.FIXED)
            ? layout.storeSize(Accesses.type(op))
            : 0;
  }

  public SCEV base() {
    return base;
  }

  public SCEV function() {
    return function;
  }

  /** In bytes; 0 if it is not a known constant. */
  public long elementSize() {
    return elementSize;
  }

  /** With parametric sizes, or else with fixed ones; null if neither is found. */
  public @Nullable DelinearizedAccess shape() {
    SCEVDivision elements =
        SCEVDivision.of(function, algebra.constant(function.width(), elementSize), algebra);
    if (elementSize == 0 || !elements.isExact()) {
      return null;
    }
    List<SCEV> parametric = Delinearization.parametric(elements.quotient(), algebra);
    List<SCEV> sizes =
        parametric.isEmpty() ? Delinearization.fixed(elements.quotient(), algebra) : parametric;
    if (sizes == null) {
      return null;
    }
    DelinearizedAccess shape = validated(sizes, split(elements.quotient(), sizes));
    DelinearizedAccess centred =
        (shape.isValid() || !parametric.isEmpty()) ? shape : validated(sizes, recentred(shape));
    return centred.isValid() ? centred : shape;
  }

  private List<SCEV> split(SCEV elements, List<SCEV> sizes) {
    Deque<SCEV> subscripts = new ArrayDeque<>();
    SCEV rest = elements;
    for (int index = sizes.size() - 1; index >= 0; index--) {
      SCEVDivision division = SCEVDivision.of(rest, sizes.get(index), algebra);
      subscripts.addFirst(division.remainder());
      rest = division.quotient();
    }
    subscripts.addFirst(rest);
    return List.copyOf(subscripts);
  }

  /** Moves whole rows outward, until each subscript's lowest value is in its first row. */
  private List<SCEV> recentred(DelinearizedAccess shape) {
    List<SCEV> subscripts = new ArrayList<>(shape.subscripts());
    for (int index = subscripts.size() - 1; index > 0; index--) {
      BigInteger size = shape.sizes().get(index - 1).number(false);
      BigInteger lowest = facts.get().hull(subscripts.get(index), true).min();
      BigInteger excess = lowest.subtract(lowest.mod(size));
      SCEV columns = algebra.constant(function.width(), excess.negate());
      SCEV rows = algebra.constant(function.width(), excess.divide(size));
      subscripts.set(index, algebra.sum(subscripts.get(index), columns));
      subscripts.set(index - 1, algebra.sum(subscripts.get(index - 1), rows));
    }
    return subscripts;
  }

  /**
   * Valid if, whenever the access runs, each inner subscript is within its size and the whole
   * offset fits.
   */
  public DelinearizedAccess validated(List<SCEV> sizes, List<SCEV> subscripts) {
    Facts known = facts.get();
    Interval offsets = known.hull(subscripts.get(0), true);
    for (int index = 1; index < subscripts.size(); index++) {
      SCEV subscript = subscripts.get(index);
      SCEV size = sizes.get(index - 1);
      if (size.width() != subscript.width()
          || !known.imply(new Fact(ICmpPredicate.SGE, subscript, algebra.constant(size.width(), 0)))
          || !known.imply(new Fact(ICmpPredicate.SLT, subscript, size))) {
        return new DelinearizedAccess(sizes, subscripts, false);
      }
      BigInteger largest = known.hull(size, true).max().max(BigInteger.ONE);
      Interval columns = new Interval(BigInteger.ZERO, largest.subtract(BigInteger.ONE));
      offsets = offsets.hull(Interval.ZERO).times(largest).plus(columns);
    }
    boolean fits = offsets.times(BigInteger.valueOf(elementSize)).fits(function.width(), true);
    return new DelinearizedAccess(sizes, subscripts, fits);
  }
}
