package dev.stride.core.transform.postupdate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.ExtendedValue;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.pto.VectorAccess;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Chains the accesses of one block that follow each other by a fixed step.
 *
 * <pre>
 * before: pto.vlds %s[24];         pto.vlds %s[64];           pto.vlds %s[104]
 * after:  %p1 = pto.vlds %p0[40];  %p2 = pto.vlds %p1[40];    pto.vlds %p2[0]
 * </pre>
 */
final class SequentialPostUpdate {
  private static final int MIN_RUN = 3;

  /** Accesses that may form a run. A null root is the start of the memory space. */
  private record Bucket(OpKind kind, Type pointer, @Nullable Value root, boolean isBeyondCast) {}

  private record Run(List<Candidate> members, Polynomial step, Polynomial first) {}

  private final PostUpdateContext state;

  SequentialPostUpdate(PostUpdateContext state) {
    this.state = state;
  }

  /** Finds all runs among a block's candidates, which must be in order, and then converts them. */
  void run(Block block, List<Candidate> candidates) {
    ValueAvailability avail = new ValueAvailability(block, state);
    Map<Candidate, Run> byHead = new HashMap<>();
    buckets(block, candidates).forEach(bucket -> scan(bucket, avail, byHead));
    candidates.stream()
        .map(byHead::get)
        .filter(Objects::nonNull)
        .forEach(run -> convert(run, avail));
  }

  private List<List<Candidate>> buckets(Block block, List<Candidate> candidates) {
    List<List<Candidate>> all = new ArrayList<>();
    Map<Bucket, List<Candidate>> current = new HashMap<>();
    Map<Bucket, Integer> sizes = bucketSizes(block);
    int next = 0;
    for (Operation op = block.front(); op != null && next < candidates.size(); op = op.nextNode()) {
      Candidate candidate = candidates.get(next);
      if (candidate.op() == op) {
        next++;
        if (state.isPending(candidate) && candidate.info().offset() != VectorAccess.Offset.AMOUNT) {
          current.computeIfAbsent(bucketOf(op, sizes), key -> added(all)).add(candidate);
        }
      } else if (headsFinishedRun(op)) {
        current.remove(bucketOf(op, sizes));
      }
    }
    return all;
  }

  private static List<Candidate> added(List<List<Candidate>> all) {
    all.add(new ArrayList<>());
    return all.get(all.size() - 1);
  }

  private static Value baseOf(Operation access) {
    return access.operand(requireNonNull(VectorAccess.of(access)).baseIndex(access));
  }

  private Map<Bucket, Integer> bucketSizes(Block block) {
    Map<Bucket, Integer> sizes = new HashMap<>();
    for (Operation op = block.front(); op != null; op = op.nextNode()) {
      if (VectorAccess.of(op) != null) {
        sizes.merge(ownBucketOf(op), 1, Integer::sum);
      }
    }
    return sizes;
  }

  private Bucket ownBucketOf(Operation access) {
    Value base = baseOf(access);
    return new Bucket(access.kind(), base.type(), state.affinator.baseOf(base), false);
  }

  /**
   * Looks through a cast only if it serves this access alone. One that serves several names a
   * buffer, and mixing the accesses of two buffers would break the runs of both.
   */
  private Bucket bucketOf(Operation access, Map<Bucket, Integer> sizes) {
    Bucket own = ownBucketOf(access);
    if (sizes.getOrDefault(own, 0) > 1 || PointerCasts.sourceOf(requireNonNull(own.root)) == null) {
      return own;
    }
    Value root = PointerCasts.addressOf(baseOf(access), state.affinator).root();
    return new Bucket(own.kind, own.pointer, root, true);
  }

  /**
   * Returns true if an access heads a chain that this pass could have made. The chain separates its
   * neighbours as it did when it was plain, so that running the pass again finds no new run.
   */
  private static boolean headsFinishedRun(Operation op) {
    VectorAccess info = VectorAccess.of(op);
    if (info == null || info.isPlain(op) || continuesChain(op, info)) {
      return false;
    }
    int length = 1;
    for (Operation member = follower(op); member != null; member = follower(member)) {
      length++;
      if (info.isPlain(member) || !sameStep(op, member, info)) {
        return length >= MIN_RUN && info.isPlain(member);
      }
    }
    return false;
  }

