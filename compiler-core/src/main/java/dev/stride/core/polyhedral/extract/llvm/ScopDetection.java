package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.analysis.alias.AliasAnalysis;
import dev.stride.core.analysis.cfg.RegionInfo;
import dev.stride.core.analysis.cfg.SESERegion;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.schedule.TrivialLoops;
import dev.stride.core.support.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds and models the static control parts of a function. Like Polly's pass of this name, it tries
 * the regions from the top down, and expands each valid one over the regions that follow it.
 */
public final class ScopDetection {

  private static final int MAX_BLOCKS = 1024;
  private static final int MAX_PIECES = 64;
  private static final int ALWAYS_TRIED = 16;

  /** This many nests always form one SCoP, because fusion can join as many. */
  private static final int NESTS_ALWAYS_JOINED = 8;

  /** Limits larger SCoPs, since each pair of accesses that may conflict costs an integer set. */
  private static final int MAX_PAIRS_OF_MORE_NESTS = 256;

  /** An estimate of what a model and its AST keep for each block and each access. */
  private static final int BYTES_PER_PART = 3 << 10;

  /** Which of the valid regions get a model. */
  public enum Filter {
    ALL,
    /** Those with a loop and a store, and whose check lets that loop run for long. */
    PROFITABLE,
    /** The profitable ones, unless they have only {@link TrivialLoops}. */
    NON_TRIVIAL
  }

  /** A region to try, provided that it has at most the given number of blocks. */
  private record Candidate(Block entry, Block exit, List<SESERegion> children, int maxBlocks) {}

  /** A region that is left alone, and the reason. */
  public record Rejected(Block entry, Block exit, RejectReason rejection) {}

  private final DetectionContext context;
  private final RegionInfo regions;
  private final AliasAnalysis aliases;
  private final boolean requireGain;
  private final boolean skipsTrivial;
  private final Deque<Candidate> pending = new ArrayDeque<>();
  private final List<ExtractedScop> scops = new ArrayList<>();
  private final List<ScopRegion> trivial = new ArrayList<>();
  private final List<Rejected> rejected = new ArrayList<>();

  /** Runs the detection. */
  public ScopDetection(Operation function, AnalysisManager analyses, Filter filter) {
    this.context = new DetectionContext(function, analyses);
    this.regions = context.regions();
    this.aliases = new AliasAnalysis(function);
    this.requireGain = filter != Filter.ALL;
    this.skipsTrivial = filter == Filter.NON_TRIVIAL;
    push(regions.root().children(), MAX_BLOCKS);
    while (!pending.isEmpty()) {
      Candidate next = pending.pop();
      if (!context.isClaimed(next.entry)) {
        examine(next);
      }
    }
  }

  /** Returns the SCoPs, which do not overlap. Each comes after those that dominate it. */
  public List<ExtractedScop> scops() {
    return scops;
  }

  /** Returns the valid regions that have no model, because their loops are trivial. */
  public List<ScopRegion> trivial() {
    return trivial;
  }

  public DetectionContext context() {
    return context;
  }

  public List<Rejected> rejected() {
    return rejected;
  }

  private void push(List<SESERegion> children, int maxBlocks) {
    children.stream()
        .sorted(Comparator.comparingInt(child -> -context.position(child.entry())))
        .forEach(
            child ->
                pending.push(
                    new Candidate(
                        child.entry(), requireNonNull(child.exit()), child.children(), maxBlocks)));
  }

  /** Inside a region that was too complex it tries half the size, or each level would fail too. */
  private void examine(Candidate candidate) {
    int size = regions.sizeBetween(candidate.entry, candidate.exit);
    try {
      grow(read(candidate, size), candidate.maxBlocks);
    } catch (RejectReason rejection) {
      rejected.add(new Rejected(candidate.entry, candidate.exit, rejection));
      boolean wasCostly =
          rejection.reason() == RejectReason.Reason.TOO_COMPLEX && size <= candidate.maxBlocks;
      if (rejection.reason() != RejectReason.Reason.UNPROFITABLE) {
        push(
            candidate.children,
            wasCostly ? Math.max(size / 2, Math.min(size, ALWAYS_TRIED)) : candidate.maxBlocks);
      }
    }
  }

