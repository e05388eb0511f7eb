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
import dev.stride.core.rewrite.CFGEditor;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Expands add recurrences, from an induction variable that the loop has or as a new one. */
final class AddRecExpander {
  /** The number of a loop's phis or block arguments that are considered for reuse. */
  private static final int MAX_CANDIDATES = 32;

  private final SCEVExpander expander;
  private final Map<NestedLoop, List<LocalValue>> existing = new HashMap<>();
  private final Map<SCEV, Value> added = new HashMap<>();

  AddRecExpander(SCEVExpander expander) {
    this.expander = expander;
  }

  /** Returns an induction variable that differs by a constant and is never poison, or null. */
  private @Nullable LocalValue findReusable(SCEV addRec) {
    ScalarEvolution evolution = expander.evolution;
    for (LocalValue candidate : existing.computeIfAbsent(addRec.loop(), this::candidatesOf)) {
      SCEV evolved = evolution.of(candidate);
      if (evolved.width() == addRec.width()
          && (evolved.isPointer()
              ? evolved.pointerBase() == addRec.pointerBase()
              : !addRec.isPointer())
          && expander.factory.minus(addRec, evolved).isConstant()) {
        return candidate;
      }
    }
    return null;
  }

  private List<LocalValue> candidatesOf(NestedLoop loop) {
    return Merges.valuesOf(loop.header()).stream()
        .filter(expander.evolution::isSCEVable)
        .limit(MAX_CANDIDATES)
        .filter(expander.evolution::isDefinedAddRec)
        .toList();
  }

  boolean canExpand(SCEV addRec) {
    NestedLoop loop = addRec.loop();
    if (findReusable(addRec) != null) {
      return true;
    } else if (loop.shape() instanceof NestedLoop.Counting counting) {
      SCEV counter = expander.evolution.of(counting.counter());
      boolean needsNoFreeze = addRec.operands().stream().skip(1).allMatch(expander::isDefined);
      return counter.isAffineIn(loop)
          && (expander.canFreeze() || needsNoFreeze)
          && expander.isSafeToExpandAt(counter.start(), loop.operation());
    }
    return loop.shape() instanceof NestedLoop.Natural
        && Lists.all(CFGEditor.incomingEdges(loop.header()), edge -> canPassOn(edge, addRec));
  }

  /** Checks that no operand depends on the branch's own result, which only its last leaf can. */
  private boolean canPassOn(BlockOperand edge, SCEV addRec) {
    Operation branch = edge.owner();
    return (expander.isLlvmIr() || branch.kind() instanceof BranchOpInterface)
        && addRec.operands().stream()
            .map(SCEV::lastDefined)
            .noneMatch(leaf -> leaf.is(Kind.UNKNOWN) && leaf.value().definingOp() == branch);
  }

  Value expand(SCEV addRec, Expansion expansion) {
    LocalValue reused = findReusable(addRec);
    if (reused != null) {
      return expansion.add(reused, expander.factory.minus(addRec, expander.evolution.of(reused)));
    } else if (addRec.loop().shape() instanceof NestedLoop.Counting counting) {
      return expansion.of(
          expander.evolution.evaluateAtIteration(
              addRec, iteration(addRec.loop(), counting, expansion)));
    }
    Value value = added.get(addRec);
    if (value == null) {
      Type type =
          addRec.isPointer()
              ? expansion.of(addRec.pointerBase()).type()
              : expansion.typeOf(addRec.width());
      value = createIndVar(addRec, type);
      added.put(addRec, value);
    }
    return value;
  }

  /** Returns the iteration number as an unknown, so that it does not fold back to an add rec. */
  private SCEV iteration(NestedLoop loop, NestedLoop.Counting counting, Expansion expansion) {
    SCEVFactory factory = expander.factory;
    SCEV counter = expander.evolution.of(counting.counter());
    Value steps = expansion.add(counting.counter(), factory.negative(counter.start()));
    if (!counter.step().isConstant(1)) {
      Value step =
          counter.step().isConstant() ? expansion.of(counter.step()) : counting.dimension().step();
      steps = expansion.builder.intCast(steps, step.type(), true);
      steps = expansion.builder.binary(IntegerOperator.UDIV, steps, step);
    }
    return factory.unknown(steps, counter.width(), loop.position(), NestedLoop.depthOf(loop));
  }

  private Value createIndVar(SCEV addRec, Type type) {
    Block header = addRec.loop().header();
    List<BlockOperand> edges = CFGEditor.incomingEdges(header);
    Context ir = expander.rewriter.context();
    SCEV step =
        expander.factory.addRecExpr(
            addRec.loop(), addRec.operands().subList(1, addRec.operands().size()));
    Predicate<BlockOperand> isBackedge =
        edge -> addRec.loop().contains(expander.evolution.nest().loopOf(edge.source()));
    // A step may need an induction variable too, which must be complete before this one is begun.
    edges.stream().filter(isBackedge).forEach(edge -> expander.at(edge.owner(), type).of(step));
    LocalValue indVar = expander.isLlvmIr() ? newPhi(header, type) : header.addArgument(ir, type);
    Map<Block, Value> passed = new HashMap<>();
    for (BlockOperand edge : edges) {
      Operation branch = edge.owner();
      Value value = Dominance.isReachable(edge.source()) ? passed.get(edge.source()) : indVar;
      if (value == null) {
        value =
            isBackedge.test(edge)
                ? expander.at(branch, type).add(indVar, step)
                : expander.expandCodeFor(addRec.start(), type, branch);
        passed.put(edge.source(), value);
      }
      addIncoming(value, edge, indVar);
    }
    return indVar;
  }

  private LocalValue newPhi(Block header, Type type) {
    Context ir = expander.rewriter.context();
    Operation first = requireNonNull(header.front());
    Operation phi = PhiOp.empty(ir, type).setPosition(first.position());
    phi.result().setName(ir.names().intern("indvar"));
    expander.rewriter.insertBefore(first, phi);
    return phi.result();
  }

  private void addIncoming(Value value, BlockOperand edge, LocalValue indVar) {
    Operation phi = indVar.definingOp();
    if (phi != null) {
      expander.rewriter.modify(() -> Phis.addIncoming(phi, value, edge.source()));
      return;
    }
    List<List<Value>> forwarded = new ArrayList<>(BranchOpInterface.forwarded(edge.owner()));
    forwarded.set(
        edge.operandNumber(),
        Stream.concat(forwarded.get(edge.operandNumber()).stream(), Stream.of(value)).toList());
    expander.rewriter.modify(
        edge.owner(), () -> SuccessorOperands.setForwarded(edge.owner(), forwarded));
  }
}
