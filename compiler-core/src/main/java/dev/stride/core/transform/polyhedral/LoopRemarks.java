package dev.stride.core.transform.polyhedral;

import dev.stride.core.analysis.cfg.SESERegion;
import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.analysis.loop.LoopInfo;
import dev.stride.core.dialect.llvm.debug.SourceLocations;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Notation.Phrase;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.pass.PassContext;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.extract.RejectReason.Reason;
import dev.stride.core.polyhedral.extract.llvm.CallReasons;
import dev.stride.core.polyhedral.extract.llvm.DetectionContext;
import dev.stride.core.polyhedral.extract.llvm.FrontEnd;
import dev.stride.core.polyhedral.extract.llvm.ScopDetection;
import dev.stride.core.polyhedral.extract.llvm.ScopRegion;
import dev.stride.core.support.Lists;
import dev.stride.core.support.SourceLocation;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives each outermost loop that {@code polly-opt} leaves alone one remark. Many nested regions may
 * have been rejected on its account, and this chooses the most telling of their reasons.
 */
final class LoopRemarks {
  private static final String NO_REGION = "no-region";

  /** These say how a candidate region was cut, and nothing of the loops in it. */
  private static final Set<Reason> OF_THE_CUT =
      EnumSet.of(
          Reason.ENTRY,
          Reason.LOOP_ONLY_SOME_LATCHES,
          Reason.UNREACHABLE_IN_EXIT,
          Reason.INDIRECT_PREDECESSOR);

  /** These hold whatever the front end has done to a loop. */
  private static final Set<Reason> OF_THE_SOURCE =
      EnumSet.of(
          Reason.FUNCTION_CALL,
          Reason.NON_SIMPLE_ACCESS,
          Reason.UNKNOWN_INSTRUCTION,
          Reason.ALLOCA,
          Reason.UNPROFITABLE,
          Reason.ILLEGAL_ORDER);

  /**
   * Why a loop is left alone.
   *
   * @param isInherent whether other flags for the front end would leave it so
   */
  record Verdict(String code, Operation culprit, Phrase words, boolean isInherent) {
    static Verdict of(RejectReason rejection) {
      Operation culprit = rejection.culprit();
      if (culprit.kind() == CallOp.INVOKE && rejection.reason() == Reason.INVALID_TERMINATOR) {
        return of(CallReasons.of(culprit));
      }
      boolean isInherent =
          rejection.dependsOnData()
              || (OF_THE_SOURCE.contains(rejection.reason()) && !usesVectors(culprit));
      return new Verdict(
          rejection.reason().code(),
          culprit,
          Phrase.of("%s" + adviceFor(rejection), rejection.words()),
          isInherent);
    }

    private static String adviceFor(RejectReason rejection) {
      boolean isData = rejection.dependsOnData();
      return switch (rejection.reason()) {
        case INVALID_TERMINATOR ->
            isData
                ? "; a check on data cannot be proved in advance, so make it in a loop of its own"
                : "";
        case LOOP_HAS_MULTIPLE_EXITS ->
            isData ? "; search in a loop of its own, and let this one run to that bound" : "";
        case VARIANT_LOAD ->
            Accesses.isLoad(rejection.culprit())
                ? ""
                : "; if it does not, copy the value to a local variable before the loops";
        default -> "";
      };
    }

    Verdict with(Phrase other) {
      return new Verdict(code, culprit, other, isInherent);
    }

    private static boolean usesVectors(Operation op) {
      return Lists.any(op.operands(), operand -> operand.type() instanceof VectorType);
    }
  }

  private final PassContext context;
  private final DetectionContext detection;
  private final LoopInfo loops;
  private final LoopHints hints;
  private final Map<List<Block>, RejectReason> rejected = new LinkedHashMap<>();

  /** The verdicts on the loops of valid regions. */
  private final Map<Loop, Verdict> declined = new HashMap<>();

  private final Set<Loop> regenerated = new HashSet<>();
  private final Set<Loop> aroundRegenerated = new HashSet<>();

  LoopRemarks(ScopDetection found, LoopHints hints, PassContext context) {
    this.context = context;
    this.detection = found.context();
    this.loops = hints.loops();
    this.hints = hints;
    found
        .rejected()
        .forEach(each -> rejected.put(List.of(each.entry(), each.exit()), each.rejection()));
  }

  void noteRegenerated(ScopRegion region) {
    regenerated.addAll(region.loops());
    for (Loop loop : region.loops()) {
      Loop outer = loop.parent();
      while (outer != null && aroundRegenerated.add(outer)) {
        outer = outer.parent();
      }
    }
  }

