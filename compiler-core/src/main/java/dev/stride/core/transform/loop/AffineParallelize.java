package dev.stride.core.transform.loop;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.dependence.CarriedDependenceSearch;
import dev.stride.core.analysis.dependence.DependenceAnalysis;
import dev.stride.core.analysis.dependence.LoopAccess;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.affine.AffineForOp;
import dev.stride.core.dialect.affine.AffineParallelOp;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassArguments;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.pass.PassParameter;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import dev.stride.core.transform.print.DependenceRemarks;
import dev.stride.core.transform.print.PrintDependences;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * MLIR's {@code affine-parallelize}. It converts each {@code affine.for} that carries nothing.
 *
 * <pre>
 * before: affine.for %i = 0 to %n { affine.store %x, %A[%i] }
 * after:  affine.parallel (%i) = (0) to (symbol(%n)) { affine.store %x, %A[%i] }
 * </pre>
 *
 * <p>Unlike MLIR's, it does not take two memrefs to be distinct because they are two values.
 */
public final class AffineParallelize implements Pass.OnFunctions {
  private static final String PARALLELIZED = "parallelized";

  private static final PassParameter.Count MAX_NESTED =
      new PassParameter.Count(
          "max-nested",
          "The most parallel loops that may be nested in each other.",
          Integer.MAX_VALUE,
          0,
          Integer.MAX_VALUE);

  private static final PassParameter.Switch REDUCTIONS =
      new PassParameter.Switch(
          "parallel-reductions",
          "Also converts loops that carry reductions, which reorders sums of floats.",
          false);

  public static final PassDefinition DEFINITION =
      new PassDefinition(
          "affine-parallelize",
          PassDefinition.Role.TRANSFORM,
          "Converts each affine.for that carries no dependence to an affine.parallel.",
          Set.of(Language.MLIR),
          List.of(MAX_NESTED, REDUCTIONS, PrintDependences.DISTINCT_ARGUMENTS),
          List.of(PARALLELIZED),
          AffineParallelize::new);

  private final int maxNested;
  private final boolean reduces;
  private final boolean distinctArguments;

  private AffineParallelize(PassArguments arguments) {
    this.maxNested = arguments.get(MAX_NESTED);
    this.reduces = arguments.get(REDUCTIONS);
    this.distinctArguments = arguments.get(PrintDependences.DISTINCT_ARGUMENTS);
  }

  @Override
  public void run(Operation function, PassContext context) {
    Set<Operation> chosen = new LinkedHashSet<>();
    Map<Operation, Operation> convergent = convergentOps(function);
    try (ScalarEvolution scev = new ScalarEvolution(function, context.analyses())) {
      DependenceAnalysis dependences = new DependenceAnalysis(function, scev, distinctArguments);
      Map<NestedLoop, List<LoopAccess>> members = dependences.byLoop(dependences.accesses());
      for (NestedLoop loop : scev.nest().all()) {
        Operation op = loop.operation();
        if (loop.shape() instanceof NestedLoop.Counting
            && op.kind() == AffineForOp.KIND
            && carriesOnlyReductions(op, context)
            && carriesNoDependence(
                loop, members.getOrDefault(loop, List.of()), dependences, scev, context)
            && needsNoLockstep(op, convergent.get(op), context)
            && fitsInNest(op, chosen, context)
            && keepsAttributes(op, context)) {
          context.countApplied(
              op, PARALLELIZED, "this %s carries no dependence, and is now parallel", op);
          chosen.add(op);
        }
      }
    }
    chosen.forEach(loop -> convert(loop, context.rewriter()));
  }

  private boolean carriesOnlyReductions(Operation loop, PassContext context) {
    for (int index = 0; index < loop.numResults(); index++) {
      Value carried = loop.body().entry().arguments().get(1 + index);
      if (AffineReduction.of(loop, index) == null) {
        String format = "the loop carries %s, which is no reduction that 'affine.parallel' has";
        context.declined(loop, "carried-value", format, carried);
        return false;
      }
    }
    if (loop.numResults() > 0 && !reduces) {
      context.declined(
          loop, "reduction", "the loop has a reduction, which only 'parallel-reductions' reorders");
    }
    return loop.numResults() == 0 || reduces;
  }

