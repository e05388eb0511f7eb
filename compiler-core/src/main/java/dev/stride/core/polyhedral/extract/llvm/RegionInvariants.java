package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.CompareOp;
import dev.stride.core.dialect.llvm.instruction.GetElementPtrOp;
import dev.stride.core.dialect.llvm.instruction.SelectOp;
import dev.stride.core.dialect.llvm.instruction.UnaryOp;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.support.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the values that do not change in a region, and that can be computed before it. Like Polly's
 * invariant load hoisting, it takes in the loads that addresses and loop bounds depend on.
 */
public final class RegionInvariants {
  private static final int MAX_HEIGHT = 32;

  private final ScopRegion region;

  /** For each invariant in the region, the length of the longest chain that computes it. */
  private final Map<Value, Integer> heights = new HashMap<>();

  /** The values that addresses and control flow depend on, with some from before the region. */
  private final Set<Value> slice = new LinkedHashSet<>();

  private final Map<Value, Value> leaders = new HashMap<>();
  private final Map<Operation, List<Operation>> hoisted = new LinkedHashMap<>();
  private final Set<Operation> loads = new HashSet<>();

  RegionInvariants(ScopRegion region) {
    this.region = region;
    List<Operation> operations = region.operations();
    findSlice(operations);
    List<Operation> candidates =
        Lists.filter(
            operations, op -> LoadNumbering.isCandidate(op) && slice.contains(op.result()));
    if (!candidates.isEmpty()) {
      chooseLeaders(operations, new LoadNumbering(region, candidates));
    }
    for (Operation op : operations) {
      boolean isEntryPhi =
          op.hasTrait(Trait.PHI) && op.block() == region.entry() && !region.isHeader(op.block());
      if (isEntryPhi || (op.hasTrait(Trait.PHI) && leaders.containsKey(op.result()))) {
        heights.put(op.result(), 0);
      } else if (loads.contains(op)
          || (isArithmetic(op) && Lists.all(op.operands(), this::contains))) {
        int height =
            1
                + op.operands().stream()
                    .mapToInt(each -> heights.getOrDefault(each, 0))
                    .max()
                    .orElse(0);
        if (height <= MAX_HEIGHT && Lists.all(op.operands(), this::contains)) {
          heights.put(op.result(), height);
        }
      }
    }
    if (!leaders.keySet().stream().allMatch(this::contains)) {
      throw new RejectReason(
          RejectReason.Reason.TOO_COMPLEX,
          region.entry().terminator(),
          "its sizes and base pointers are loaded through chains of over %s operations",
          MAX_HEIGHT);
    }
  }

  private void findSlice(List<Operation> operations) {
    Deque<Value> pending = new ArrayDeque<>();
    for (Operation op : operations) {
      if (Accesses.isLoadOrStore(op)) {
        pending.add(Accesses.address(op));
      } else if (Calls.is(op, Intrinsic.Family.MEM_SET)
          || Calls.is(op, Intrinsic.Family.MEM_TRANSFER)) {
        op.operands().stream()
            .filter(each -> !each.type().equals(IntegerType.I8))
            .forEach(pending::add);
      } else if (op.numSuccessors() > 1 && mustBeAffine(op)) {
        pending.add(op.operand(0));
      }
    }
    Map<Value, Integer> depths = new HashMap<>();
    while (!pending.isEmpty()) {
      Value value = pending.poll();
      Operation op = value.definingOp();
      int depth = region.defines(value) ? 0 : depths.getOrDefault(value, 0) + 1;
      if (op != null
          && slice.add(value)
          && depth <= ScopAffinator.MAX_DEPTH_OUTSIDE
          && isFollowed(op)) {
        op.operands().forEach(operand -> depths.putIfAbsent(operand, depth));
        pending.addAll(op.operands());
      }
    }
  }