  private static boolean continuesChain(Operation op, VectorAccess info) {
    Operation previous = Values.definedBy(baseOf(op), op.kind());
    return previous != null && follower(previous) == op && sameStep(previous, op, info);
  }

  private static boolean sameStep(Operation first, Operation second, VectorAccess info) {
    return first.operand(info.offsetIndex(first)) == second.operand(info.offsetIndex(second));
  }

  /** Returns the only user of the updated base if it is the same kind of access, or else null. */
  private static @Nullable Operation follower(Operation access) {
    OpResult updated = access.result(access.numResults() - 1);
    Operation user = updated.hasOneUse() ? requireNonNull(updated.firstUse()).owner() : null;
    return (user != null && user.kind() == access.kind()) ? user : null;
  }

  private void scan(List<Candidate> bucket, ValueAvailability avail, Map<Candidate, Run> byHead) {
    int head = 0;
    while (head + 1 < bucket.size()) {
      Polynomial step = stepAfter(bucket, head);
      int end = head + 2;
      while (end < bucket.size() && Objects.equals(step, stepAfter(bucket, end - 1))) {
        end++;
      }
      Run run = end - head >= MIN_RUN ? accept(bucket.subList(head, end), step, avail) : null;
      if (run != null) {
        byHead.put(bucket.get(head), run);
      }
      // The last member of a refused run may be the head of the next.
      head = run != null ? end : end - 1;
    }
  }

  private @Nullable Polynomial stepAfter(List<Candidate> bucket, int index) {
    Candidate first = bucket.get(index);
    Candidate second = bucket.get(index + 1);
    state.context.ir().budget().tick();
    OffsetAffinator affinator = state.affinator;
    Polynomial bytes =
        PointerCasts.addressOf(second.base(), affinator)
            .bytes()
            .minus(PointerCasts.addressOf(first.base(), affinator).bytes());
    Polynomial elements = Offsets.scale(bytes, 1, first.elementBytes());
    return (first.unitBytes() != second.unitBytes() || elements == null)
        ? null
        : first.step(elements, second.displacement(affinator).minus(first.displacement(affinator)));
  }

  private @Nullable Run accept(
      List<Candidate> members, @Nullable Polynomial step, ValueAvailability avail) {
    Candidate head = members.get(0);
    Polynomial first = head.inElements(head.displacement(state.affinator));
    Refusal refusal = PostUpdateContext.checkStep(head, step, avail);
    if (refusal == null && step != null && first != null) {
      return new Run(members, step, first);
    }
    members.forEach(
        member -> state.refuse(member, refusal != null ? refusal : Refusal.INEXACT_START));
    return null;
  }

  private void convert(Run run, ValueAvailability avail) {
    Candidate head = run.members.get(0);
    Candidate last = run.members.get(run.members.size() - 1);
    Value step = avail.emit(run.step, head.info().offset().type(), head.op());
    Value pointer = initialPointer(run, avail);
    for (Candidate member : run.members) {
      state.markConverted(member, "a chain of updated pointers");
      if (member.op() == last.op()) {
        member.rebase(pointer, state.constants, state.rewriter);
      } else {
        pointer = member.convert(pointer, step, state.rewriter);
      }
    }
    state.context.count(PostUpdateContext.RUNS, 1);
  }

  /** Emits the first address. An offset operand that already counts elements is reused. */
  private static Value initialPointer(Run run, ValueAvailability avail) {
    Candidate head = run.members.get(0);
    ExtendedValue offset = head.operand();
    return (offset != null
            && !run.first.isConstant()
            && head.unitBytes() == head.elementBytes()
            && offset.value().type() == IndexType.INDEX)
        ? avail.emitAddPtr(head.base(), offset.value(), head.op())
        : avail.emitAddPtr(head.base(), run.first, head.op());
  }
}
