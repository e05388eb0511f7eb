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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Computes the dependences of one function in either language, like {@code llvm::DependenceInfo}.
 * It tries alias analysis, cheap subscript tests and then an exact test. Any edit invalidates it.
 */
public final class DependenceAnalysis {
  private static final int MAX_DEPTH = 12;
  private static final int BYTES_PER_ACCESS = 256;
  private static final int BYTES_PER_MODEL = 2048;
  private static final int BYTES_PER_ANSWER = 256;
  private static final Dependence NONE = new Dependence.None();

  /** Accesses with one pattern number differ only by constants, as in an unrolled loop. */
  private record CachedModel(AccessModel model, int pattern) {}

  private final ScalarEvolution scev;
  private final Budget budget;
  final AliasAnalysis aliases;

  private final List<LoopAccess> accesses = new ArrayList<>();

  /** The blocks that may repeat in an irreducible cycle or in an unregistered operation. */
  private final Set<Block> irregular = new HashSet<>();

  private final Map<Operation, CachedModel> models = new HashMap<>();
  private final Map<List<Object>, Integer> patterns = new HashMap<>();
  private final Map<List<Object>, Dependence> answers = new HashMap<>();

  public DependenceAnalysis(Operation function, ScalarEvolution scev) {
    this.scev = scev;
    this.budget = function.body().context().budget();
    this.aliases = new AliasAnalysis(function, scev.layout());
    collect(function.body(), true);
  }

  /** Returns the operations that may read or write memory, in textual order. */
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
          for (Region inner :
              op.hasTrait(Trait.ISOLATED_FROM_ABOVE) ? List.<Region>of() : op.regions()) {
            collect(inner, runsRegularly && !op.hasTrait(Trait.UNREGISTERED));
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

  private LoopAccess accessOf(Operation op, boolean isRegular) {
    AffineValueMap subscripts = Accesses.subscripts(op);
    boolean usesPointer = subscripts == null && Accesses.isLoadOrStore(op);
    ArrayAccess array = usesPointer ? new ArrayAccess(op, scev) : null;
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
    CachedModel first = modelOf(source);
    CachedModel second = modelOf(target);
    return answers.computeIfAbsent(
        List.of(
            first.pattern,
            second.pattern,
            first.model.constantDifferences(second.model),
            source.op() == target.op()),
        question -> {
          budget.borrow(BYTES_PER_ANSWER);
          return new DirectionVectorSearch(first.model, second.model, scev, budget).run();
        });
  }

  /**
   * Returns true if objects or TBAA tags separate two accesses in all iterations. Tags do not count
   * within one object, since a store may reuse memory for another type.
   */
  private boolean areDisjoint(LoopAccess source, LoopAccess target) {

    MemoryLocation first = aliases.locationOf(source.op());
    MemoryLocation second = aliases.locationOf(target.op());
    return !aliases.mayAliasAcrossIterations(first, second, this::mayRepeat)
        || (TBAATags.isNoAlias(source.op(), target.op())
            && Collections.disjoint(first.objects(), second.objects()));
  }

  private Dependence.@Nullable Reason confusion(LoopAccess source, LoopAccess target) {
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
    } else if (Math.max(source.loops().size(), target.loops().size()) > MAX_DEPTH) {
      return Dependence.Reason.TOO_DEEP;
    }
    NestedLoop definingLoop =
        first != null
            ? scev.loopOf(first.base())
            : loopOf(UnderlyingObjects.definingBlock(source.address()));
    boolean varies =
        Stream.of(source, target)
            .anyMatch(
                access ->
                    !access.loops().isEmpty() && access.loops().get(0).contains(definingLoop));
    return varies ? Dependence.Reason.VARYING_BASE : null;
  }

  private CachedModel modelOf(LoopAccess access) {
    return models.computeIfAbsent(
        access.op(),
        op -> {
          budget.borrow((long) BYTES_PER_MODEL * Math.max(1, access.loops().size()));
          AccessModel model = new AccessModel(access, scev);
          return new CachedModel(
              model, patterns.computeIfAbsent(model.pattern(), key -> patterns.size()));
        });
  }

  private boolean mayRepeat(Block block) {
    return irregular.contains(block) || loopOf(block) != null;
  }
}
