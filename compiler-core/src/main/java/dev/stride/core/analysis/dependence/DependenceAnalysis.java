package dev.stride.core.analysis.dependence;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.alias.AliasAnalysis;
import dev.stride.core.analysis.alias.MemoryLocation;
import dev.stride.core.analysis.alias.UnderlyingObjects;
import dev.stride.core.analysis.array.ArrayAccess;
import dev.stride.core.analysis.array.ViewComposition;
import dev.stride.core.analysis.cfg.Reachability;
import dev.stride.core.analysis.dependence.AccessModels.Comparison;
import dev.stride.core.analysis.loop.Merges;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.llvm.instruction.ExitOp;
import dev.stride.core.dialect.llvm.instruction.LandingPadOp;
import dev.stride.core.dialect.llvm.metadata.TBAATags;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.AllocationOpInterface;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface.BulkAccess;
import dev.stride.core.ir.interfaces.MemoryEffectOpInterface;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Computes the dependences of one function in either language, like {@code llvm::DependenceInfo}.
 * It tries alias analysis, cheap subscript tests and then an exact test. Any edit invalidates it.
 */
public final class DependenceAnalysis {
  private static final int MAX_DEPTH = 12;
  private static final int BYTES_PER_ACCESS = 256;

  private static final int BYTES_PER_ANSWER = 256;
  private static final Dependence NONE = new Dependence.None();

  private final ScalarEvolution scev;
  private final Budget budget;
  final AliasAnalysis aliases;

  private final List<LoopAccess> accesses = new ArrayList<>();

  /** The blocks that may repeat in an irreducible cycle or in an unregistered operation. */
  private final Set<Block> irregular = new HashSet<>();

  private final ViewComposition views;
  private final AccessModels models;
  private final Map<List<Object>, Dependence> answers = new HashMap<>();

  public DependenceAnalysis(Operation function, ScalarEvolution scev) {
    this(function, scev, false);
  }

  /** With {@code distinctArguments}, no memref argument overlaps another one or a global. */
  public DependenceAnalysis(Operation function, ScalarEvolution scev, boolean distinctArguments) {
    this.scev = scev;
    this.budget = function.body().context().budget();
    this.aliases = new AliasAnalysis(function, scev.layout(), distinctArguments);
    this.views = new ViewComposition(scev.layout(), scev.indexWidth(), budget);
    this.models = new AccessModels(scev, views);
    collect(function.body(), true);
  }

  /** Returns the operations that may read or write memory, in textual order. */
  public List<LoopAccess> accesses() {
    return accesses;
  }

  /** Returns, for each loop, those of some accesses that are in it at any depth. */
  public Map<NestedLoop, List<LoopAccess>> byLoop(List<LoopAccess> chosen) {
    Map<NestedLoop, List<LoopAccess>> members = new LinkedHashMap<>();
    for (LoopAccess access : chosen) {
      budget.tick(access.loops().size());
      access
          .loops()
          .forEach(loop -> members.computeIfAbsent(loop, key -> new ArrayList<>()).add(access));
    }
    return members;
  }

  /** Returns the values that a loop carries, unless they have a closed form or never change. */
  public List<LocalValue> carriedValues(NestedLoop loop) {
    List<LocalValue> values = Merges.valuesOf(loop.header());
    if (loop.shape() instanceof NestedLoop.Counting counting) {
      int first = counting.flow().dimensions().size();
      values = values.subList(first, first + counting.flow().initial().size());
    }
    return values.stream()
        .filter(value -> !scev.isSCEVable(value) || scev.isUnknown(value))
        .filter(value -> views.initialIfUnchanged(value) == null)
        .toList();
  }

  private void collect(Region region, boolean isRegular) {
    Set<Block> cycles = Reachability.fromIrreducibleCycles(region);
    region.forEachOperation(
        op -> {
          boolean runsRegularly = isRegular && !cycles.contains(op.block());
          if (!runsRegularly) {
            irregular.add(op.block());
          }
          List<BulkAccess> listed = BulkAccessOpInterface.of(op);
          if (isAccess(op)) {
            add(op, listed, runsRegularly);
          }
          for (Region inner :
              op.hasTrait(Trait.ISOLATED_FROM_ABOVE) ? List.<Region>of() : op.regions()) {
            // An operation on many elements may run its region for each of them.
            collect(inner, runsRegularly && listed == null && !op.hasTrait(Trait.UNREGISTERED));
          }
        });
  }

  /** Returns true if the operation would be among the {@link #accesses} of its function. */
  public static boolean isAccess(Operation op) {
    // These claim effects only so that they stay in place.
    boolean isPinned =
        op.hasTrait(Trait.DEBUG)
            || op.kind() instanceof ExitOp
            || op.kind() instanceof LandingPadOp;
    return !isPinned && (MemoryEffectOpInterface.of(op) & (Effect.READ | Effect.WRITE)) != 0;
  }

  private void add(Operation op, @Nullable List<BulkAccess> listed, boolean isRegular) {
    if (listed != null) {
      for (BulkAccess each : listed) {
        MemRefAccess elements = new MemRefAccess(views.of(each.memref()), each.extent());
        accesses.add(
            new LoopAccess(op, each.writes(), loopsAround(op), null, null, elements, isRegular));
      }
      return;
    }
    AffineValueMap subscripts = Accesses.subscripts(op);
    boolean usesPointer = subscripts == null && Accesses.isLoadOrStore(op);
    ArrayAccess array = usesPointer ? new ArrayAccess(op, scev) : null;
    MemRefAccess element =
        subscripts == null ? null : new MemRefAccess(views.of(Accesses.address(op)), null);
    boolean writes = (MemoryEffectOpInterface.of(op) & Effect.WRITE) != 0;
    accesses.add(
        new LoopAccess(op, writes, loopsAround(op), array, subscripts, element, isRegular));
  }