  /**
   * Notes why a valid region is left alone. Each of its nests takes the first verdict that lies in
   * it, or else the last.
   */
  void noteDeclined(ScopRegion region, List<Verdict> verdicts) {
    for (Loop loop : region.loops()) {
      if (region.depthOf(loop) == 1) {
        Verdict last = verdicts.get(verdicts.size() - 1);
        Verdict general =
            new Verdict(last.code, loop.header().terminator(), last.words, last.isInherent);
        declined.put(
            loop,
            verdicts.stream()
                .filter(each -> holds(loop, each.culprit))
                .findFirst()
                .orElse(general));
      }
    }
  }

  /** Returns the verdict on each outermost loop that is left alone, in the order of the text. */
  Map<Loop, Verdict> verdicts() {
    Map<Loop, Verdict> verdicts = new LinkedHashMap<>();
    List<Loop> alone =
        loops.all().stream()
            .filter(loop -> loop.parent() == null && !regenerated.contains(loop))
            .sorted(Comparator.comparingInt(loop -> loop.header().terminator().position()))
            .toList();
    if (!alone.isEmpty()) {
      FrontEndTransforms transforms = new FrontEndTransforms(detection.function(), hints);
      alone.forEach(
          loop -> verdicts.put(loop, withFlags(verdictOn(loop), loop, transforms.in(loop))));
    }
    return verdicts;
  }

  void report() {
    verdicts().forEach(this::report);
    reportCycles();
  }

  private void report(Loop loop, Verdict verdict) {
    SourceLocation start = hints.startOf(loop);
    SourceLocation fault =
        verdict.culprit == loop.header().terminator()
            ? null
            : SourceLocations.inUserCode(verdict.culprit.loc());
    boolean isElsewhere =
        fault != null
            && (start == null
                || fault.line() != start.line()
                || !fault.file().equals(start.file()));
    context.declinedAt(
        verdict.culprit,
        () -> start != null ? start : fault,
        verdict.code,
        "the loop at %s%s is left alone%s%s: %s",
        loop.header(),
        LoopHints.inParentheses(start),
        aroundRegenerated.contains(loop) ? ", though loops inside it are optimised" : "",
        isElsewhere
            ? Phrase.of(", because of the %s%s", verdict.culprit, LoopHints.inParentheses(fault))
            : Phrase.EMPTY,
        verdict.words);
  }

  /** A cycle with two ways in is no natural loop, but a user sees a loop in it. */
  private void reportCycles() {
    Set<Operation> seen = new HashSet<>();
    for (RejectReason each : rejected.values()) {
      Block block = each.culprit().block();
      if (each.reason() == Reason.IRREDUCIBLE_REGION
          && loops.loopOf(block) == null
          && Lists.any(
              each.culprit().successors(),
              target -> detection.position(target) < detection.position(block))
          && seen.add(each.culprit())) {
        context.declined(
            each.culprit(), each.reason().code(), "a cycle is left alone: %s", each.words());
      }
    }
  }

  private Verdict withFlags(Verdict verdict, Loop nest, FrontEndTransforms.@Nullable Found found) {
    if (found == null) {
      return verdict;
    }
    Phrase what =
        Phrase.of(
            found.kind().words + " %s",
            found.loop() == nest
                ? Phrase.of("it")
                : Phrase.of("the loop at %s", found.loop().header()));
    Phrase recipe = FrontEnd.recipeFor(detection.function());
    if (found.kind() == FrontEndTransforms.Kind.VECTORS) {
      return verdict.isInherent
          ? verdict
          : verdict.with(
              Phrase.of("%s; %s, so if the front end made those, %s", verdict.words, what, recipe));
    }
    return verdict.isInherent
        ? verdict.with(Phrase.of("%s; besides, %s, so %s", verdict.words, what, recipe))
        : new Verdict(
            found.kind().code,
            nest.header().terminator(),
            Phrase.of("%s; %s", what, recipe),
            false);
  }

  /**
   * A fault of an inner nest comes before one of the code around it, such as a call that prints a
   * result, because that nest could be optimised alone.
   */
  private Verdict verdictOn(Loop outermost) {
    Loop loop = outermost;
    Verdict verdict = ownVerdict(loop);
    while (!declined.containsKey(loop) && loops.loopOf(verdict.culprit.block()) == loop) {
      Loop inner = loop.children().stream().filter(this::isFaultyNest).findFirst().orElse(null);
      if (inner == null) {
        break;
      }
      loop = inner;
      verdict = ownVerdict(loop);
    }
    return loop == outermost
        ? verdict
        : verdict.with(Phrase.of("in the nest at %s, %s", loop.header(), verdict.words));
  }

