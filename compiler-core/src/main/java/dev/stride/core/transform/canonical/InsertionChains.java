package dev.stride.core.transform.canonical;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.instruction.AggregateOp;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Budget;
import dev.stride.core.support.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lets an {@code llvm.extractvalue} skip all insertions of other members in one step.
 *
 * <pre>
 * before: %a = llvm.insertvalue %x, %s[0]; %b = llvm.insertvalue %y, %a[1]; llvm.extractvalue %b[2]
 * after:  llvm.extractvalue %s[2]
 * </pre>
 *
 * <p>Each chain of insertions is indexed by member once. Rewrites replace values only by equal
 * ones, so what the index says of two insertions holds for as long as both exist.
 */
final class InsertionChains {
  private static final int BYTES_PER_INDEX = 256;

  static final RewritePattern PATTERN =
      RewritePattern.of("skip-insertions", InsertionChains::skip, AggregateOp.EXTRACT);

  /** A sequence of insertions, each into the result of the previous one. */
  private static final class Chain {
    final List<Operation> insertions = new ArrayList<>();

    /** For each member, the positions of the insertions that write exactly that member. */
    final Map<List<Long>, IntList> writing = new HashMap<>();

    /** For each member, the positions of the insertions that write a part of it. */
    final Map<List<Long>, IntList> writingInside = new HashMap<>();

    Link add(Operation insertion) {
      List<Long> path = pathOf(insertion);
      for (int length = 1; length <= path.size(); length++) {
        (length == path.size() ? writing : writingInside)
            .computeIfAbsent(path.subList(0, length), key -> new IntList())
            .add(insertions.size());
      }
      insertions.add(insertion);
      return new Link(this, insertions.size() - 1);
    }

    /** Returns the last insertion up to a position that changes a member, or else the first. */
    Operation lastToChange(List<Long> path, int upTo) {
      int last = lastOf(writingInside.get(path), upTo);
      for (int length = 1; length <= path.size(); length++) {
        last = Math.max(last, lastOf(writing.get(path.subList(0, length)), upTo));
      }
      return insertions.get(last);
    }

    private static int lastOf(@Nullable IntList positions, int upTo) {
      int index = positions == null ? -1 : positions.floorIndex(upTo);
      return index < 0 ? 0 : requireNonNull(positions).get(index);
    }
  }

  private record Link(Chain chain, int position) {}

  private final Map<Operation, Link> links = new HashMap<>();

  private static List<Long> pathOf(Operation op) {
    return ((AggregateOp.MemberPath) op.properties()).indices();
  }

  private static boolean overlap(List<Long> one, List<Long> other) {
    int shared = Math.min(one.size(), other.size());
    return one.subList(0, shared).equals(other.subList(0, shared));
  }

  private static Outcome skip(Operation extraction, Rewriter rewriter) {
    Operation nearest = Values.definedBy(extraction.operand(0), AggregateOp.INSERT);
    List<Long> path = pathOf(extraction);
    if (nearest == null || overlap(pathOf(nearest), path)) {
      return Outcome.NO_MATCH;
    }
    Link link = rewriter.memo(InsertionChains.class, InsertionChains::new).linkOf(nearest);
    Operation last = link.chain.lastToChange(path, link.position);
    Operation reached = last.isAttached() ? last : nearest;
    Value source = overlap(pathOf(reached), path) ? reached.result() : reached.operand(0);
    if (source == extraction.operand(0)) {
      // Only unreachable code can have such a cycle.
      return Outcome.NO_MATCH;
    }
    rewriter.modify(extraction, () -> extraction.setOperand(0, source));
    return Outcome.APPLIED;
  }

  /** Indexes an insertion and its predecessors. Where a chain forks, a new chain starts. */
  private Link linkOf(Operation insertion) {
    Budget budget = insertion.block().parent().context().budget();
    Set<Operation> fresh = new LinkedHashSet<>();
    Operation earlier = insertion;
    while (earlier != null && !links.containsKey(earlier) && fresh.add(earlier)) {
      budget.tick(pathOf(earlier).size());
      budget.borrow(BYTES_PER_INDEX * (1L + pathOf(earlier).size()));
      earlier = Values.definedBy(earlier.operand(0), AggregateOp.INSERT);
    }
    Link known = earlier == null ? null : links.get(earlier);
    Chain chain =
        (known != null && known.position == known.chain.insertions.size() - 1)
            ? known.chain
            : new Chain();
    List<Operation> backwards = new ArrayList<>(fresh);
    for (int index = backwards.size() - 1; index >= 0; index--) {
      links.put(backwards.get(index), chain.add(backwards.get(index)));
    }
    return requireNonNull(links.get(insertion));
  }
}
