package dev.stride.core.rewrite.expand;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.analysis.loop.Merges;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.declare.SuccessorOperands;
import dev.stride.core.dialect.llvm.instruction.PhiOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.BranchOpInterface;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.rewrite.FlowEditor;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Provides values for recurrences: from a counter that the loop has, or as a new one. */
final class AddRecExpander {
  /** How many of a loop's own values are tried. */
  private static final int MOST_TRIED = 32;

  private final SCEVExpander expander;
  private final Map<NestedLoop, List<LocalValue>> existing = new HashMap<>();
  private final Map<SCEV, Value> added = new HashMap<>();

  AddRecExpander(SCEVExpander expander) {
    this.expander = expander;
  }

  /** One that is a constant away, and never poison. */
  private @Nullable LocalValue neighbour(SCEV recurrence) {
    ScalarEvolution evolution = expander.evolution;
    List<LocalValue> candidates =
        existing.computeIfAbsent(
            recurrence.loop(),
            loop ->
                Merges.valuesOf(loop.header()).stream()
                    .filter(evolution::describes)
                    .limit(MOST_TRIED)
                    .filter(evolution::isDefinedRecurrence)
                    .toList());
    for (LocalValue candidate : candidates) {
      SCEV own = evolution.of(candidate);
      if (own.width() == recurrence.width()
          && (own.isPointer() ? own.base() == recurrence.base() : !recurrence.isPointer())
          && expander.algebra.difference(recurrence, own).isConstant()) {
        return candidate;
      }
    }
    return null;
  }

  boolean canProvide(SCEV recurrence) {
    NestedLoop loop = recurrence.loop();
    if (neighbour(recurrence) != null) {
      return true;
    } else if (loop.shape() instanceof NestedLoop.Counting counting) {
      SCEV counter = expander.evolution.of(counting.counter());
      boolean needsNoFreeze = recurrence.operands().stream().skip(1).allMatch(expander::isDefined);
      return counter.isAffineIn(loop)
          && (expander.canFreeze() || needsNoFreeze)
          && expander.canExpand(counter.start(), loop.operation());
    }
    return loop.shape() instanceof NestedLoop.Natural
        && Lists.all(FlowEditor.edgesInto(loop.header()), edge -> canPassOn(edge, recurrence));
  }

  /** Of the leaves of an operand, only the last can be missing: the terminator's own result. */
  private boolean canPassOn(BlockOperand edge, SCEV recurrence) {
    Operation branch = edge.terminator();
    return (expander.isLlvmIr() || branch.kind() instanceof BranchOpInterface)
        && recurrence.operands().stream()
            .map(SCEV::latest)
            .noneMatch(leaf -> leaf.is(Kind.UNKNOWN) && leaf.value().definingOp() == branch);
  }

  Value provide(SCEV recurrence, Expansion user) {
    LocalValue neighbour = neighbour(recurrence);
    if (neighbour != null) {
      return user.add(
          neighbour, expander.algebra.difference(recurrence, expander.evolution.of(neighbour)));
    } else if (recurrence.loop().shape() instanceof NestedLoop.Counting counting) {
      return user.of(
          expander.evolution.inIteration(recurrence, iteration(recurrence.loop(), counting, user)));
    }
    Value value = added.get(recurrence);
    if (value == null) {
      Type type =
          recurrence.isPointer()
              ? user.of(recurrence.base()).type()
              : user.typeOf(recurrence.width());
      value = carry(recurrence, type);
      added.put(recurrence, value);
    }
    return value;
  }

  /**
   * How many iterations have gone before, as an unknown, so that it does not fold back into a
   * recurrence.
   */
  private SCEV iteration(NestedLoop loop, NestedLoop.Counting counting, Expansion user) {
    SCEVFactory algebra = expander.algebra;
    SCEV counter = expander.evolution.of(counting.counter());
    Value steps = user.add(counting.counter(), algebra.negation(counter.start()));
    if (!counter.step().isConstant(1)) {
      Value step =
          counter.step().isConstant() ? user.of(counter.step()) : counting.dimension().step();
      steps = user.builder.intCast(steps, step.type(), true);
      steps = user.builder.binary(IntegerOperator.UNSIGNED_DIVIDE, steps, step);
    }
    return algebra.unknown(steps, counter.width(), loop.position(), NestedLoop.depthOf(loop));
  }

  private Value carry(SCEV recurrence, Type type) {
    Block header = recurrence.loop().header();
    List<BlockOperand> edges = FlowEditor.edgesInto(header);
    Context ir = expander.rewriter.context();
    SCEV step =
        expander.algebra.recurrence(
            recurrence.loop(), recurrence.operands().subList(1, recurrence.operands().size()));
    Predicate<BlockOperand> repeats =
        edge -> recurrence.loop().contains(expander.evolution.nest().loopOf(edge.source()));
    // A step may need a counter of its own, which must be whole before this one is begun.
    edges.stream().filter(repeats).forEach(edge -> expander.at(edge.terminator(), type).of(step));
    LocalValue carried = expander.isLlvmIr() ? newPhi(header, type) : header.addArgument(ir, type);
    Map<Block, Value> passed = new HashMap<>();
    for (BlockOperand edge : edges) {
      Operation branch = edge.terminator();
      Value value = Dominance.isReachable(edge.source()) ? passed.get(edge.source()) : carried;
      if (value == null) {
        value =
            repeats.test(edge)
                ? expander.at(branch, type).add(carried, step)
                : expander.expand(recurrence.start(), type, branch);
        passed.put(edge.source(), value);
      }
      pass(value, edge, carried);
    }
    return carried;
  }

  private LocalValue newPhi(Block header, Type type) {
    Context ir = expander.rewriter.context();
    Operation first = requireNonNull(header.first());
    Operation phi = PhiOp.empty(ir, type).setPosition(first.position());
    phi.result().setName(ir.names().intern("indvar"));
    expander.rewriter.insertBefore(first, phi);
    return phi.result();
  }

  private void pass(Value value, BlockOperand edge, LocalValue carried) {
    Operation phi = carried.definingOp();
    if (phi != null) {
      expander.rewriter.modify(() -> Phis.add(phi, value, edge.source()));
      return;
    }
    List<List<Value>> forwarded = new ArrayList<>(BranchOpInterface.forwarded(edge.terminator()));
    forwarded.set(
        edge.index(),
        Stream.concat(forwarded.get(edge.index()).stream(), Stream.of(value)).toList());
    expander.rewriter.modify(
        edge.terminator(), () -> SuccessorOperands.setForwarded(edge.terminator(), forwarded));
  }
}
