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
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A load or store through a pointer, as a base pointer and an access function in bytes. */
public final class ArrayAccess {
  private final SCEVFactory factory;
  private final Supplier<Facts> facts;
  private final SCEV base;
  private final SCEV function;
  private final long elementSize;
  private final boolean mayOverflow;

  public ArrayAccess(Operation access, ScalarEvolution scev) {
    SCEV address =
        scev.atScope(scev.of(Accesses.address(access)), scev.nest().loopOf(access.block()));
    DataLayout layout = scev.layout();
    this.mayOverflow = true;
    this.factory = scev.factory();
    this.facts = () -> scev.factsAt(access.block());
    this.base = address.pointerBase();
    this.function = factory.removePointerBase(address);
    this.elementSize =
        (layout.isKnown() && Sizing.of(Accesses.type(access)) == Sizing.FIXED)
            ? layout.storeSize(Accesses.type(access))
            : 0;
  }

  private ArrayAccess(SCEV subscript, Operation access, ScalarEvolution scev) {
    this.factory = scev.factory();
    this.facts = () -> scev.factsAt(access.block());
    this.base = factory.constant(subscript.width(), 0);
    this.function = subscript;
    this.elementSize = 1;
    this.mayOverflow = false;
  }

  /**
   * Takes the one subscript of an access to a memref as its function. The caller has to rule out an
   * overflow.
   */
  public static ArrayAccess ofSubscript(SCEV subscript, Operation access, ScalarEvolution scev) {
    return new ArrayAccess(subscript, access, scev);
  }

  /** Delinearizes a {@linkplain #ofSubscript subscript} with constant sizes that are known. */
  public DelinearizedAccess inShape(List<Long> innerSizes) {
    List<SCEV> sizes = Lists.map(innerSizes, size -> factory.constant(function.width(), size));
    DelinearizedAccess shape = validated(sizes, split(function, sizes));
    return shape.isValid() ? shape : validated(sizes, recentred(shape));
  }

  public SCEV base() {
    return base;
  }

  public SCEV function() {
    return function;
  }

  /** Returns the size of the access in bytes, or 0 if it is not a known constant. */
  public long elementSize() {
    return elementSize;
  }

  /** Delinearizes with parametric sizes, or else fixed ones. Returns null if both fail. */
  public @Nullable DelinearizedAccess delinearize() {
    SCEVDivision elements =
        SCEVDivision.of(function, factory.constant(function.width(), elementSize), factory);
    if (elementSize == 0 || !elements.isExact()) {
      return null;
    }
    List<SCEV> parametric = Delinearization.parametric(elements.quotient(), factory);
    List<SCEV> sizes =
        parametric.isEmpty() ? Delinearization.fixed(elements.quotient(), factory) : parametric;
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
      SCEVDivision division = SCEVDivision.of(rest, sizes.get(index), factory);
      subscripts.addFirst(division.remainder());
      rest = division.quotient();
    }
    subscripts.addFirst(rest);
    return List.copyOf(subscripts);
  }

  /** Moves whole rows into outer subscripts, until each subscript's minimum is in its first row. */
  private List<SCEV> recentred(DelinearizedAccess shape) {
    List<SCEV> subscripts = new ArrayList<>(shape.subscripts());
    for (int index = subscripts.size() - 1; index > 0; index--) {
      BigInteger size = shape.sizes().get(index - 1).number(false);
      BigInteger min = facts.get().range(subscripts.get(index), true).min();
      BigInteger excess = min.subtract(min.mod(size));
      SCEV columns = factory.constant(function.width(), excess.negate());
      SCEV rows = factory.constant(function.width(), excess.divide(size));
      subscripts.set(index, factory.addExpr(subscripts.get(index), columns));
      subscripts.set(index - 1, factory.addExpr(subscripts.get(index - 1), rows));
    }
    return subscripts;
  }

  /** Checks that each inner subscript is within its size and that the offset does not overflow. */
  public DelinearizedAccess validated(List<SCEV> sizes, List<SCEV> subscripts) {
    Facts known = facts.get();
    Interval offsets = known.range(subscripts.get(0), true);
    for (int index = 1; index < subscripts.size(); index++) {
      SCEV subscript = subscripts.get(index);
      SCEV size = sizes.get(index - 1);
      if (size.width() != subscript.width()
          || !known.imply(new Fact(ICmpPredicate.SGE, subscript, factory.constant(size.width(), 0)))
          || !known.imply(new Fact(ICmpPredicate.SLT, subscript, size))) {
        return new DelinearizedAccess(sizes, subscripts, false);
      }
      BigInteger maxSize = known.range(size, true).max().max(BigInteger.ONE);
      Interval columns = new Interval(BigInteger.ZERO, maxSize.subtract(BigInteger.ONE));
      offsets = offsets.hull(Interval.ZERO).times(maxSize).plus(columns);
    }
    boolean fits = offsets.times(BigInteger.valueOf(elementSize)).fits(function.width(), true);
    return new DelinearizedAccess(sizes, subscripts, fits || !mayOverflow);
  }
}
