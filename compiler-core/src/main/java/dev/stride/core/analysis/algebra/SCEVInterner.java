package dev.stride.core.analysis.algebra;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Bytes;
import dev.stride.core.support.Lists;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes SCEV nodes unique, without folding them. */
final class SCEVInterner {
  private static final int BYTES_PER_NODE = 256;
  private static final Comparator<SCEV> BY_ID = Comparator.comparingInt(SCEV::hashCode);

  private final Budget budget;

  /** An open-addressed hash table, so that a lookup allocates no key. */
  private @Nullable SCEV[] table = new SCEV[128];

  private int[] hashes = new int[table.length];
  private int count;
  private long bytes;

  SCEVInterner(Budget budget) {
    this.budget = budget;
  }

  long bytes() {
    return bytes;
  }

  void charge(long size) {
    bytes += size;
    budget.allocate(size);
  }

  /** Creates an unknown without interning it. */
  SCEV unknown(SCEV.Leaf leaf, int width) {
    return create(Kind.UNKNOWN, width, List.of(), leaf);
  }

  SCEV of(Kind kind, int width, List<SCEV> operands, @Nullable Object payload) {
    int hash = hash(kind, width, operands, payload);
    int slot = hash & (table.length - 1);
    for (SCEV known = table[slot]; known != null; known = table[slot]) {
      if (hashes[slot] == hash && known.is(kind, width, payload) && hasOperands(known, operands)) {
        return known;
      }
      budget.tick();
      slot = (slot + 1) & (table.length - 1);
    }
    List<SCEV> kept =
        kind.isCommutative() ? sorted(operands, ComplexityOrder.INSTANCE) : Lists.copyOf(operands);
    SCEV node = create(kind, width, kept, payload);
    table[slot] = node;
    hashes[slot] = hash;
    if (2 * count > table.length) {
      grow();
    }
    return node;
  }

  private static int hash(Kind kind, int width, List<SCEV> operands, @Nullable Object payload) {
    long hash = 0;
    int factor = kind.isCommutative() ? 1 : 31;
    for (int index = 0; index < operands.size(); index++) {
      hash = hash * factor + Bytes.mix(operands.get(index).hashCode() + 1L);
    }
    return (int)
        Bytes.mix(Bytes.mix(hash + 32L * width + kind.ordinal()) + Objects.hashCode(payload));
  }

  private static boolean hasOperands(SCEV node, List<SCEV> operands) {
    List<SCEV> own = node.operands();
    if (own.size() != operands.size()) {
      return false;
    }
    int same = 0;
    while (same < own.size() && own.get(same) == operands.get(same)) {
      same++;
    }
    return same == own.size()
        || (node.kind().isCommutative() && sorted(own, BY_ID).equals(sorted(operands, BY_ID)));
  }

  private void grow() {
    @Nullable SCEV[] oldTable = table;
    int[] oldHashes = hashes;
    table = new SCEV[4 * oldTable.length];
    hashes = new int[table.length];
    for (int old = 0; old < oldTable.length; old++) {
      if (oldTable[old] != null) {
        int slot = oldHashes[old] & (table.length - 1);
        while (table[slot] != null) {
          slot = (slot + 1) & (table.length - 1);
        }
        table[slot] = oldTable[old];
        hashes[slot] = oldHashes[old];
      }
    }
  }

  SCEV of(Kind kind, SCEV... operands) {
    return of(kind, Arrays.asList(operands));
  }

  /** Interns a node. Operands of equal complexity keep the order of the first request. */
  SCEV of(Kind kind, List<SCEV> operands) {
    SCEV first = operands.get(0);
    return operands.size() == 1 ? first : of(kind, first.width(), operands, null);
  }

  private static List<SCEV> sorted(List<SCEV> operands, Comparator<SCEV> order) {
    if (operands.size() == 2) {
      int first = order.compare(operands.get(1), operands.get(0)) < 0 ? 1 : 0;
      return List.of(operands.get(first), operands.get(1 - first));
    }
    SCEV[] sorted = operands.toArray(new SCEV[operands.size()]);
    Arrays.sort(sorted, order);
    return List.of(sorted);
  }

  private SCEV create(Kind kind, int width, List<SCEV> operands, @Nullable Object payload) {
    charge(BYTES_PER_NODE + 8L * operands.size() + width / 2);
    budget.tick(1 + operands.size());
    return new SCEV(count++, kind, width, operands, payload);
  }
}
