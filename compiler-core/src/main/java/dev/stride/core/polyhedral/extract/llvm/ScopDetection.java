package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.analysis.alias.AliasAnalysis;
import dev.stride.core.analysis.cfg.RegionInfo;
import dev.stride.core.analysis.cfg.SESERegion;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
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

  private static final int MOST_BLOCKS = 1024;
  private static final int MOST_PIECES = 64;
  private static final int ALWAYS_TRIED = 16;

  /** This many nests always form one SCoP, because fusion can join as many. */
  private static final int NESTS_ALWAYS_JOINED = 8;

  /** Limits larger SCoPs, since each pair of accesses that may conflict costs an integer set. */
  private static final int MOST_PAIRS_OF_MORE_NESTS = 256;

  /** An estimate of what a model and its AST keep for each block and each access. */
  private static final int BYTES_PER_PART = 3 << 10;

  /** A region to try, provided that it has at most the given number of blocks. */
  private record Candidate(Block entry, Block exit, List<SESERegion> children, int mostBlocks) {}

  /** A region that is left alone, and the reason. */
  public record Refused(Block entry, Block exit, RejectReason rejection) {}

  private final DetectionContext flow;
  private final RegionInfo regions;
  private final AliasAnalysis aliases;
  private final boolean mustGain;
  private final Deque<Candidate> pending = new ArrayDeque<>();
  private final List<ExtractedScop> scops = new ArrayList<>();
  private final List<Refused> refused = new ArrayList<>();

  /** Runs the detection. With {@code mustGain}, a SCoP needs a loop and a store. */
  public ScopDetection(Operation function, AnalysisManager analyses, boolean mustGain) {
    this.flow = new DetectionContext(function, analyses);
    this.regions = flow.regions();
    this.aliases = new AliasAnalysis(function);
    this.mustGain = mustGain;
    push(regions.root().children(), MOST_BLOCKS);
    while (!pending.isEmpty()) {
      Candidate next = pending.pop();
      if (!flow.isClaimed(next.entry)) {
        examine(next);
      }
    }
  }

  /** Returns the SCoPs, which do not overlap. Each comes after those that dominate it. */
  public List<ExtractedScop> scops() {
    return scops;
  }

  public List<Refused> refused() {
    return refused;
  }

  private void push(List<SESERegion> children, int mostBlocks) {
    children.stream()
        .sorted(Comparator.comparingInt(child -> -flow.position(child.entry())))
        .forEach(
            child ->
                pending.push(
                    new Candidate(
                        child.entry(),
                        requireNonNull(child.exit()),
                        child.children(),
                        mostBlocks)));
  }

  /** Inside a region that was too complex it tries half the size, or each level would fail too. */
  private void examine(Candidate candidate) {
    int size = regions.sizeBetween(candidate.entry, candidate.exit);
    try {
      accept(grow(read(candidate, size), candidate.mostBlocks));
    } catch (RejectReason rejection) {
      refused.add(new Refused(candidate.entry, candidate.exit, rejection));
      boolean wasCostly =
          rejection.reason() == RejectReason.Reason.TOO_COMPLEX && size <= candidate.mostBlocks;
      if (rejection.reason() != RejectReason.Reason.UNPROFITABLE) {
        push(
            candidate.children,
            wasCostly ? Math.max(size / 2, Math.min(size, ALWAYS_TRIED)) : candidate.mostBlocks);
      }
    }
  }

  private DetectedScop read(Candidate candidate, int size) {
    if (size > candidate.mostBlocks) {
      throw new RejectReason(
          RejectReason.Reason.TOO_COMPLEX,
          candidate.entry.terminator(),
          "it has over %s blocks%s",
          candidate.mostBlocks,
          candidate.mostBlocks < MOST_BLOCKS ? ", and lies in a region that was too complex" : "");
    }
    ScopRegion span = new ScopRegion(flow, candidate.entry, candidate.exit);
    if (mustGain && span.isAcyclic()) {
      throw unprofitable(span, "loop");
    }
    return new DetectedScop(span);
  }

  private static RejectReason unprofitable(ScopRegion span, String missing) {
    return new RejectReason(
        RejectReason.Reason.UNPROFITABLE,
        span.entry().terminator(),
        "it has no %s; process-unprofitable takes it all the same",
        missing);
  }

  private void accept(ExtractedScop scop) {
    int accesses =
        scop.model().statements().stream().mapToInt(each -> each.accesses().size()).sum();
    flow.budget().borrow((long) BYTES_PER_PART * (scop.span().blocks().size() + accesses));
    scops.add(scop);
    flow.claim(scop.span());
  }

  /** Models the longest valid run of regions, and half as many each time that modelling fails. */
  private ExtractedScop grow(DetectedScop first, int mostBlocks) {
    List<Block> exits = exitsAfter(first.span(), mostBlocks);
    int valid = 0;
    int invalid = exits.size();
    for (int stride = 1; valid + 1 < invalid; stride *= 2) {
      int next = Math.min(valid + stride, (valid + invalid) / 2);
      if (tryToRead(first, exits.get(next)) == null) {
        invalid = next;
      } else {
        valid = next;
      }
    }
    for (; valid > 0; valid /= 2) {
      ExtractedScop scop = tryToModel(tryToRead(first, exits.get(valid)));
      if (scop != null) {
        return scop;
      }
    }
    return model(first);
  }

  /** Returns a region's exit, and then each later exit with which it still forms a region. */
  private List<Block> exitsAfter(ScopRegion span, int mostBlocks) {
    List<Block> exits = new ArrayList<>(List.of(span.exit()));
    Block entry = span.entry();
    while (exits.size() < MOST_PIECES) {
      Block last = exits.get(exits.size() - 1);
      SESERegion piece = regions.largestFrom(last);
      List<Block> successors = last.terminator().successors();
      Block next = piece != null ? piece.exit() : successors.size() == 1 ? successors.get(0) : null;
      if (next == null
          || next == entry
          || next == last
          || !flow.dominates(entry, last)
          || regions.sizeBetween(entry, next) > mostBlocks
          || !regions.predecessors(last).stream()
              .allMatch(source -> regions.liesBetween(entry, next, source))) {
        break;
      }
      exits.add(next);
    }
    return exits;
  }

  /** Returns null on a rejection, which is reported when the later region has its own turn. */
  private @Nullable DetectedScop tryToRead(DetectedScop first, Block exit) {
    try {
      DetectedScop outline = new DetectedScop(new ScopRegion(flow, first.span().entry(), exit));
      return isCrowded(outline) ? null : outline;
    } catch (RejectReason rejection) {
      return null;
    }
  }

  /** Returns true for many nests on the same arrays, which cost quadratic time and gain nothing. */
  private static boolean isCrowded(DetectedScop outline) {
    ScopRegion span = outline.span();
    if (span.loops().stream().filter(loop -> span.depthOf(loop) == 1).count()
        <= NESTS_ALWAYS_JOINED) {
      return false;
    }
    long pairs = 0;
    for (List<MemoryOperand> touches :
        outline.passages().stream()
            .flatMap(passage -> passage.touches().stream())
            .collect(Collectors.groupingBy(MemoryOperand::base))
            .values()) {
      pairs += touches.stream().filter(MemoryOperand::writes).count() * touches.size();
    }
    return pairs > MOST_PAIRS_OF_MORE_NESTS;
  }

  private @Nullable ExtractedScop tryToModel(@Nullable DetectedScop outline) {
    try {
      return outline == null ? null : model(outline);
    } catch (RejectReason rejection) {
      return null;
    }
  }

  private ExtractedScop model(DetectedScop outline) {
    if (mustGain
        && outline.passages().stream()
            .flatMap(each -> each.touches().stream())
            .noneMatch(MemoryOperand::writes)) {
      throw unprofitable(outline.span(), "store");
    }
    return ScopBuilder.build(outline, aliases, mustGain);
  }
}
