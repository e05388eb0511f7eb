package dev.stride.core.analysis.dependence;

import dev.stride.core.analysis.alias.AliasAnalysis;
import dev.stride.core.analysis.alias.MemoryLocation;
import dev.stride.core.analysis.alias.UnderlyingObjects;
import dev.stride.core.analysis.array.ArrayAccess;
import dev.stride.core.analysis.loop.IrreducibleCycles;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.llvm.instruction.ExitOp;
import dev.stride.core.dialect.llvm.instruction.LandingPadOp;
import dev.stride.core.dialect.llvm.metadata.TBAATags;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.MemoryEffectOpInterface;
import dev.stride.core.support.Budget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The dependences of one function, in either language: first by distinct objects, then by cheap
 * tests on the subscripts, and then by an exact test on integer sets. After an edit, make a new
 * one.
 */
public final class DependenceAnalysis {
  private static final int DEEPEST_NEST = 12;
  private static final int BYTES_PER_ACCESS = 256;
  private static final int BYTES_PER_MODEL = 2048;
  private static final int BYTES_PER_ANSWER = 256;
  private static final Dependence NONE = new Dependence.None();

  /** Accesses of one likeness differ only by constants, as in an unrolled loop. */
  private record Modelled(AccessModel model, int likeness) {}

  private final ScalarEvolution evolution;
  private final Budget budget;
  final AliasAnalysis aliases;
  private final Predicate<Block> repeats = this::repeats;
  private final List<LoopAccess> accesses = new ArrayList<>();

  /** The blocks that may repeat in a cycle that is no loop, or in an unknown operation. */
  private final Set<Block> irregular = new HashSet<>();

  private final Map<Operation, Modelled> models = new HashMap<>();
  private final Map<List<Object>, Integer> likenesses = new HashMap<>();
  private final Map<List<Object>, Dependence> answers = new HashMap<>();

  public DependenceAnalysis(Operation function, ScalarEvolution evolution) {
    this.evolution = evolution;
    this.budget = function.body().context().budget();
    this.aliases = new AliasAnalysis(function, evolution.layout());
    collect(function.body(), true);
  }

  /** In the order of the text. */
  public List<LoopAccess> accesses() {
    return accesses;
  }

  private void collect(Region region, boolean isRegular) {
    Predicate<Block> cycles = IrreducibleCycles.irregularBlocks(region);
    region.forEachOperation(
        op -> {
          boolean isOpaque = op.is(Trait.UNDECLARED);
          boolean runsRegularly = isRegular && !cycles.test(op.block());
          if (!runsRegularly) {
            irregular.add(op.block());
          }
          int effects = ownEffects(op);
          if ((effects & (Effect.READ | Effect.WRITE)) != 0) {
            AffineValueMap subscripts = Accesses.subscripts(op);
            ArrayAccess array =
                (subscripts == null && Accesses.isLoadOrStore(op))
                    ? new ArrayAccess(op, evolution)
                    : null;
            accesses.add(
                new LoopAccess(
                    op,
                    (effects & Effect.WRITE) != 0,
                    loopsAround(op),
                    array,
                    subscripts,
                    runsRegularly));
          }
          for (Region inner : op.is(Trait.ISOLATED) ? List.<Region>of() : op.regions()) {
            collect(inner, runsRegularly && !isOpaque);
          }
        });
  }

  /** Whether it is among the {@link #accesses} of its function. */
  public static boolean isAccess(Operation op) {
    return (ownEffects(op) & (Effect.READ | Effect.WRITE)) != 0;
  }

  /** Returns the op's own effects, without those that it has only so that it stays in place. */
  private static int ownEffects(Operation op) {
    boolean onlyStays =
        op.is(Trait.DEBUG) || op.kind() instanceof ExitOp || op.kind() instanceof LandingPadOp;
    return onlyStays ? Effect.NONE : MemoryEffectOpInterface.of(op);
  }

