package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.alias.AliasAnalysis;
import dev.stride.core.analysis.alias.OverlapIndex;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.model.Assumption;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.RangeFinder;
import dev.stride.core.polyhedral.model.ScopArrayInfo;
import dev.stride.core.polyhedral.model.Subscript;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Builds the run-time checks that arrays do not overlap, that their offsets do not wrap, and that
 * nothing writes an invariant load's location. Rows in a table are left to the {@link Inspection}.
 */
final class AliasChecks {
  private static final int MAX_PAIRS = 200;
  private static final int ERRNO_BYTES = 4;
  private static final Interval ROW_OFFSETS = Interval.ofWidth(62, true);

  /**
   * The memory behind one pointer, or behind all rows of a table. An invariant load has no array.
   */
  private record Memory(
      Value pointer, List<MemoryOperand> accesses, ArrayBuilder.@Nullable Array array) {
    boolean isWritten() {
      return Lists.any(accesses, MemoryOperand::writes);
    }

    Operation op() {
      return accesses.get(0).op();
    }
  }

  private final DetectedScop detected;
  private final DetectionContext context;
  private final ScopMapping mapping;
  private final DomainBuilder domains;
  private final RangeFinder ranges;
  private final List<Memory> all = new ArrayList<>();
  private final IdentityHashMap<Memory, Optional<Inspection.Extent>> extents =
      new IdentityHashMap<>();
  private final List<List<Memory>> changing = new ArrayList<>();
  private int pairCount;

  final List<Assumption> assumptions = new ArrayList<>();
  final List<List<ScopArrayInfo>> pairs = new ArrayList<>();
  final List<List<Inspection.Extent>> inspected = new ArrayList<>();

  AliasChecks(
      DetectedScop detected,
      List<ArrayBuilder.Array> arrays,
      ScopMapping mapping,
      DomainBuilder domains,
      RangeFinder ranges,
      AliasAnalysis aliases) {
    this.detected = detected;
    this.context = detected.region().context();
    this.mapping = mapping;
    this.domains = domains;
    this.ranges = ranges;
    arrays.forEach(this::addArray);
    for (Operation load : detected.invariants().hoisted().keySet()) {
      MemoryOperand access = detected.operandOf(load);
      all.add(new Memory(requireNonNull(access.address().base()), List.of(access), null));
    }
    OverlapIndex<Integer> written = aliases.newIndex();
    OverlapIndex<Integer> onlyRead = aliases.newIndex();
    for (int index = 0; index < all.size(); index++) {
      Memory memory = all.get(index);
      checkAlone(memory);
      List<OverlapIndex.UnderlyingObject> origins = aliases.objectsOf(memory.pointer);
      Set<Integer> earlier = new TreeSet<>();
      written.forEachOverlapping(origins, earlier::add);
      if (memory.isWritten()) {
        onlyRead.forEachOverlapping(origins, earlier::add);
      }
      earlier.forEach(other -> keepApart(all.get(other), memory));
      (memory.isWritten() ? written : onlyRead).add(origins, index);
    }
  }

  private void addArray(ArrayBuilder.Array array) {
    MemoryOperand first = array.accesses().get(0);
    if (array.base() instanceof BasePointer.Table table) {
      all.add(new Memory(requireNonNull(first.address().base()), array.accesses(), array));
      requireUnwritten(table, first.op());
    } else if (!(array.base() instanceof BasePointer.Errno)) {
      all.add(new Memory(array.base().value(), array.accesses(), array));
      if (array.base() instanceof BasePointer.Pair pair) {
        all.add(new Memory(pair.other(), array.accesses(), array));
      }
    }
  }

  /** Other arrays are tested against the table like any array, but its own stores cannot be. */
  void requireUnwritten(BasePointer.Table table, Operation user) {
    BasePointer own = requireNonNull(detected.bases().rowOf(table.value(), null)).base();
    if (detected.bodies().stream()
        .flatMap(body -> body.accesses().stream())
        .anyMatch(access -> access.writes() && access.base().equals(own))) {
      throw new RejectReason(
          RejectReason.Reason.VARIANT_BASE_POINTER,
          user,
          "the base of this %s is loaded from %s, which the region also writes",
          user,
          table.value());
    }
  }

