package dev.stride.core.transform.canonical;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.DynamicIndexList;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.memref.Slices;
import dev.stride.core.dialect.scf.ParallelLoops;
import dev.stride.core.dialect.tensor.SliceOps;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.OperationFolder;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RegionEdits;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import dev.stride.core.transform.canonical.ForPatterns.Trips;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Simplifies {@code scf.parallel} and {@code scf.forall}. */
final class ParallelPatterns {
  private static final List<String> RANGE = List.of("lower", "upper", "step");

  static final List<RewritePattern> ALL =
      List.of(
          RewritePattern.of(
              "constant-sizes", ParallelPatterns::useConstantBounds, ParallelLoops.FORALL),
          RewritePattern.of(
              "trivial-loop",
              ParallelPatterns::dropTrivialDimensions,
              ParallelLoops.PARALLEL,
              ParallelLoops.FORALL),
          RewritePattern.of(
              TensorPatterns.TENSOR, ParallelPatterns::dropUnusedOutputs, ParallelLoops.FORALL),
          RewritePattern.of(
              "merge-loops", ParallelPatterns::mergeWithInner, ParallelLoops.PARALLEL));

  private ParallelPatterns() {}

  /** {@code scf.forall (%i) in (%c4)} becomes {@code scf.forall (%i) in (4)}. */
  private static Outcome useConstantBounds(Operation loop, Rewriter rewriter) {
    for (DynamicIndexList list : ParallelLoops.FORALL_RANGE) {
      List<Long> known = list.knownNumbers(loop, ShapedType.DYNAMIC + 1);
      if (!known.equals(list.numbers(loop))) {
        rewriter.modify(loop, () -> list.setNumbers(loop, known));
        return Outcome.APPLIED;
      }
    }
    return Outcome.NO_MATCH;
  }

  private static List<Value> range(Operation loop, int part, Context context) {
    return loop.kind() == ParallelLoops.FORALL
        ? ParallelLoops.FORALL_RANGE.get(part).values(loop, context)
        : Ops.values(loop, RANGE.get(part));
  }

  /** Erases a loop with an empty dimension, and drops the dimensions with a single iteration. */
  private static Outcome dropTrivialDimensions(Operation loop, Rewriter rewriter) {
    List<Value> lower = range(loop, 0, rewriter.context());
    List<Value> upper = range(loop, 1, rewriter.context());
    List<Value> step = range(loop, 2, rewriter.context());
    List<Trips> trips =
        IntStream.range(0, lower.size())
            .mapToObj(at -> Trips.of(loop, lower.get(at), upper.get(at), step.get(at), false))
            .toList();
    BitSet single = RegionEdits.where(trips.size(), at -> trips.get(at) == Trips.ONE);
    if (loop.kind() == ParallelLoops.FORALL && !Ops.elements(loop, "mapping").isEmpty()) {
      return single.isEmpty()
          ? Outcome.NO_MATCH
          : Outcome.declined(
              "mapped-loop", "the dimensions of this %s are mapped to processors", loop);
    } else if (trips.contains(Trips.NONE)) {
      rewriter.replaceOp(loop, Ops.values(loop, "initial"));
      return Outcome.APPLIED;
    } else if (single.isEmpty()
        || (single.cardinality() == trips.size()
            && loop.kind() == ParallelLoops.FORALL
            && !onlyInserts(loop))) {
      return Outcome.NO_MATCH;
    }
    Block body = loop.body().entry();
    for (int at : single.stream().toArray()) {
      rewriter.replaceAllUses(
          body.arguments().get(at), OperationFolder.materialize(lower.get(at), loop, rewriter));
    }
    rewriter.modify(loop, () -> dropDimensions(loop, List.of(lower, upper, step), single));
    if (single.cardinality() < trips.size()) {
      return Outcome.APPLIED;
    }
    return loop.kind() == ParallelLoops.FORALL
        ? inlineForall(loop, rewriter)
        : inline(loop, rewriter);
  }

  private static List<Operation> updates(Operation forall) {
    List<Operation> updates = new ArrayList<>();
    forall.body().entry().terminator().body().forEachOperation(updates::add);
    return updates;
  }

  private static boolean onlyInserts(Operation forall) {
    return Lists.all(updates(forall), update -> update.kind() == SliceOps.PARALLEL_INSERT);
  }