  private DetectedScop read(Candidate candidate, int size) {
    if (size > candidate.maxBlocks) {
      throw new RejectReason(
          RejectReason.Reason.TOO_COMPLEX,
          candidate.entry.terminator(),
          "it has over %s blocks%s",
          candidate.maxBlocks,
          candidate.maxBlocks < MAX_BLOCKS ? ", and lies in a region that was too complex" : "");
    }
    ScopRegion region = new ScopRegion(context, candidate.entry, candidate.exit);
    if (requireGain && region.isAcyclic()) {
      throw unprofitable(region, "loop");
    }
    return new DetectedScop(region);
  }

  private static RejectReason unprofitable(ScopRegion region, String missing) {
    return new RejectReason(
        RejectReason.Reason.UNPROFITABLE,
        region.entry().terminator(),
        "it has no %s; process-unprofitable takes it all the same",
        missing);
  }

  /** Accepts the longest valid run of regions, and half as many each time that modelling fails. */
  private void grow(DetectedScop first, int maxBlocks) {
    List<Block> exits = exitsAfter(first.region(), maxBlocks);
    int valid = 0;
    int invalid = exits.size();
    DetectedScop longest = first;
    for (int stride = 1; valid + 1 < invalid; stride *= 2) {
      int next = Math.min(valid + stride, (valid + invalid) / 2);
      DetectedScop longer = tryToRead(first, exits.get(next));
      if (longer == null) {
        invalid = next;
      } else {
        valid = next;
        longest = longer;
      }
    }
    while (valid > 0) {
      if (longest != null && tryToAccept(longest)) {
        return;
      }
      valid /= 2;
      longest = valid == 0 ? null : tryToRead(first, exits.get(valid));
    }
    accept(first);
  }

  /** Returns a region's exit, and then each later exit with which it still forms a region. */
  private List<Block> exitsAfter(ScopRegion region, int maxBlocks) {
    List<Block> exits = new ArrayList<>(List.of(region.exit()));
    Block entry = region.entry();
    while (exits.size() < MAX_PIECES) {
      Block last = exits.get(exits.size() - 1);
      SESERegion piece = regions.largestFrom(last);
      List<Block> successors = last.terminator().successors();
      Block next = piece != null ? piece.exit() : successors.size() == 1 ? successors.get(0) : null;
      if (next == null
          || next == entry
          || next == last
          || !context.dominates(entry, last)
          || regions.sizeBetween(entry, next) > maxBlocks
          || !Lists.all(
              regions.predecessors(last), source -> regions.liesBetween(entry, next, source))) {
        break;
      }
      exits.add(next);
    }
    return exits;
  }

  /** Returns null on a rejection, which is reported when the later region has its own turn. */
  private @Nullable DetectedScop tryToRead(DetectedScop first, Block exit) {
    try {
      DetectedScop detected =
          new DetectedScop(new ScopRegion(context, first.region().entry(), exit));
      return isCrowded(detected) ? null : detected;
    } catch (RejectReason rejection) {
      return null;
    }
  }

  /** Returns true for many nests on the same arrays, which cost quadratic time and gain nothing. */
  private static boolean isCrowded(DetectedScop detected) {
    ScopRegion region = detected.region();
    if (region.loops().stream().filter(loop -> region.depthOf(loop) == 1).count()
        <= NESTS_ALWAYS_JOINED) {
      return false;
    }
    long pairs = 0;
    for (List<MemoryOperand> accesses :
        detected.bodies().stream()
            .flatMap(body -> body.accesses().stream())
            .collect(Collectors.groupingBy(MemoryOperand::base))
            .values()) {
      pairs += accesses.stream().filter(MemoryOperand::writes).count() * accesses.size();
    }
    return pairs > MAX_PAIRS_OF_MORE_NESTS;
  }

  private boolean tryToAccept(DetectedScop detected) {
    try {
      accept(detected);
      return true;
    } catch (RejectReason rejection) {
      return false;
    }
  }

  private void accept(DetectedScop detected) {
    if (requireGain
        && !Lists.any(
            detected.bodies(), body -> Lists.any(body.accesses(), MemoryOperand::writes))) {
      throw unprofitable(detected.region(), "store");
    }
    if (skipsTrivial && detected.hasOnlyTrivialLoops()) {
      trivial.add(detected.region());
    } else {
      scops.add(model(detected));
    }
    context.claim(detected.region());
  }

  private ExtractedScop model(DetectedScop detected) {
    ExtractedScop scop =
        detected.causes.explaining(() -> ScopBuilder.build(detected, aliases, requireGain));
    int accesses =
        scop.model().statements().stream().mapToInt(each -> each.accesses().size()).sum();
    context.budget().borrow((long) BYTES_PER_PART * (scop.region().blocks().size() + accesses));
    return scop;
  }
}