  private boolean isFaultyNest(Loop loop) {
    if (loop.children().isEmpty()
        || regenerated.contains(loop)
        || aroundRegenerated.contains(loop)) {
      return false;
    }
    RejectReason rejection = rejectionAround(loop);
    return declined.containsKey(loop)
        || (rejection != null
            && isAbout(loop, rejection)
            && rejection.reason() != Reason.UNPROFITABLE);
  }

  private Verdict ownVerdict(Loop loop) {
    Verdict known = declined.get(loop);
    if (known != null) {
      return known;
    }
    RejectReason rejection = rejectionAround(loop);
    Operation call = obstacleIn(loop);
    if (rejection != null
        && rejection.reason() == Reason.FUNCTION_CALL
        && isAbout(loop, rejection)) {
      return Verdict.of(rejection);
    } else if (call != null
        && (rejection == null || !rejection.dependsOnData() || Calls.intrinsic(call) == null)) {
      return Verdict.of(CallReasons.of(call));
    } else if (rejection != null && DetectionRemarks.hasNoLoop(rejection)) {
      return new Verdict(
          NO_REGION,
          loop.header().terminator(),
          Phrase.of(
              "it lies behind a side exit, which is assumed not to be taken; move it into a function of its own"),
          true);
    } else if (rejection != null
        && (isAbout(loop, rejection)
            || rejection.reason() == Reason.UNPROFITABLE
            || rejection.reason() == Reason.TOO_COMPLEX)) {
      return Verdict.of(rejection);
    }
    return ofExits(loop, rejection);
  }

  private boolean isAbout(Loop loop, RejectReason rejection) {
    return holds(loop, rejection.culprit()) && !OF_THE_CUT.contains(rejection.reason());
  }

  private boolean holds(Loop loop, Operation op) {
    context.ir().budget().tick();
    return loop.contains(loops.loopOf(op.block()));
  }

  /** Returns why the smallest region that was tried around a whole loop was rejected, or null. */
  private @Nullable RejectReason rejectionAround(Loop loop) {
    for (SESERegion region = detection.regions().innermost(loop.header());
        region != null;
        region = region.parent()) {
      Block exit = region.exit();
      RejectReason rejection =
          (exit == null || holds(loop, exit.terminator()))
              ? null
              : rejected.get(List.of(region.entry(), exit));
      if (rejection != null) {
        return rejection;
      }
    }
    return null;
  }

  /**
   * Returns a call that each iteration makes, which would reject the loop whatever else were
   * mended.
   */
  private @Nullable Operation obstacleIn(Loop loop) {
    List<Operation> latches = hints.latchesOf(loop).toList();
    for (Block block : loop.ownBlocks()) {
      context.ir().budget().tick(latches.size());
      if (Lists.all(latches, latch -> detection.dominates(block, latch.block()))) {
        for (Operation op = block.front(); op != null; op = op.nextNode()) {
          if (CallReasons.isObstacle(op)) {
            return op;
          }
        }
      }
    }
    return null;
  }

  /** Explains a loop that has no region of its own. */
  private Verdict ofExits(Loop loop, @Nullable RejectReason around) {
    Operation head = loop.header().terminator();
    List<Block> exits =
        loops.blocks(loop).stream()
            .flatMap(block -> block.terminator().successors().stream())
            .filter(target -> !holds(loop, target.terminator()) && !detection.isSideExit(target))
            .distinct()
            .toList();
    if (exits.isEmpty()) {
      return new Verdict(
          Reason.LOOP_HAS_NO_EXIT.code(),
          head,
          Phrase.of("it never ends, or only in a call"),
          true);
    } else if (exits.size() > 1) {
      return new Verdict(
          Reason.LOOP_HAS_MULTIPLE_EXITS.code(),
          head,
          Phrase.of(
              "it leaves for both %s and %s; give it one exit, at its counter's bound",
              exits.get(0), exits.get(1)),
          false);
    } else if (around == null) {
      return new Verdict(
          NO_REGION,
          head,
          Phrase.of(
              "it lies in no region with one entry and one exit; move it into a function of its own, and run polly-canonicalize first"),
          false);
    }
    Verdict shared = Verdict.of(around);
    return shared.with(
        Phrase.of("the smallest region around it is rejected, since %s", shared.words));
  }
}