  private List<NestedLoop> loopsAround(Operation op) {
    Deque<NestedLoop> loops = new ArrayDeque<>();
    for (NestedLoop loop = loopOf(op.block()); loop != null; loop = loop.parent()) {
      budget.tick();
      loops.addFirst(loop);
    }
    budget.borrow(BYTES_PER_ACCESS + (long) Long.BYTES * loops.size());
    return List.copyOf(loops);
  }

  private @Nullable NestedLoop loopOf(@Nullable Block block) {
    return block == null ? null : scev.nest().loopOf(block);
  }

  /** Returns the dependence of two accesses. The source must not be later in the text. */
  public Dependence between(LoopAccess source, LoopAccess target) {
    budget.tick();
    if (!source.isPlain() || !target.isPlain()) {
      return new Dependence.Confused(Dependence.Reason.NOT_PLAIN);
    } else if (areDisjoint(source, target)
        || !Dominance.isReachable(source.op().block())
        || !Dominance.isReachable(target.op().block())) {
      return NONE;
    }
    Dependence.Reason confusion = confusion(source, target);
    if (confusion != null) {
      return new Dependence.Confused(confusion);
    }
    int level = models.levelOfBase(source, target);
    if (level == AccessModels.NEVER) {
      return new Dependence.Confused(Dependence.Reason.VARYING_BASE);
    }
    boolean isOneAccess = source.op() == target.op() && source.equals(target);
    Dependence onOneBase = search(models.of(source, target, level), isOneAccess);
    // An allocation in a loop is another object in each iteration.
    if (level == 0 || isAllocation(source)) {
      return onOneBase;
    }
    Set<Integer> free =
        IntStream.range(level, Math.min(source.loops().size(), target.loops().size()))
            .filter(inner -> source.loops().get(inner) == target.loops().get(inner))
            .filter(inner -> !onOneBase.mayBeCarriedAt(inner))
            .boxed()
            .collect(Collectors.toSet());
    return new Dependence.Confused(Dependence.Reason.VARYING_BASE, free);
  }

  private Dependence search(List<Comparison> comparisons, boolean isOneAccess) {
    return answers.computeIfAbsent(
        List.of(Lists.map(comparisons, Comparison::key), isOneAccess),
        question -> {
          budget.borrow(BYTES_PER_ANSWER);
          return new DirectionVectorSearch(comparisons, scev, budget).run(isOneAccess);
        });
  }

  private static boolean isAllocation(LoopAccess access) {
    ArrayAccess array = access.array();
    return array == null
        ? AllocationOpInterface.of(access.root()).isFresh()
        : array.base().is(SCEV.Kind.UNKNOWN)
            && AllocationOpInterface.of(array.base().value()).isFresh();
  }

  /**
   * Returns true if objects or TBAA tags separate two accesses in all iterations. Tags do not count
   * within one object, since a store may reuse memory for another type.
   */
  private boolean areDisjoint(LoopAccess source, LoopAccess target) {
    if (source.elements() != null
        && source.root() == target.root()
        && source.address() == target.address()) {
      return false;
    }
    MemoryLocation first = aliases.anywhereIn(source.address());
    MemoryLocation second = aliases.anywhereIn(target.address());
    if (source.elements() != null || target.elements() != null) {
      // A view may be declared distinct, while only its root is known to be an object.
      return !aliases.mayAliasAcrossIterations(first, second, this::mayRepeat)
          || !aliases.mayAliasAcrossIterations(
              aliases.anywhereIn(source.root()), aliases.anywhereIn(target.root()), this::mayRepeat)
          || predates(source.root(), target.root())
          || predates(target.root(), source.root());
    }
    return !aliases.mayAliasAcrossIterations(first, second, this::mayRepeat)
        || (TBAATags.isNoAlias(source.op(), target.op())
            && Collections.disjoint(first.objects(), second.objects()));
  }

  /**
   * Returns true if a value is defined once, and before an allocation, so it is no part of that.
   */
  private boolean predates(Value value, Value allocation) {
    return AllocationOpInterface.of(allocation).isFresh()
        && value != allocation
        && value instanceof LocalValue local
        && !mayRepeat(local.parentBlock())
        && Dominance.dominates(value, requireNonNull(allocation.definingOp()));
  }

  private Dependence.@Nullable Reason confusion(LoopAccess source, LoopAccess target) {
    ArrayAccess first = source.array();
    ArrayAccess second = target.array();
    boolean haveOneBase =
        (first != null && second != null)
            ? first.base() == second.base()
            : first == second && UnderlyingObjects.isSameView(source.root(), target.root());
    if (!haveOneBase) {
      return Dependence.Reason.MAY_ALIAS;
    } else if (first != null
        && second != null
        && (first.elementSize() == 0 || second.elementSize() == 0)) {
      return Dependence.Reason.NOT_PLAIN;
    } else if (!source.isRegular() || !target.isRegular()) {
      return Dependence.Reason.IRREGULAR_CONTROL;
    }
    return Math.max(source.loops().size(), target.loops().size()) > MAX_DEPTH
        ? Dependence.Reason.TOO_DEEP
        : null;
  }

  private boolean mayRepeat(Block block) {
    return irregular.contains(block) || loopOf(block) != null;
  }
}
