package dev.stride.core.transform.print;

import dev.stride.core.analysis.cfg.Loop;
import dev.stride.core.analysis.cfg.Loops;
import dev.stride.core.dialect.llvm.metadata.ParallelAnnotation;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.rewrite.Pass;
import dev.stride.core.rewrite.PassContext;
import dev.stride.core.rewrite.PassDefinition;
import dev.stride.core.support.TextBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Prints each function's natural loops.
 *
 * <pre>
 * Loop info for function 'f':
 * Loop at depth 1 containing: %head&lt;header&gt;&lt;exiting&gt;,%body&lt;latch&gt;
 * </pre>
 */
public final class PrintLoops implements Pass.OnFunctions {
  public static final PassDefinition DEFINITION =
      PassDefinition.of(
          "print<loops>",
          PassDefinition.Role.PRINT,
          "Prints each function's natural loops and their blocks.",
          PrintLoops::new);

  @Override
  public void run(Operation function, PassContext context) {
    Loops loops = context.analyses().get(Loops.ANALYSIS, function.body());
    Notation notation = context.notation();
    TextBuffer out = context.output();
    out.append("Loop info for function '")
        .appendUnicode(notation.functionName(function))
        .append("':\n");
    for (Loop loop : loops.all()) {
      List<Block> blocks = loops.blocks(loop);
      out.spaces(4 * (loop.depth() - 1));
      out.append(
          ParallelAnnotation.covers(
                  blocks, block -> loops.isLatch(loop, block), context.ir().budget())
              ? "Parallel "
              : "");
      out.append("Loop at depth ").append(loop.depth()).append(" containing: ");
      for (Block block : blocks) {
        out.append(block == loop.header() ? "" : ",").append(notation.describe(block));
        out.append(block == loop.header() ? "<header>" : "");
        out.append(loops.isLatch(loop, block) ? "<latch>" : "");
        out.append(loops.isExiting(loop, block) ? "<exiting>" : "");
      }
      out.append('\n');
    }
    context.publish(
        function,
        () ->
            Map.of(
                "loops", loops.all().stream().map(loop -> asData(loops, loop, notation)).toList()));
  }

  private static Map<String, Object> asData(Loops loops, Loop loop, Notation notation) {
    List<Block> blocks = loops.blocks(loop);
    Function<Predicate<Block>, List<String>> names =
        test -> blocks.stream().filter(test).map(notation::describe).toList();
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("header", notation.describe(loop.header()));
    data.put("depth", loop.depth());
    Loop parent = loop.parent();
    if (parent != null) {
      data.put("parent", notation.describe(parent.header()));
    }
    data.put("blocks", names.apply(block -> true));
    data.put("latches", names.apply(block -> loops.isLatch(loop, block)));
    data.put("exiting", names.apply(block -> loops.isExiting(loop, block)));
    return data;
  }
}