  /** Inlines the only iteration, whose parallel insertions become ordinary ones. */
  private static Outcome inlineForall(Operation loop, Rewriter rewriter) {
    List<Operation> updates = updates(loop);
    List<Integer> outputs =
        Lists.map(updates, update -> ((BlockArgument) update.operand(1)).argNumber());
    List<Value> results = new ArrayList<>(Ops.values(loop, "initial"));
    rewriter.inlineBlockBefore(loop, loop.body().entry(), List.copyOf(results));
    for (int index = 0; index < updates.size(); index++) {
      Operation update = updates.get(index);
      OperationState insert = SliceOps.INSERT.newState(rewriter.context()).at(update);
      insert
          .operands(update.operand(0), results.get(outputs.get(index)))
          .attributes(update.discardableAttrs());
      for (DynamicIndexList list : List.of(Slices.OFFSETS, Slices.SIZES, Slices.STRIDES)) {
        insert
            .set(list.slot(), Ops.get(update, list.slot()))
            .operands(list.group(), Ops.values(update, list.group()));
      }
      results.set(
          outputs.get(index),
          OpBuilder.arith(rewriter).before(loop).insert(insert.finish()).result());
    }
    rewriter.replaceOp(loop, results);
    return Outcome.APPLIED;
  }

  /** Drops each shared output whose result is unused, if the body does not read it either. */
  private static Outcome dropUnusedOutputs(Operation loop, Rewriter rewriter) {
    Block body = loop.body().entry();
    int first = body.arguments().size() - loop.numResults();
    BitSet unused =
        RegionEdits.where(
            loop.numResults(),
            at ->
                !loop.result(at).hasUses()
                    && Lists.all(
                        body.arguments().get(first + at).uses(),
                        use ->
                            use.owner().kind() == SliceOps.PARALLEL_INSERT
                                && use.operandNumber() == 1));
    if (unused.isEmpty()) {
      return Outcome.NO_MATCH;
    }
    for (int at : unused.stream().toArray()) {
      body.arguments().get(first + at).uses().forEach(use -> rewriter.erase(use.owner()));
    }
    List<Value> kept = RegionEdits.without(Ops.values(loop, "initial"), unused);
    rewriter.modify(
        loop,
        () -> {
          body.eraseArguments(RegionEdits.shifted(unused, first));
          Ops.setOperands(loop, "initial", kept);
        });
    RegionEdits.dropResults(loop, unused, rewriter);
    return Outcome.APPLIED;
  }

  private static void dropDimensions(Operation loop, List<List<Value>> range, BitSet dropped) {
    loop.body().entry().eraseArguments(dropped);
    for (int part = 0; part < RANGE.size(); part++) {
      List<Value> kept = RegionEdits.without(range.get(part), dropped);
      Ops.setOperands(
          loop, RANGE.get(part), kept.stream().filter(LocalValue.class::isInstance).toList());
      if (loop.kind() == ParallelLoops.FORALL) {
        DynamicIndexList list = ParallelLoops.FORALL_RANGE.get(part);
        List<Long> numbers = RegionEdits.without(list.numbers(loop), dropped);
        Ops.set(loop, list.slot(), DenseArray.of(IntegerType.I64, numbers));
      }
    }
  }

  /** Inlines the only iteration, and then each reduction of its value with the initial value. */
  private static Outcome inline(Operation loop, Rewriter rewriter) {
    Operation terminator = loop.body().entry().terminator();
    List<Value> values = rewriter.inlineBlockBefore(loop, loop.body().entry(), List.of());
    List<Value> initial = Ops.values(loop, "initial");
    List<Value> results = new ArrayList<>();
    for (int index = 0; index < values.size(); index++) {
      List<Value> inputs = List.of(initial.get(index), values.get(index));
      results.addAll(
          rewriter.inlineBlockBefore(loop, terminator.regions().get(index).entry(), inputs));
    }
    rewriter.replaceOp(loop, results);
    return Outcome.APPLIED;
  }

  /** Merges two perfectly nested {@code scf.parallel} loops without results into one. */
  private static Outcome mergeWithInner(Operation loop, Rewriter rewriter) {
    Block body = loop.body().entry();
    Operation inner = requireNonNull(body.front());
    if (inner.kind() != loop.kind()
        || inner.nextNode() != body.back()
        || loop.numResults() + inner.numResults() > 0) {
      return Outcome.NO_MATCH;
    } else if (inner.operands().stream().anyMatch(bound -> Values.isDefinedInside(bound, loop))) {
      return Outcome.declined(
          "dependent-bounds", "the bounds of the inner %s depend on the outer one", loop);
    }
    rewriter.modify(loop, () -> RANGE.forEach(part -> appendOperands(loop, inner, part)));
    List<Value> variables = new ArrayList<>();
    for (Value variable : inner.body().entry().arguments()) {
      variables.add(body.addArgument(rewriter.context(), variable.type()));
    }
    return RegionEdits.inline(inner, inner.body(), variables, rewriter);
  }

  private static void appendOperands(Operation loop, Operation inner, String part) {
    List<Value> operands = new ArrayList<>(Ops.values(loop, part));
    operands.addAll(Ops.values(inner, part));
    Ops.setOperands(loop, part, operands);
  }
}
