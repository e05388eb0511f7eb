package dev.stride.core.polyhedral.extract.mlir;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.support.Lists;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Sorts the values of a region, which is a run of operations in one block. An invariant is computed
 * once before it. A synthesizable value is an integer or a view that any statement can compute
 * again from the induction variables. All others are data, which statements pass on in scalars.
 */
public final class RegionValues {
  private static final int MAX_OPERATIONS = 8192;
  private static final int MAX_CHAIN = 32;

  private final List<Operation> region;
  private final Set<Operation> inside = new HashSet<>();
  private final Set<Operation> hoisted = new LinkedHashSet<>();
  private final Set<Value> variant = new HashSet<>();

  /** The length of the longest chain of operations behind each synthesizable value. */
  private final Map<Value, Integer> chains = new HashMap<>();

  RegionValues(List<Operation> region) {
    this.region = region;
    region.forEach(op -> classify(op, true));
  }

  private void classify(Operation op, boolean isOutermost) {
    op.block().parent().context().budget().tick(4);
    if (inside.add(op) && inside.size() > MAX_OPERATIONS) {
      throw new RejectReason(
          RejectReason.Reason.TOO_COMPLEX,
          region.get(0),
          "it has over %s operations",
          MAX_OPERATIONS);
    }
    boolean isPure = isPure(op);
    if (isPure && op.kind().isSpeculatable(op) && Lists.all(op.operands(), this::isInvariant)) {
      hoisted.add(op);
      return;
    }
    variant.addAll(op.results());
    int chain = 1 + op.operands().stream().mapToInt(this::chainOf).max().orElse(0);
    if (isPure
        && !isOutermost
        && chain < MAX_CHAIN
        && Lists.all(op.results(), RegionValues::isAddressing)) {
      op.results().forEach(result -> chains.put(result, chain));
    }
    op.regions().forEach(this::classify);
  }

  private void classify(Region body) {
    for (Block block = body.front(); block != null; block = block.nextNode()) {
      variant.addAll(block.arguments());
      if (RegionFlow.of(body.parentOp()) instanceof RegionFlow.Counted loop) {
        block.arguments().subList(0, loop.dimensions().size()).forEach(each -> chains.put(each, 0));
      }
    }
    body.forEachOperation(inner -> classify(inner, false));
  }

  /** An operation that threads must run together depends on where it stands. */
  static boolean isPure(Operation op) {
    return op.regions().isEmpty()
        && !op.hasTrait(Trait.TERMINATOR)
        && op.kind().effects(op) == Effect.NONE
        && (!op.hasTrait(Trait.THREAD_DEPENDENT) || op.kind().isSpeculatable(op));
  }

  private static boolean isAddressing(Value value) {
    return value.type() instanceof IntegralType || value.type() instanceof MemRefType;
  }

  private int chainOf(Value value) {
    return isInvariant(value) ? 0 : chains.getOrDefault(value, MAX_CHAIN);
  }

  /** Returns the outermost operations of the region. */
  public List<Operation> region() {
    return region;
  }

  /** Returns the operations that compute invariants, in order. They may run before the region. */
  public Set<Operation> hoisted() {
    return hoisted;
  }

  public boolean isInvariant(Value value) {
    return !variant.contains(value);
  }

  public boolean isSynthesizable(Value value) {
    return chains.containsKey(value);
  }

  boolean isData(Value value) {
    return !isInvariant(value) && !isSynthesizable(value);
  }

  /** Returns true if statements need no copy of an operation, unless they use its results. */
  public boolean isRecomputed(Operation op) {
    return hoisted.contains(op) || (op.numResults() > 0 && isSynthesizable(op.result(0)));
  }

  /** Returns the data that is used after the region. */
  List<Value> escapes() {
    return region.stream()
        .flatMap(op -> op.results().stream())
        .filter(this::isData)
        .filter(
            value -> !Lists.all(((LocalValue) value).uses(), use -> inside.contains(use.owner())))
        .toList();
  }
}
