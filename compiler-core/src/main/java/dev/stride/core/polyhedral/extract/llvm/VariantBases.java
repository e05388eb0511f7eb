package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.QuasiAffine;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the base pointers that change within a region: row pointers that are loaded from a
 * table, and two buffers that take turns. Polly rejects both.
 *
 * <p>A row's length beside its pointer, as in {@code Vec<Vec<f64>>}, becomes a parameter. The check
 * then tests that all rows which the region visits have that same length.
 */
final class VariantBases {
  /** One row of an array. A fixed base has only row 0. */
  record Row(BasePointer base, Polynomial index) {}

  private final ScopRegion region;
  private final RegionInvariants invariants;
  private final Map<Value, Row> rows = new HashMap<>();
  private final Map<Value, BasePointer.Pair> pairs = new HashMap<>();
  private final Set<List<Object>> tables = new HashSet<>();
  private final Map<List<Object>, Preload> firstRows = new HashMap<>();
  private final Map<Preload, Set<Operation>> uniform = new LinkedHashMap<>();

  VariantBases(ScopRegion region, RegionInvariants invariants) {
    this.region = region;
    this.invariants = invariants;
  }

  /** Returns what stands for a load from a varying address, or null if it is just data. */
  @Nullable AffineValue ofLoad(Operation load, AffineValue address) {
    Value table = requireNonNull(address.base());
    BigInteger stride =
        address.number().filter((monomial, factor) -> !monomial.isEmpty()).content();
    if (!invariants.contains(table)
        || !QuasiAffine.varies(address.number())
        || !QuasiAffine.isAffine(address.number())
        || stride.bitLength() >= Integer.SIZE) {
      return null;
    }
    BigInteger field = address.number().constant().mod(stride);
    Row row =
        new Row(
            new BasePointer.Table(table, stride.longValue(), field.longValue()),
            address.number().minus(Polynomial.of(field)).dividedBy(stride));
    Type type = load.result().type();
    if (type.equals(PointerType.DEFAULT)
        && table.type().equals(type)
        && MemoryOperand.isPlainAddress(PointerType.DEFAULT, region.context().layout)) {
      rows.put(load.result(), row);
      tables.add(List.of(table, stride));
      return AffineValue.ofBase(load.result());
    } else if (type instanceof IntegerType && tables.contains(List.of(table, stride))) {
      rows.put(load.result(), row);
      return AffineValue.exactly(uniformField(List.of(row.base, type), new Preload(load, null)));
    }
    return null;
  }

  private Polynomial uniformField(List<Object> key, Preload load) {
    Preload first = firstRows.computeIfAbsent(key, ignored -> load);
    uniform.computeIfAbsent(first, ignored -> new LinkedHashSet<>()).add(load.load());
    return region.context().parameterFor(first);
  }

  /** Returns the distance in bytes between two bases, if they are equal or stored in one row. */
  @Nullable Polynomial distance(Value to, Value from) {
    Row end = rows.get(to);
    Row start = rows.get(from);
    if (to == from) {
      return Polynomial.ZERO;
    }
    if (end == null
        || start == null
        || !end.index.equals(start.index)
        || region.loopOf(((OpResult) to).parentBlock())
            != region.loopOf(((OpResult) from).parentBlock())
        || !(end.base instanceof BasePointer.Table second
            && start.base instanceof BasePointer.Table first)
        || first.value() != second.value()
        || first.stride() != second.stride()) {
      return null;
    }
    if (second.field() <= first.field()) {
      return second.field() == first.field()
          ? Polynomial.ZERO
          : requireNonNull(distance(from, to)).negate();
    }
    return uniformField(
        List.of(second, first), new Preload(((OpResult) to).owner(), ((OpResult) from).owner()));
  }

  /**
   * Makes a value the base that is {@code first} where {@code which} is 0, and {@code second} where
   * it is 1. Returns false if they are not invariant, or one of them takes turns with a third.
   */
  boolean addPair(Value chosen, Polynomial which, Value first, Value second) {
    BasePointer.Pair pair = pairs.getOrDefault(first, new BasePointer.Pair(first, second));
    if (!invariants.contains(first)
        || !invariants.contains(second)
        || !Objects.equals(pairs.get(first), pairs.get(second))) {
      return false;
    }
    pairs.put(first, pair);
    pairs.put(second, pair);
    rows.put(chosen, new Row(pair, pair.value() == first ? which : which.negate().plus(1)));
    return true;
  }

  /** Returns the row that a base is in a loop, or null if an earlier loop has computed it. */
  @Nullable Row rowOf(Value base, @Nullable Loop scope) {
    if (invariants.contains(base)) {
      BasePointer.Pair pair = pairs.get(base);
      return pair == null
          ? new Row(new BasePointer.Fixed(base), Polynomial.ZERO)
          : new Row(pair, Polynomial.of(pair.value() == base ? 0 : 1));
    }
    Loop loop = region.loopOf(((OpResult) base).parentBlock());
    return (loop == null || loop.contains(scope)) ? rows.get(base) : null;
  }

  /**
   * Returns the loads that are assumed to give the same for each row, by their value for the first.
   */
  Map<Preload, Set<Operation>> uniform() {
    return uniform;
  }

  /** Returns the row of its table that a load of a pointer or of a length reads. */
  Row rowRead(Operation load) {
    return requireNonNull(rows.get(load.result()));
  }
}
