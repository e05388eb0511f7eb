package dev.stride.core.analysis.dependence;

import dev.stride.core.analysis.alias.AliasAnalysis;
import dev.stride.core.analysis.alias.MemoryLocation;
import dev.stride.core.analysis.alias.UnderlyingObjects;
import dev.stride.core.analysis.array.ArrayAccess;
import dev.stride.core.analysis.cfg.Reachability;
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

  private final List<LoopAccess> accesses = new ArrayList<>();

  /** The blocks that may repeat in a cycle that is no loop, or in an unknown operation. */
  private final Set<Block> irregular = new HashSet<>();

  private final Predicate<Block> repeats = each -> irregular.contains(each) || loopOf(each) != null;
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
    Set<Block> cycles = Reachability.fromIrreducibleCycles(region);
    region.forEachOperation(
        op -> {
          boolean runsRegularly = isRegular && !cycles.contains(op.block());
          if (!runsRegularly) {
            irregular.add(op.block());
          }
          if (isAccess(op)) {
            accesses.add(accessOf(op, runsRegularly));
          }
          for (Region inner : op.is(Trait.ISOLATED) ? List.<Region>of() : op.regions()) {
            collect(inner, runsRegularly && !op.is(Trait.UNDECLARED));
          }
        });
  }

  /** Whether it is among the {@link #accesses} of its function. */
  public static boolean isAccess(Operation op) {
    // These claim effects only so that they stay in place.
    boolean isPinned =
        op.is(Trait.DEBUG) || op.kind() instanceof ExitOp || op.kind() instanceof LandingPadOp;
    return !isPinned && (MemoryEffectOpInterface.of(op) & (Effect.READ | Effect.WRITE)) != 0;
  }

  private LoopAccess accessOf(Operation op, boolean isRegular) {
    AffineValueMap subscripts = Accesses.subscripts(op);
    boolean usesPointer = subscripts == null && Accesses.isLoadOrStore(op);
    ArrayAccess array = usesPointer ? new ArrayAccess(op, evolution) : null;
    Deque<NestedLoop> loops = new ArrayDeque<>();
    for (NestedLoop loop = loopOf(op.block()); loop != null; loop = loop.parent()) {
      budget.tick();
      loops.addFirst(loop);
    }
    budget.borrow(BYTES_PER_ACCESS + (long) Long.BYTES * loops.size());
    boolean writes = (MemoryEffectOpInterface.of(op) & Effect.WRITE) != 0;
    return new LoopAccess(op, writes, List.copyOf(loops), array, subscripts, isRegular);
  }

  private @Nullable NestedLoop loopOf(@Nullable Block block) {
    return block == null ? null : evolution.nest().loopOf(block);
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
    NestedLoop home =
        first != null
            ? evolution.loopOf(first.base())
            : loopOf(UnderlyingObjects.definingBlock(source.address()));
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
