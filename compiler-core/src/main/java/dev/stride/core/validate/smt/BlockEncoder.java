package dev.stride.core.validate.smt;

import dev.stride.core.dialect.cf.CfDialect;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.SwitchCases;
import dev.stride.core.dialect.llvm.instruction.BranchOp;
import dev.stride.core.dialect.llvm.instruction.ExitOp;
import dev.stride.core.dialect.llvm.instruction.SwitchOp;
import dev.stride.core.dialect.ub.UbDialect;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.BranchOpInterface;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs the blocks of one region in reverse postorder, and each of its loops as a unit. */
final class BlockEncoder {
  /** The terminators that hand their operands to whatever ran the region. */
  private static final Set<String> EXITS =
      Set.of("llvm.return", "func.return", "scf.yield", "scf.condition");

  private final FunctionEncoder encoder;
  private final Region region;
  private final Execution execution;
  private final Map<Block, Integer> ranks = new HashMap<>();

  /** The runs that have come to each block and wait for its turn. */
  private final Map<Block, PathState> pending = new LinkedHashMap<>();

  private final PathState exit;

  BlockEncoder(FunctionEncoder encoder, Region region, PathState entry) {
    this.encoder = encoder;
    this.region = region;
    this.execution = entry.execution();
    this.exit = PathState.unreachable(execution);
    pending.put(region.entry(), entry);
  }

  /** Returns the state of the runs that leave, in which the region is bound to what they yield. */
  PathState run() {
    List<Block> order = region.cfg().reversePostorder();
    order.forEach(block -> ranks.put(block, ranks.size()));
    sweep(order);
    // Only a cycle with several entries can leave runs behind.
    pending.values().forEach(PathState::abandon);
    return exit;
  }

  private void sweep(List<Block> blocks) {
    execution.terms().spend(blocks.size());
    for (Block block : blocks) {
      PathState state = pending.remove(block);
      if (state == null) {
        continue;
      }
      List<Block> loop = loopOf(block);
      if (loop.isEmpty()) {
        block(block, state);
      } else {
        encoder.unroll(state, top -> encoder.nested(() -> iterate(loop, top)));
      }
    }
  }

  private PathState iterate(List<Block> loop, PathState top) {
    block(loop.get(0), top);
    sweep(loop.subList(1, loop.size()));
    PathState next = pending.remove(loop.get(0));
    return next != null ? next : PathState.unreachable(execution);
  }

  /** Returns the later blocks that lead back to a header, after it, or nothing if it is none. */
  private List<Block> loopOf(Block header) {
    int first = rank(header);
    Set<Block> members = new HashSet<>();
    Deque<Block> work = new ArrayDeque<>(List.of(header));
    while (!work.isEmpty()) {
      for (BlockOperand edge = work.pop().firstUse(); edge != null; edge = edge.nextUse()) {
        execution.terms().spend(1);
        Block source = edge.owner().block();
        if (rank(source) >= first && members.add(source)) {
          work.push(source);
        }
      }
    }
    return members.contains(header)
        ? members.stream().sorted(Comparator.comparingInt(this::rank)).toList()
        : List.of();
  }

  private int rank(Block block) {
    return ranks.getOrDefault(block, -1);
  }

  private void block(Block block, PathState state) {
    for (Operation op = block.front(); op != null && state.isReachable(); op = op.nextNode()) {
      execution.terms().spend(1);
      if (!op.hasTrait(Trait.DEBUG)) {
        Promises.check(op);
      }
      if (op.nextNode() == null) {
        terminator(op, state);
      } else {
        encoder.operation(op, state);
      }
    }
  }

  private void terminator(Operation op, PathState state) {
    Term always = execution.terms().bool(true);
    if (op.kind() == ExitOp.UNREACHABLE || op.kind() == UbDialect.UNREACHABLE) {
      state.undefinedIf(always);
    } else if (op.kind() == ExitOp.RETURN || EXITS.contains(op.kind().name())) {
      state.bind(region, state.useAll(op.operands(), op));
      exit.merge(state);
    } else if (op.kind() == SwitchOp.KIND) {
      List<Value> labels = op.operands(1, op.numOperands());
      multiway(op, Lists.map(labels, each -> (IntegerAttribute) ((Constant) each).value()), state);
    } else if (op.kind() instanceof DeclaredOp kind
        && kind.schema().findSlot(SwitchCases.VALUES) != null) {
      multiway(op, SwitchCases.values(op), state);
    } else if (op.numSuccessors() == 2 && BranchOpInterface.conditionOf(op) != null) {
      Term condition = state.useDefined(op.operand(0), op).eq(1);
      follow(op, 0, state.fork(condition));
      follow(op, 1, state.fork(condition.not()));
    } else {
      NoEncodingException.require(
          op.kind() == BranchOp.KIND
              || op.kind() == CfDialect.BR
              || op.kind().name().equals("llvm.br"),
          op);
      follow(op, 0, state);
    }
  }

  private void multiway(Operation op, List<IntegerAttribute> labels, PathState state) {
    List<Term> conditions =
        cases(
            state.useDefined(op.operand(0), op), Lists.map(labels, IntegerAttribute::signedValue));
    for (int index = 0; index < conditions.size(); index++) {
      follow(op, index, state.fork(conditions.get(index)));
    }
  }

  /**
   * Returns the condition of a switch's default, and then that of each case. The first one wins.
   */
  static List<Term> cases(Term selector, List<BigInteger> labels) {
    List<Term> conditions = new ArrayList<>();
    Set<Term> seen = new HashSet<>();
    Term isListed = selector.terms().bool(false);
    for (BigInteger label : labels) {
      Term value = selector.terms().constant(label, selector.width());
      conditions.add(seen.add(value) ? selector.eq(value) : selector.terms().bool(false));
      isListed = isListed.or(selector.eq(value));
    }
    conditions.add(0, isListed.not());
    return conditions;
  }

  /** Takes an edge, on which the phis and the arguments of its block get their values at once. */
  private void follow(Operation branch, int index, PathState state) {
    if (!state.isReachable()) {
      return;
    }
    Block target = branch.successor(index);
    List<Value> receivers = new ArrayList<>(target.arguments());
    List<Value> passed =
        new ArrayList<>(
            receivers.isEmpty() ? List.of() : BranchOpInterface.forwarded(branch).get(index));
    for (Operation phi : Phis.of(target)) {
      execution.terms().spend(phi.numOperands());
      receivers.add(phi.result());
      passed.add(Phis.incomingValue(phi, branch.block()));
    }
    state.bindAll(receivers, state.useAll(passed, branch));
    pending.merge(target, state, PathState::merge);
  }
}