  private static boolean carriesNoDependence(
      NestedLoop loop,
      List<LoopAccess> accesses,
      DependenceAnalysis dependences,
      ScalarEvolution scev,
      PassContext context) {
    CarriedDependenceSearch.Found found =
        CarriedDependenceSearch.in(dependences, accesses, NestedLoop.depthOf(loop) - 1);
    if (found != null) {
      new DependenceRemarks(scev, context)
          .decline(loop, found.source(), found.target(), found.dependence());
    }
    return found == null;
  }

  /** Maps each operation to one inside it that several threads must run together, if it has any. */
  private static Map<Operation, Operation> convergentOps(Operation function) {
    Map<Operation, Operation> found = new HashMap<>();
    function
        .body()
        .walk(
            op -> {
              if (op.hasTrait(Trait.THREAD_DEPENDENT) && !op.kind().isSpeculatable(op)) {
                Operation outer = op.parentOp();
                while (outer != function
                    && !outer.hasTrait(Trait.KERNEL)
                    && found.putIfAbsent(outer, op) == null) {
                  outer = outer.parentOp();
                }
              }
            });
    return found;
  }

  private static boolean needsNoLockstep(
      Operation loop, @Nullable Operation convergent, PassContext context) {
    if (convergent != null) {
      context.declined(
          loop,
          "convergent",
          "the loop has a %s, so all threads must run its iterations in one order",
          convergent);
    }
    return convergent == null;
  }

  /** Counts the parallel loops around a loop in its affine scope, as MLIR does. */
  private boolean fitsInNest(Operation loop, Set<Operation> chosen, PassContext context) {
    int around = 0;
    for (Operation outer = loop.parentOp();
        !outer.hasTrait(Trait.AFFINE_SCOPE) && outer.isAttached();
        outer = outer.parentOp()) {
      around += (outer.kind() == AffineParallelOp.KIND || chosen.contains(outer)) ? 1 : 0;
    }
    if (around >= maxNested) {
      context.declined(
          loop, "max-nested", "the loop is parallel, but 'max-nested' is %s", maxNested);
    }
    return around < maxNested;
  }

  private static boolean keepsAttributes(Operation loop, PassContext context) {
    boolean clashes =
        loop.discardableAttrs().stream()
            .anyMatch(entry -> AffineParallelOp.ATTRIBUTES.stream().anyMatch(entry.name()::is));
    if (clashes) {
      String reason =
          "the loop is parallel, but one of its attributes has a meaning in 'affine.parallel'";
      context.declined(loop, "attribute-clash", reason);
    }
    return !clashes;
  }

  private static void convert(Operation loop, Rewriter rewriter) {
    List<AffineReduction> reductions =
        IntStream.range(0, loop.numResults())
            .mapToObj(index -> requireNonNull(AffineReduction.of(loop, index)))
            .toList();
    OperationState state =
        AffineParallelOp.stateOf(loop, Lists.map(reductions, AffineReduction::kind));
    Operation parallel = OpBuilder.arith(rewriter).before(loop).create(state);
    parallel.setDiscardableAttrs(loop.discardableAttrs());
    rewriter.modify(() -> parallel.body().takeBody(loop.body()));
    Block body = parallel.body().entry();
    List<Value> initial = Ops.values(loop, "initial");
    // The reduction starts from its neutral element, so the initial value joins it afterwards.
    for (int index = 0; index < reductions.size(); index++) {
      Operation combiner = reductions.get(index).combiner();
      body.terminator().setOperand(index, reductions.get(index).operand());
      rewriter.moveBefore(loop, combiner);
      combiner.setOperands(initial.get(index), parallel.result(index));
      // The flags spoke of other partial results, and of no neutral element.
      combiner.setFlags(combiner.flags() & ~(Flags.NSW | Flags.NUW | Flags.NNAN | Flags.NINF));
    }
    BitSet carried = new BitSet();
    carried.set(1, 1 + reductions.size());
    body.eraseArguments(carried);
    rewriter.replaceOp(loop, Lists.map(reductions, each -> each.combiner().result()));
  }
}
