package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.analysis.alias.DecomposedGEP;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.instruction.PhiOp;
import dev.stride.core.dialect.llvm.instruction.UnaryOp;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.support.Lists;
import dev.stride.core.support.Numbering;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the values of a region as if it changed no memory, in the manner of optimistic global
 * value numbering. A value with a number is then invariant, and values with one number are equal.
 * The run-time check has to make both true.
 *
 * <p>If a store may alias a size, LLVM reloads the size after it and merges the loads in phis. All
 * of these get one number:
 *
 * <pre>
 * entry:  %n0 = load i32, ptr %size
 * loop:   %n = phi i32 [ %n0, %entry ], [ %n1, %loop ]
 *         store i32 0, ptr %element
 *         %n1 = load i32, ptr %size
 * </pre>
 */
final class LoadNumbering {
  private static final int MAX_ROUNDS = 8;
  private static final int MAX_DEPTH_OUTSIDE = 6;
  private static final int MAX_PHI_WEB = 32;
  private static final int VARYING = -1;

  private final ScopRegion region;
  private final Numbering<Object> keys = new Numbering<>();
  private final Map<Value, Integer> numbers = new HashMap<>();
  private final Set<Value> opaque = new HashSet<>();
  private final BitSet fromLoads = new BitSet();

  /** Numbers the region, with {@code loads} as the ones that may be taken as invariant. */
  LoadNumbering(ScopRegion region, List<Operation> loads) {
    this.region = region;
    iterate();
    // Two loads before the region may well differ, unless the region loads their location again.
    Set<Integer> reloaded =
        loads.stream().map(load -> of(load.result(), 0)).collect(Collectors.toSet());
    numbers.forEach(
        (value, number) -> {
          if (Values.definedBy(value, LoadOp.KIND) != null
              && !region.defines(value)
              && !reloaded.contains(number)) {
            opaque.add(value);
          }
        });
    numbers.clear();
    iterate();
  }

  private void iterate() {
    List<Operation> operations = region.operations();
    operations.removeIf(op -> op.numResults() != 1);
    boolean changed = true;
    for (int round = 0; changed && round < MAX_ROUNDS; round++) {
      changed = false;
      for (Operation op : operations) {
        int number = op.hasTrait(Trait.PHI) ? ofPhi(op) : ofOperation(op, 0);
        changed |= !Integer.valueOf(number).equals(numbers.put(op.result(), number));
      }
    }
    if (changed) {
      numbers.clear();
    }
  }

  /** Returns the number of a value that is computed from invariant loads, and otherwise null. */
  @Nullable Integer numberOf(Value value) {
    int number = of(value, 0);
    return (number != VARYING && fromLoads.get(number)) ? number : null;
  }

  /** Returns true for a load that can yield a size, a stride or a base pointer. */
  static boolean isCandidate(Operation op) {
    return op.kind() == LoadOp.KIND
        && Accesses.isPlain(op)
        && (op.result().type() instanceof IntegerType || op.result().type() instanceof PointerType);
  }

  private int of(Value value, int depth) {
    Integer known = numbers.get(value);
    if (known != null || region.defines(value)) {
      return known == null ? VARYING : known;
    }
    Operation op = value.definingOp();
    int own = keys.numberOf(value);
    // A cycle of phis then meets this number, and gives up.
    numbers.put(value, own);
    if (op == null) {
      return own;
    }
    // A later region sees only those values of an earlier one that escape from it.
    boolean isFollowed =
        depth < MAX_DEPTH_OUTSIDE
            && !opaque.contains(value)
            && !region.context().isClaimed(op.block());
    int number =
        !isFollowed
            ? VARYING
            : op.hasTrait(Trait.PHI) ? ofPhiOutside(op, depth) : ofOperation(op, depth + 1);
    numbers.put(value, number == VARYING ? own : number);
    return number == VARYING ? own : number;
  }

  private int ofOperation(Operation op, int depth) {
    region.context().budget.tick();
    boolean isLoad = isCandidate(op);
    List<Object> key = new ArrayList<>(List.of(op.kind(), op.result().type()));
    List<Value> operands = op.operands();
    if (isLoad) {
      DecomposedGEP address = DecomposedGEP.of(op.operand(0), region.context().layout);
      operands = address.isConstant() ? List.of(address.base()) : operands;
      key.add(address.isConstant() ? address.offset() : 0L);
    } else if (RegionInvariants.isArithmetic(op) && op.kind() != UnaryOp.FREEZE) {
      key.addAll(Arrays.asList(op.flags(), op.kind() == CallOp.CALL ? null : op.properties()));
    } else {
      return VARYING;
    }
    List<Integer> inputs = Lists.map(operands, operand -> of(operand, depth));
    if (inputs.contains(VARYING)) {
      return VARYING;
    }
    key.add(inputs);
    int number = keys.numberOf(key);
    fromLoads.set(number, isLoad || Lists.any(inputs, fromLoads::get));
    return number;
  }

  /** In the first round, the inputs over back edges have no number yet, and are taken to agree. */
  private int ofPhi(Operation phi) {
    if (phi.block() == region.entry() && !region.isHeader(phi.block())) {
      return keys.numberOf(phi.result());
    } else if (!Lists.all(
        phi.operands(), input -> region.defines(input) || region.isBefore(input))) {
      // The check could not test an input that only one of several entering edges brings.
      return VARYING;
    }
    return common(
        phi.opOperands().stream()
            .filter(
                use ->
                    Dominance.isReachable(Phis.useBlock(use))
                        && !region.isError(Phis.useBlock(use)))
            .map(OpOperand::value)
            .filter(input -> !region.defines(input) || numbers.containsKey(input))
            .toList(),
        0);
  }

  private int ofPhiOutside(Operation phi, int depth) {
    List<Value> web = new ArrayList<>(List.of(phi.result()));
    List<Value> leaves = new ArrayList<>();
    for (int index = 0; index < web.size(); index++) {
      Operation op = Values.definedBy(web.get(index), PhiOp.KIND);
      if (web.size() > MAX_PHI_WEB || (op != null && op.numOperands() > MAX_PHI_WEB)) {
        return VARYING;
      } else if (op == null) {
        leaves.add(web.get(index));
      } else {
        op.operands().stream().filter(input -> !web.contains(input)).forEach(web::add);
      }
    }
    return Lists.any(leaves, region::defines) ? VARYING : common(leaves, depth + 1);
  }

  private int common(List<Value> values, int depth) {
    List<Integer> distinct =
        Lists.map(values, value -> of(value, depth)).stream().distinct().toList();
    return (distinct.size() == 1 && distinct.get(0) != VARYING && fromLoads.get(distinct.get(0)))
        ? distinct.get(0)
        : VARYING;
  }
}
