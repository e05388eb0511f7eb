package dev.stride.core.polyhedral.extract.mlir;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.IndexWidths;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.polyhedral.extract.RejectReason;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds and models the static control parts of a function of MLIR. It tries runs of neighbouring
 * nests, cuts a run at the operation that is at fault, and then looks inside what it had to leave
 * out.
 */
public final class NestDetection {
  /** Fusion joins no more nests than this, and each pair of them costs integer sets. */
  private static final int MAX_NESTS = 8;

  /** An estimate of what a model and its AST keep for each statement and each access. */
  private static final int BYTES_PER_PART = 3 << 10;

  /** A nest that is left alone, and the reason. */
  public record Rejected(Operation nest, RejectReason rejection) {}

  private final DetectionContext context;
  private final Set<Operation> aroundLoops = new HashSet<>();
  private final List<StructuredScop> scops = new ArrayList<>();
  private final List<Rejected> rejected = new ArrayList<>();

  /** Runs the detection. With {@code requireGain}, a SCoP needs a store. */
  public NestDetection(Operation function, boolean distinctArguments, boolean requireGain) {
    this.context = DetectionContext.of(function, distinctArguments, requireGain);
    function
        .body()
        .walk(
            op -> {
              Operation outer = op;
              while ((isLoop(op) || OpChecker.isStructured(op))
                  && outer != function
                  && aroundLoops.add(outer)) {
                outer = outer.parentOp();
              }
            });
    search(function);
  }

  /** Returns the SCoPs in source order. They do not overlap. */
  public List<StructuredScop> scops() {
    return scops;
  }

  /** Returns each rejected nest before those inside it. */
  public List<Rejected> rejected() {
    return rejected;
  }

  private static boolean isLoop(Operation op) {
    RegionFlow flow = RegionFlow.of(op);
    return flow instanceof RegionFlow.Counted || flow instanceof RegionFlow.While;
  }

  static boolean hasLoop(Operation op) {
    boolean[] found = {isLoop(op)};
    op.regions().forEach(region -> region.walk(inner -> found[0] |= isLoop(inner)));
    return found[0];
  }

  private void search(Operation owner) {
    for (Region region : owner.regions()) {
      for (Block block = region.front();
          block != null && !region.isGraphRegion();
          block = block.nextNode()) {
        List<Operation> run = new ArrayList<>();
        int nests = 0;
        for (Operation op = block.front(); op != null; op = op.nextNode()) {
          context.budget().tick();
          run.add(op);
          if (aroundLoops.contains(op) && ++nests % MAX_NESTS == 0) {
            examine(run);
            run = new ArrayList<>();
          }
        }
        examine(run);
      }
    }
  }

  /** Tries the operations from the first nest among some to the last. */
  private void examine(List<Operation> ops) {
    List<Operation> nests = ops.stream().filter(aroundLoops::contains).toList();
    if (nests.isEmpty()) {
      return;
    }
    List<Operation> run =
        List.copyOf(
            ops.subList(ops.indexOf(nests.get(0)), ops.indexOf(nests.get(nests.size() - 1)) + 1));
    try {
      accept(run);
    } catch (RejectReason rejection) {
      if (run.size() == 1) {
        leaveAlone(run.get(0), rejection);
      } else {
        int fault = indexAround(rejection.culprit(), run);
        examine(run.subList(0, fault));
        examine(run.subList(fault, fault + 1));
        examine(run.subList(fault + 1, run.size()));
      }
    }
  }

  private static int indexAround(Operation culprit, List<Operation> run) {
    Operation outer = culprit;
    while (outer.block() != run.get(0).block()) {
      outer = outer.parentOp();
    }
    return run.indexOf(outer);
  }

  private void accept(List<Operation> run) {
    int width = IndexWidths.at(run.get(0));
    if (width != Long.SIZE) {
      throw new RejectReason(
          RejectReason.Reason.UNSUPPORTED_TYPE,
          run.get(0),
          "an index has %s bits here, but new loops need 64",
          width);
    }
    StructuredScop scop = ScopBuilder.build(run, context);
    context
        .budget()
        .borrow((long) BYTES_PER_PART * (scop.bodies().size() + scop.mapping().accesses().size()));
    scops.add(scop);
  }

  /** What only holds loops, as a kernel does, is not reported, since those are tried next. */
  private void leaveAlone(Operation nest, RejectReason rejection) {
    if (isLoop(nest) || OpChecker.isStructured(nest)) {
      rejected.add(new Rejected(nest, rejection));
    }
    if (rejection.reason() != RejectReason.Reason.UNPROFITABLE
        && !(nest.kind() instanceof FunctionLike)
        && !OpChecker.isStructured(nest)) {
      search(nest);
    }
  }
}