  private void checkAlone(Memory memory) {
    boolean isTable = memory.array != null && memory.array.base() instanceof BasePointer.Table;
    boolean mayWrap = !Lists.all(memory.accesses, access -> access.address().isExact());
    Inspection.Extent extent = (isTable || mayWrap) ? extentOf(memory) : null;
    if (extent != null && isTable) {
      assume(
          Assumption.Kind.NO_WRAPPING,
          memory,
          Constraint.within(extent.start(), ROW_OFFSETS)
              .and(Constraint.within(extent.end(), ROW_OFFSETS)));
      if (memory.isWritten()) {
        inspected.add(List.of(extent, extent));
        pairs.add(List.of(requireNonNull(memory.array).info(), memory.array.info()));
      }
    } else if (extent != null) {
      Polynomial base = addressOf(memory);
      Polynomial limit =
          Polynomial.of(
              BigInteger.ONE.shiftLeft((int) context.layout.sizeInBits(memory.pointer.type())));
      assume(
          Assumption.Kind.NO_WRAPPING,
          memory,
          Constraint.atLeast(base.plus(extent.start()), Polynomial.ZERO)
              .and(Constraint.atLeast(limit, base.plus(extent.end()))));
    }
    if (!detected.errnoCalls().isEmpty()) {
      keepFromErrno(memory);
    }
  }

  /** No object that holds a float, or that is larger than an {@code int}, is {@code errno}. */
  private void keepFromErrno(Memory memory) {
    List<MemoryOperand> accesses =
        all.stream()
            .filter(other -> other.pointer == memory.pointer)
            .flatMap(other -> other.accesses.stream())
            .toList();
    RangeFinder.Range range = rangeOf(accesses);
    if (range != null
        && !Lists.any(
            accesses,
            access ->
                Accesses.isLoadOrStore(access.op())
                    && Accesses.type(access.op()) instanceof FloatType)) {
      assume(
          Assumption.Kind.NO_ALIASING,
          memory,
          Constraint.atLeast(range.max().minus(range.min()), Polynomial.of(ERRNO_BYTES)));
    }
  }

  private void assume(Assumption.Kind kind, Memory memory, Constraint condition) {
    assumptions.add(new Assumption(kind, mapping.originOf(memory.op()), condition));
  }

  private void keepApart(Memory first, Memory second) {
    if (second.array == null && writesThatMayChange(first, second, op -> true).isEmpty()) {
      return;
    } else if (!first.pointer.type().equals(second.pointer.type())) {
      throw new RejectReason(
          RejectReason.Reason.ALIAS,
          second.op(),
          "%s and %s may overlap, and are in different address spaces",
          first.pointer,
          second.pointer);
    } else if (pairCount++ == MAX_PAIRS) {
      throw new RejectReason(
          RejectReason.Reason.ALIAS, second.op(), "over %s pairs of arrays may overlap", MAX_PAIRS);
    }
    Inspection.Extent one = extentOf(first);
    Inspection.Extent other = extentOf(second);
    if (one == null || other == null) {
      return;
    } else if (first.array != null && second.array != null) {
      pairs.add(List.of(first.array.info(), second.array.info()));
    } else {
      changing.add(List.of(first, second));
    }
    if (one.rows() != null || other.rows() != null) {
      inspected.add(List.of(one, other));
      return;
    }
    Constraint apart = areApart(first, one, second, other);
    if (second.array == null && apart.equals(Constraint.of(false))) {
      Operation store = writesThatMayChange(first, second, op -> true).get(0).op();
      throw new RejectReason(
          RejectReason.Reason.VARIANT_LOAD,
          store,
          "%s gives an address or a bound, but is a load that this %s may change",
          second.op().result(),
          store);
    }
    assume(
        second.array == null ? Assumption.Kind.INVARIANT_LOAD : Assumption.Kind.NO_ALIASING,
        second,
        apart);
  }

  private Constraint areApart(
      Memory first, Inspection.Extent one, Memory second, Inspection.Extent other) {
    Polynomial distance = addressOf(second).minus(addressOf(first));
    return Constraint.atLeast(distance.plus(other.start()), one.end())
        .or(Constraint.atLeast(one.start(), distance.plus(other.end())));
  }

  /** A load never reads what a store with an incompatible type tag wrote. */
  private List<MemoryOperand> writesThatMayChange(
      Memory array, Memory load, Predicate<Operation> chosen) {
    List<Operation> loads = requireNonNull(detected.invariants().hoisted().get(load.op()));
    return Lists.filter(
        array.accesses,
        access ->
            access.writes()
                && chosen.test(access.op())
                && !Lists.all(loads, each -> AliasAnalysis.isTypeDisjoint(access.op(), each)));
  }

