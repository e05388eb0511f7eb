package dev.stride.core.transform.print;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.analysis.loop.LoopInfo;
import dev.stride.core.dialect.llvm.metadata.ParallelAnnotation;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.support.TextBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Prints each function's natural loops, and MLIR's structured loops with their arguments.
 *
 * <pre>
 * Loop info for function 'f':
 * Loop at depth 1 containing: %head&lt;header&gt;&lt;exiting&gt;,%body&lt;latch&gt;
 *     Loop at depth 2: scf.for(%arg1, %arg2)
 * </pre>
 */
public final class PrintLoops implements Pass.OnFunctions {
  public static final PassDefinition DEFINITION =
      PassDefinition.of(
              "print<loops>",
              PassDefinition.Role.PRINT,
              "Prints each function's natural and structured loops.",
              PrintLoops::new)
          .local();

  /** The parent of the loops that are being printed. At depth 0 there is none. */
  private record Outer(int depth, String header) {}

  private final List<Supplier<Map<String, Object>>> data = new ArrayList<>();

  @Override
  public void run(Operation function, PassContext context) {
    data.clear();
    context.output().append("Loop info for function '");
    context.output().appendUnicode(context.notation().functionName(function)).append("':\n");
    printRegion(function.body(), new Outer(0, ""), context);
    context.publish(function, () -> Map.of("loops", data.stream().map(Supplier::get).toList()));
  }

  private void printRegion(Region region, Outer outer, PassContext context) {
    if (region.isEmpty()) {
      return;
    }
    LoopInfo loops = context.analyses().get(LoopInfo.ANALYSIS, region);
    Map<Optional<Loop>, List<Operation>> owners = new HashMap<>();
    region.forEachOperation(
        op -> {
          if (!op.regions().isEmpty()) {
            Optional<Loop> loop = Optional.ofNullable(loops.loopOf(op.block()));
            owners.computeIfAbsent(loop, key -> new ArrayList<>()).add(op);
          }
        });
    printNested(owners.getOrDefault(Optional.empty(), List.of()), outer, context);
    for (Loop loop : loops.all()) {
      Loop parent = loop.parent();
      Outer around =
          parent == null
              ? outer
              : new Outer(
                  outer.depth + parent.depth(), context.notation().describe(parent.header()));
      printNatural(loops, loop, around, context);
      Outer inner = new Outer(around.depth + 1, context.notation().describe(loop.header()));
      printNested(owners.getOrDefault(Optional.of(loop), List.of()), inner, context);
    }
  }

  private void printNested(List<Operation> ops, Outer outer, PassContext context) {
    for (Operation op : ops) {
      Outer inner = op.hasTrait(Trait.LOOP) ? printStructured(op, outer, context) : outer;
      op.regions().forEach(region -> printRegion(region, inner, context));
    }
  }

  private Outer printStructured(Operation loop, Outer outer, PassContext context) {
    List<String> arguments =
        loop.body().entry().arguments().stream().map(context.notation()::describe).toList();
    String header = loop.kind().name() + "(" + String.join(", ", arguments) + ")";
    TextBuffer out = context.output().spaces(4 * outer.depth);
    out.append("Loop at depth ").append(outer.depth + 1).append(": ").append(header).append('\n');
    data.add(
        () -> {
          Map<String, Object> entry = entry(header, outer);
          entry.put("operation", loop.kind().name());
          entry.put("arguments", arguments);
          return entry;
        });
    return new Outer(outer.depth + 1, header);
  }

  private void printNatural(LoopInfo loops, Loop loop, Outer outer, PassContext context) {
    List<Block> blocks = loops.blocks(loop);
    TextBuffer out = context.output().spaces(4 * outer.depth);
    Predicate<Block> isLatch = block -> loops.isLatch(loop, block);
    out.append(
        ParallelAnnotation.isAnnotatedParallel(blocks, isLatch, context.ir().budget())
            ? "Parallel "
            : "");
    out.append("Loop at depth ").append(outer.depth + 1).append(" containing: ");
    for (Block block : blocks) {
      out.append(block == loop.header() ? "" : ",").append(context.notation().describe(block));
      out.append(block == loop.header() ? "<header>" : "");
      out.append(loops.isLatch(loop, block) ? "<latch>" : "");
      out.append(loops.isExiting(loop, block) ? "<exiting>" : "");
    }
    out.append('\n');
    data.add(() -> asData(loops, loop, outer, context.notation()));
  }

  private static Map<String, Object> entry(String header, Outer outer) {
    Map<String, Object> entry = new LinkedHashMap<>();
    entry.put("header", header);
    entry.put("depth", outer.depth + 1);
    if (outer.depth > 0) {
      entry.put("parent", outer.header);
    }
    return entry;
  }

  private static Map<String, Object> asData(
      LoopInfo loops, Loop loop, Outer outer, Notation notation) {
    List<Block> blocks = loops.blocks(loop);
    Function<Predicate<Block>, List<String>> names =
        test -> blocks.stream().filter(test).map(notation::describe).toList();
    Map<String, Object> entry = entry(notation.describe(loop.header()), outer);
    entry.put("blocks", names.apply(block -> true));
    entry.put("latches", names.apply(block -> loops.isLatch(loop, block)));
    entry.put("exiting", names.apply(block -> loops.isExiting(loop, block)));
    return entry;
  }
}