  private List<NestedLoop> loopsAround(Operation op) {
    Deque<NestedLoop> loops = new ArrayDeque<>();
    for (NestedLoop loop = evolution.nest().loopOf(op.block());
        loop != null;
        loop = loop.parent()) {
      budget.tick();
      loops.addFirst(loop);
    }
    budget.borrow(BYTES_PER_ACCESS + (long) Long.BYTES * loops.size());
    return List.copyOf(loops);
  }

  /** The source is the one that comes first in the text. */
  public Dependence between(LoopAccess source, LoopAccess target) {
    budget.tick();
    if (!source.isPlain() || !target.isPlain()) {
      return new Dependence.Confused(Dependence.Reason.NOT_PLAIN);
    } else if (areApart(source, target)
        || !Dominance.isReachable(source.op().block())
        || !Dominance.isReachable(target.op().block())) {
      return NONE;
    }
    Dependence.Reason obstacle = obstacle(source, target);
    if (obstacle != null) {
      return new Dependence.Confused(obstacle);
    }
    Modelled first = modelOf(source);
    Modelled second = modelOf(target);
    return answers.computeIfAbsent(
        List.of(
            first.likeness,
            second.likeness,
            first.model.leadOf(second.model),
            source.op() == target.op()),
        question -> {
          budget.borrow(BYTES_PER_ANSWER);
          return new DirectionVectorSearch(first.model, second.model, evolution, budget).run();
        });
  }

  /**
   * Only the objects and the type tags count: offsets that differ in one iteration may meet across
   * two. Within one object the offsets decide, since a store may reuse memory for another type.
   */
  private boolean areApart(LoopAccess source, LoopAccess target) {

    MemoryLocation first = aliases.locationOf(source.op());
    MemoryLocation second = aliases.locationOf(target.op());
    return !aliases.mayAliasAcrossIterations(first, second, repeats)
        || (TBAATags.areApart(source.op(), target.op())
            && Collections.disjoint(first.origins(), second.origins()));
  }

  private boolean repeats(Block block) {
    return irregular.contains(block) || evolution.nest().loopOf(block) != null;
  }

  private Dependence.@Nullable Reason obstacle(LoopAccess source, LoopAccess target) {
    ArrayAccess first = source.array();
    ArrayAccess second = target.array();
    boolean haveOneBase =
        (first != null && second != null)
            ? first.base() == second.base()
            : UnderlyingObjects.isSameView(source.address(), target.address())
                && UnderlyingObjects.isInjective(source.address());
    if (!haveOneBase) {
      return Dependence.Reason.MAY_ALIAS;
    } else if (first != null
        && second != null
        && (first.elementSize() == 0 || second.elementSize() == 0)) {
      return Dependence.Reason.NOT_PLAIN;
    } else if (!source.isRegular() || !target.isRegular()) {
      return Dependence.Reason.IRREGULAR_CONTROL;
    } else if (Math.max(source.loops().size(), target.loops().size()) > DEEPEST_NEST) {
      return Dependence.Reason.TOO_DEEP;
    }
    Block block = first != null ? null : UnderlyingObjects.definingBlock(source.address());
    NestedLoop home =
        first != null
            ? evolution.loopOf(first.base())
            : block == null ? null : evolution.nest().loopOf(block);
    boolean varies =
        Stream.of(source, target)
            .anyMatch(access -> !access.loops().isEmpty() && access.loops().get(0).contains(home));
    return varies ? Dependence.Reason.VARYING_BASE : null;
  }

  private Modelled modelOf(LoopAccess access) {
    return models.computeIfAbsent(
        access.op(),
        op -> {
          budget.borrow((long) BYTES_PER_MODEL * Math.max(1, access.loops().size()));
          AccessModel model = new AccessModel(access, evolution);
          return new Modelled(
              model, likenesses.computeIfAbsent(model.likeness(), key -> likenesses.size()));
        });
  }
}
