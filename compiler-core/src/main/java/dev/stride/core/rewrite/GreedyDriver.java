package dev.stride.core.rewrite;

import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Folds, erases and rewrites the MLIR inside one operation until nothing changes, like MLIR's
 * {@code applyPatternsGreedily}. Each iteration uniques the constants, empties a worklist that
 * starts with all operations and gains whatever an edit affects, and then erases dead blocks and
 * arguments. The driver keeps the counters, and reports the refusals that still hold at the end.
 */
public final class GreedyDriver {
  private static final String FOLDED = "folded";
  private static final String REMOVED = "removed";
  private static final String SHARED = "constants-shared";
  private static final String BLOCKS = "blocks-removed";
  static final List<String> COUNTERS = List.of(FOLDED, REMOVED, SHARED, BLOCKS);

  /** Bounds the rewrites, which could go on for ever on cyclic values in unreachable blocks. */
  private static final int REWRITES_PER_OPERATION = 64;

  /**
   * The limits of the driver, like {@code mlir::GreedyRewriteConfig}.
   *
   * @param maxRewrites the limit for one iteration, or a negative number for the driver's own
   * @param simplifiesRegions whether dead blocks and arguments are erased
   */
  public record Config(
      int maxIterations, int maxRewrites, boolean topDown, boolean simplifiesRegions) {}

  private final Operation scope;
  private final RewritePatternSet patterns;
  private final Config settings;
  private final RewriteContext context;
  private final Rewriter rewriter;
  private final WorkList worklist;
  private final Map<Operation, List<Outcome.Declined>> refusals = new LinkedHashMap<>();
  private long listedCount;

  private GreedyDriver(
      Operation scope, RewritePatternSet patterns, Config settings, RewriteContext context) {
    this.scope = scope;
    this.patterns = patterns;
    this.settings = settings;
    this.context = context;
    this.rewriter = context.rewriter();
    this.worklist = new WorkList(scope);
  }

  /** Rewrites the inside of {@code scope}, and returns true if it reached a fixed point. */
  public static boolean run(
      Operation scope, RewritePatternSet patterns, Config settings, RewriteContext context) {
    GreedyDriver driver = new GreedyDriver(scope, patterns, settings, context);
    boolean changed = true;
    driver.eraseUnreachable();
    for (int iteration = 0; changed && iteration < settings.maxIterations; iteration++) {
      changed = driver.iterate();
    }
    driver.refusals.forEach(driver::reportRefusals);
    return !changed;
  }

  private boolean iterate() {
    listedCount = 0;
    enqueueRegions(scope, new ConstantUniquer(scope, rewriter));
    rewriter.setListener(worklist);
    long ownLimit = REWRITES_PER_OPERATION * (listedCount + 16);
    long limit = settings.maxRewrites < 0 ? ownLimit : settings.maxRewrites;
    long done = 0;
    for (Operation op = worklist.take(); op != null && done < limit; op = worklist.take()) {
      rewriter.context().budget().tick();
      done += visit(op) ? 1 : 0;
    }
    rewriter.setListener(null);
    int erased = eraseUnreachable();
    if (settings.simplifiesRegions) {
      erased += count(REMOVED, RegionDCE.eraseDeadValues(scope, rewriter));
    }
    return done + erased > 0;
  }

  private int eraseUnreachable() {
    return settings.simplifiesRegions
        ? count(BLOCKS, RegionDCE.eraseUnreachableBlocks(scope, rewriter))
        : 0;
  }

  private int count(String counter, int amount) {
    context.count(counter, amount);
    return amount;
  }

  private void enqueueRegions(Operation owner, ConstantUniquer constants) {
    for (int index = 0; index < owner.regions().size(); index++) {
      Region region = owner.regions().get(index);
      Operation early = region.isGraphRegion() ? Dominance.findUseBeforeDef(region) : null;
      if (early == null) {
        region.forEachOperation(op -> enqueue(op, constants));
      } else {
        String format =
            "%s is used before its definition, so values may feed each other here, and nothing in this region is rewritten";
        Outcome.Declined why =
            new Outcome.Declined("unordered-values", format, List.of(early.result()));
        refusals.put(early, List.of(why));
        region.forEachOperation(op -> enqueueIfIsolated(op, constants));
      }
    }
  }

  private void enqueueIfIsolated(Operation op, ConstantUniquer constants) {
    if (op.hasTrait(Trait.ISOLATED_FROM_ABOVE)) {
      enqueue(op, constants);
    }
  }

  private void enqueue(Operation op, ConstantUniquer constants) {
    listedCount++;
    if (op.kind().constantValue(op) != null && constants.share(op)) {
      count(SHARED, 1);
    } else if (settings.topDown) {
      worklist.addLast(op);
      enqueueRegions(op, constants);
    } else {
      enqueueRegions(op, constants);
      worklist.addFirst(op);
    }
  }

  private boolean visit(Operation op) {
    if (!refusals.isEmpty()) {
      refusals.remove(op);
    }
    if (!op.hasUses() && op.kind().wouldBeTriviallyDead(op)) {
      context.applied(op, REMOVED, "removed this %s, which nothing needs", op);
      rewriter.erase(op);
      return count(REMOVED, 1) > 0;
    } else if (OperationFolder.fold(op, rewriter)) {
      context.applied(op, FOLDED, "folded this %s", op);
      return count(FOLDED, 1) > 0;
    }
    return rewrite(op);
  }

  private boolean rewrite(Operation op) {
    for (RewritePattern pattern : patterns.of(op.kind())) {
      Outcome outcome = pattern.rewrite().apply(op, rewriter);
      if (outcome == Outcome.APPLIED) {
        pattern.report(op, context);
        return true;
      } else if (outcome instanceof Outcome.Declined refusal) {
        refusals.computeIfAbsent(op, key -> new ArrayList<>(1)).add(refusal);
      }
    }
    return false;
  }

  private void reportRefusals(Operation op, List<Outcome.Declined> reasons) {
    if (op.isAttached()) {
      reasons.forEach(
          why -> context.declined(op, why.code(), why.format(), why.arguments().toArray()));
    }
  }
}