  /**
   * Returns the condition that the chosen stores leave the chosen invariant loads alone, or null if
   * only the inspection can tell.
   */
  @Nullable Constraint keepInvariants(Predicate<Operation> stores, Predicate<Operation> loads) {
    List<Constraint> conditions = new ArrayList<>();
    for (List<Memory> pair : changing) {
      Memory load = pair.get(1);
      Memory writes =
          new Memory(
              pair.get(0).pointer,
              writesThatMayChange(pair.get(0), load, stores),
              pair.get(0).array);
      Inspection.Extent extent = loads.test(load.op()) ? extentOf(writes) : null;
      if (extent != null && extent.rows() != null) {
        return null;
      } else if (extent != null) {
        conditions.add(areApart(writes, extent, load, requireNonNull(extentOf(load))));
      }
    }
    return Constraint.all(conditions);
  }

  private Polynomial addressOf(Memory memory) {
    if (!MemoryOperand.isPlainAddress((PointerType) memory.pointer.type(), context.layout)) {
      throw new RejectReason(
          RejectReason.Reason.ALIAS,
          memory.op(),
          "the address of %s needs a test, but is no plain integer",
          memory.pointer);
    }
    return context.parameterFor(memory.pointer);
  }

  /** Returns null if no access ever runs. */
  private Inspection.@Nullable Extent extentOf(Memory memory) {
    return extents
        .computeIfAbsent(
            memory,
            key ->
                Optional.ofNullable(rangeOf(memory.accesses))
                    .map(
                        range ->
                            new Inspection.Extent(
                                memory.pointer,
                                (memory.array != null
                                        && memory.array.base() instanceof BasePointer.Table table)
                                    ? rowsOf(
                                        table,
                                        memory.accesses.stream()
                                            .map(
                                                access ->
                                                    ((OpResult)
                                                            requireNonNull(access.address().base()))
                                                        .owner())
                                            .distinct()
                                            .toList())
                                    : null,
                                range.min(),
                                range.max().plus(1))))
        .orElse(null);
  }

  private RangeFinder.@Nullable Range rangeOf(List<MemoryOperand> accesses) {
    List<RangeFinder.Range> parts = new ArrayList<>();
    Set<List<Object>> seen = new HashSet<>();
    for (MemoryOperand access : accesses) {
      Subscript bytes = new Subscript(access.address().polynomial(), access.length().polynomial());
      PresburgerSet domain = domains.at(access.op()).points();
      if (seen.add(List.of(bytes, domain))) {
        for (RangeFinder.Range first : ranges.rangesOf(bytes.first(), domain)) {
          parts.add(
              QuasiAffine.varies(bytes.count())
                  ? first
                  : new RangeFinder.Range(
                      first.condition(), first.min(), first.max().plus(bytes.count()).plus(-1)));
        }
        parts.addAll(
            QuasiAffine.varies(bytes.count()) ? ranges.rangesOf(bytes.last(), domain) : List.of());
      }
    }
    return parts.isEmpty() ? null : RangeFinder.hull(parts);
  }

  /** Returns the rows between those that some loads of a table read, which are all safe to read. */
  private Inspection.Rows rowsOf(BasePointer.Table table, Collection<Operation> loads) {
    List<RangeFinder.Range> parts = new ArrayList<>();
    for (Operation load : loads) {
      if (detected.invariants().isInvariantLoad(load)) {
        // It stands for all loads of its row, which may run where it does not.
        Polynomial index = detected.bases().rowRead(load).index();
        parts.add(new RangeFinder.Range(Constraint.of(true), index, index));
        continue;
      }
      ScopRegion subregion = requireNonNull(detected.bodyOf(load.block())).subregion();
      List<RangeFinder.Range> own =
          ranges.exactRangesOf(detected.bases().rowRead(load).index(), domains.at(load).points());
      if (own == null || (subregion != null && !subregion.alwaysRuns(load.block()))) {
        throw VariantBases.unknownRows(load, table);
      }
      parts.addAll(own);
    }
    if (parts.isEmpty()) {
      return new Inspection.Rows(table, Polynomial.ZERO, Polynomial.of(-1));
    }
    RangeFinder.Range hull = RangeFinder.hull(parts);
    return new Inspection.Rows(
        table, hull.min(), QuasiAffine.select(hull.condition(), hull.max(), hull.min().plus(-1)));
  }
}
