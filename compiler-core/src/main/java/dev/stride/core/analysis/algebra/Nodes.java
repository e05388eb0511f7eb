package dev.stride.core.analysis.algebra;

import dev.stride.core.analysis.algebra.Expression.Kind;
import dev.stride.core.support.Budget;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Interns expressions as they are given, with no folding. */
final class Nodes {
  private static final int BYTES_PER_NODE = 256;
  private static final Comparator<Expression> BY_AGE =
      Comparator.comparingInt(Expression::hashCode);

  private record Key(Kind kind, int width, List<Expression> operands, @Nullable Object detail) {
    @Override
    public int hashCode() {
      return ((kind.ordinal() * 31 + width) * 1021 + operands.hashCode()) * 92_821
          + Objects.hashCode(detail);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key
          && kind == key.kind
          && width == key.width
          && operands.equals(key.operands)
          && Objects.equals(detail, key.detail);
    }
  }

  private final Budget budget;
  private final Map<Key, Expression> interned = new HashMap<>();
  private int count;
  private long bytes;

  Nodes(Budget budget) {
    this.budget = budget;
  }

  /** What the nodes have been charged to the budget as. */
  long bytes() {
    return bytes;
  }

  /** A new node each time: whoever describes values keeps one for each. */
  Expression unknown(Expression.Leaf leaf, int width) {
    return create(Kind.UNKNOWN, width, List.of(), leaf);
  }

  Expression of(Kind kind, int width, List<Expression> operands, @Nullable Object detail) {
    List<Expression> kept = List.copyOf(operands);
    return interned.computeIfAbsent(
        new Key(kind, width, kept, detail), key -> create(kind, width, kept, detail));
  }

  Expression of(Kind kind, Expression... operands) {
    return of(kind, Arrays.asList(operands));
  }

  /** Operands that sort alike stay in the order in which the node was first asked for. */
  Expression of(Kind kind, List<Expression> operands) {
    int width = operands.get(0).width();
    if (operands.size() == 1 || !kind.commutes()) {
      return operands.size() == 1 ? operands.get(0) : of(kind, width, operands, null);
    }
    return interned.computeIfAbsent(
        new Key(kind, width, sorted(operands, BY_AGE), null),
        key -> create(kind, width, sorted(operands, OperandOrder.INSTANCE), null));
  }

  private static List<Expression> sorted(List<Expression> operands, Comparator<Expression> order) {
    Expression[] sorted = operands.toArray(new Expression[operands.size()]);
    Arrays.sort(sorted, order);
    return List.of(sorted);
  }

  private Expression create(
      Kind kind, int width, List<Expression> operands, @Nullable Object detail) {
    long size = BYTES_PER_NODE + 8L * operands.size() + width / 2;
    budget.allocate(size);
    budget.tick(1 + operands.size());
    bytes += size;
    return new Expression(count++, kind, width, operands, detail);
  }
}
