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
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.model.QuasiAffine;
import java.math.BigInteger;
import java.util.HashMap;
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
  private final Set<BasePointer.Table> pointerTables = new LinkedHashSet<>();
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
        address.polynomial().filter((monomial, factor) -> !monomial.isEmpty()).content();
    if (!invariants.contains(table)
        || !QuasiAffine.varies(address.polynomial())
        || !QuasiAffine.isAffine(address.polynomial())
        || stride.bitLength() >= Integer.SIZE) {
      return null;
    }
    BigInteger field = address.polynomial().constant().mod(stride);
    Row row =
        new Row(
            new BasePointer.Table(table, stride.longValue(), field.longValue()),
            address.polynomial().minus(Polynomial.of(field)).dividedBy(stride));
    Type type = load.result().type();
    if (type.equals(PointerType.DEFAULT)
        && table.type().equals(type)
        && MemoryOperand.isPlainAddress(PointerType.DEFAULT, region.context().layout)) {
      rows.put(load.result(), row);
      pointerTables.add((BasePointer.Table) row.base);
      return AffineValue.ofBase(load.result());
    } else if (type instanceof IntegerType
        && pointerTables.stream()
            .anyMatch(each -> each.value() == table && each.stride() == stride.longValue())) {
      rows.put(load.result(), row);
      return AffineValue.exactly(uniformField(List.of(row.base, type), new Preload(load, null)));
    }
    return null;
  }

  /** Makes an invariant load, such as {@code a[0]}, a row of a table that the region also walks. */
  void addConstantRow(Operation load, @Nullable AffineValue address) {
    for (BasePointer.Table table : pointerTables) {
      Polynomial index = address == null ? null : indexIn(table, address);
      if (index != null && load.result().type().equals(PointerType.DEFAULT)) {
        rows.put(load.result(), new Row(table, index));
      }
    }
  }

  /** Returns the row of a table whose field is at an address, or null. */
  private static @Nullable Polynomial indexIn(BasePointer.Table table, AffineValue address) {
    return (address.base() == table.value() && address.assumptions().isEmpty())
        ? address.polynomial().plus(-table.field()).dividedExactly(table.stride())
        : null;
  }

  /**
   * Reads a header phi that LLVM has made so as not to load {@code a[i - 1]} again. It takes the
   * row of the last iteration, and at first a load from the row before.
   *
   * @param start the address of that first load, which must lie in the region
   * @param next what {@link #ofLoad} or this method has given for the phi's next value
   */
  @Nullable AffineValue ofCarriedRow(
      OpResult phi, AffineValue start, Value carried, AffineValue next, int depth) {
    Row row = rows.get(carried);
    if (row == null
        || !(row.base instanceof BasePointer.Table table)
        || invariants.contains(carried)) {
      return null;
    }
    Polynomial previous =
        QuasiAffine.withCounters(
            row.index, level -> QuasiAffine.counter(level).plus(level == depth ? -1 : 0));
    if (!QuasiAffine.withCounters(
            previous, level -> level == depth ? Polynomial.ZERO : QuasiAffine.counter(level))
        .equals(indexIn(table, start))) {
      return null;
    }
    rows.put(phi, new Row(table, previous));
    if (next.base() == null) {
      requireNonNull(uniform.get(firstRows.get(List.of(table, phi.type())))).add(phi.owner());
    }
    return next.base() == null ? next : AffineValue.ofBase(phi);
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
        || !LoadNumbering.isCandidate(((OpResult) to).owner())
        || !LoadNumbering.isCandidate(((OpResult) from).owner())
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
    if (invariants.contains(base) && (pairs.containsKey(base) || !rows.containsKey(base))) {
      BasePointer.Pair pair = pairs.get(base);
      return pair == null
          ? new Row(new BasePointer.Fixed(base), Polynomial.ZERO)
          : new Row(pair, Polynomial.of(pair.value() == base ? 0 : 1));
    }
    Loop loop = region.loopOf(((OpResult) base).parentBlock());
    return (loop == null || loop.contains(scope) || invariants.contains(base))
        ? rows.get(base)
        : null;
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

  static RejectReason unknownRows(Operation load, BasePointer.Table table) {
    return new RejectReason(
        RejectReason.Reason.VARIANT_BASE_POINTER,
        load,
        "it is not known in advance which rows of %s this load reads",
        table.value());
  }
}