  private boolean isFollowed(Operation op) {
    return region.contains(op.block())
        ? (!region.isError(op.block())
            && (isArithmetic(op)
                || LoadNumbering.isCandidate(op)
                || (op.hasTrait(Trait.PHI)
                    && (op.block() != region.entry() || region.isHeader(op.block())))))
        : (isArithmetic(op) && !region.context().isClaimed(op.block()));
  }

  /** Any other branch can become part of a subregion, which needs no assumption. */
  private boolean mustBeAffine(Operation branch) {
    return Lists.any(branch.successors(), region::isError)
        || region.subregionAround(branch.block()) == null;
  }

  private void chooseLeaders(List<Operation> operations, LoadNumbering numbering) {
    Map<Integer, List<Value>> classes = new LinkedHashMap<>();
    for (Operation op : operations) {
      Integer number =
          (op.numResults() == 1 && slice.contains(op.result()))
              ? numbering.numberOf(op.result())
              : null;
      if (number != null) {
        classes.computeIfAbsent(number, key -> new ArrayList<>()).add(op.result());
      }
    }
    for (Value value : slice) {
      Integer number = region.defines(value) ? null : numbering.numberOf(value);
      if (number != null
          && region.context().dominates(((OpResult) value).parentBlock(), region.entry())) {
        classes.computeIfAbsent(number, key -> new ArrayList<>()).add(value);
      }
    }
    classes.values().forEach(this::chooseLeader);
  }

  /**
   * A load gives way to an equal value from before the region, which is known sooner. Arithmetic
   * does not, so that its operands stay visible.
   */
  private void chooseLeader(List<Value> equal) {
    List<Operation> inside =
        equal.stream()
            .filter(region::defines)
            .map(value -> ((OpResult) value).owner())
            .filter(op -> !op.hasTrait(Trait.PHI))
            .toList();
    Value before = equal.stream().filter(value -> !region.defines(value)).findFirst().orElse(null);
    boolean isLoad = !inside.isEmpty() && LoadNumbering.isCandidate(inside.get(0));
    Value leader =
        (inside.isEmpty() || (isLoad && before != null)) ? before : inside.get(0).result();
    if (leader != null) {
      equal.forEach(value -> leaders.put(value, leader));
    }
    if (isLoad) {
      loads.addAll(inside);
      hoisted.put(inside.get(0), inside);
    }
  }

  /** Returns true if an op only computes a scalar, and can run anywhere given a safe divisor. */
  static boolean isArithmetic(Operation op) {
    if (op.numResults() != 1 || op.result().type() instanceof VectorType) {
      return false;
    }
    OpKind kind = op.kind();
    return kind instanceof BinaryOp
        || kind instanceof CastOp
        || kind instanceof CompareOp
        || kind instanceof UnaryOp
        || kind == SelectOp.KIND
        || kind == GetElementPtrOp.KIND
        || (Calls.intrinsic(op) != null
            && Formula.of(op.result()) != null
            && kind.effects(op) == Effect.NONE
            && Calls.isMovable(op));
  }

  public boolean contains(Value value) {
    return !region.defines(value) || heights.containsKey(value);
  }

  /** Returns the value that stands for all that are assumed to be equal to this one. */
  public Value leaderOf(Value value) {
    return leaders.getOrDefault(value, value);
  }

  /** Returns the values from before the region that are assumed to equal a leader. */
  List<Value> equated() {
    return slice.stream()
        .filter(value -> !region.defines(value) && leaderOf(value) != value)
        .toList();
  }

  /** Returns the loads of each invariant location, by the first of them. */
  Map<Operation, List<Operation>> hoisted() {
    return hoisted;
  }

  /** Returns true for any load of such a location. It is no access of a statement. */
  public boolean isInvariantLoad(Operation op) {
    return loads.contains(op);
  }

  /** Returns true if an address or a branch that has to be affine depends on a value. */
  boolean isInSlice(Value value) {
    return slice.contains(value);
  }
}
