package dev.stride.core.transform.print;

import dev.stride.core.analysis.dependence.DependenceAnalysis;
import dev.stride.core.analysis.loop.LoopNest;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.support.TextBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Prints each function's {@link FlatCFG}, with a line for each node and its successors.
 *
 * <pre>
 * Control flow of function 'f':
 *   [0] %entry -&gt; 1
 *   [1] %loop -&gt; 1 2
 *   [2] %exit
 * </pre>
 */
public final class PrintCFG implements Pass.OnFunctions {
  public static final PassDefinition DEFINITION =
      PostedNamesOption.define(
          "print<cfg>",
          "Prints each function's control flow as one graph, through the regions of operations too.",
          PrintCFG::new);

  /** One buffer serves all functions, because a notation scans the module for each new buffer. */
  private @Nullable TextBuffer scratch;

  private final PostedNamesOption names;

  private PrintCFG(boolean postedNames) {
    this.names = new PostedNamesOption(postedNames);
  }

  @Override
  public void run(Operation function, PassContext context) {
    Notation notation = context.notation();
    TextBuffer out = context.output().append("Control flow of function '");
    out.appendUnicode(notation.functionName(function)).append("':\n");
    List<FlatCFG.Node> nodes = new FlatCFG(function.body()).nodes();
    for (FlatCFG.Node node : nodes) {
      out.append("  [").append(node.index).append("] ").appendUnicode(nameOf(node, notation));
      out.append(node.edges.isEmpty() ? "" : " ->");
      node.edges.forEach(edge -> out.append(' ').append(edge.target().index));
      out.append('\n');
    }
    context.publish(function, () -> asData(function, nodes, context));
  }

  /** Names a node. MLIR numbers blocks per region, so an inner entry is named after its owner. */
  private static String nameOf(FlatCFG.Node node, Notation notation) {
    Region region = node.block.parent();
    Operation owner = region.parentOp();
    String name =
        (node.block == region.entry() && !(owner.kind() instanceof FunctionLike))
            ? notation.describe(owner)
                + (owner.regions().size() > 1 ? " #" + owner.regions().indexOf(region) : "")
            : notation.describe(node.block);
    return node.startsBlock ? name : name + ", continued";
  }

  private Map<String, Object> asData(
      Operation function, List<FlatCFG.Node> nodes, PassContext context) {
    LoopNest nest = new LoopNest(function.body(), context.analyses());
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("nodes", nodes.stream().map(node -> asData(node, nest, context)).toList());
    data.put("loops", nest.all().stream().map(loop -> asData(loop, context)).toList());
    return data;
  }

  private Map<String, Object> asData(FlatCFG.Node node, LoopNest nest, PassContext context) {
    Notation notation = names.notation(context);
    context.ir().budget().borrow(OpOperand.BYTES * (24L + 3L * node.operations.size()));
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("name", nameOf(node, notation));
    data.put("operations", node.operations.stream().map(op -> text(op, context)).toList());
    data.put("accesses", node.operations.stream().filter(DependenceAnalysis::isAccess).count());
    data.put("successors", node.edges.stream().map(PrintCFG::asData).toList());
    NestedLoop loop = nest.loopOf(node.block);
    if (loop != null) {
      data.put("loop", loop.index());
    }
    return data;
  }

  private String text(Operation op, PassContext context) {
    if (scratch == null) {
      scratch = new TextBuffer(context.ir().budget(), 0);
    }
    int from = scratch.length();
    names.notation(context).write(op, scratch);
    return scratch.substring(from).strip();
  }

  private static Map<String, Object> asData(FlatCFG.Edge edge) {
    Map<String, Object> data = new LinkedHashMap<>(Map.of("node", edge.target().index));
    if (edge.when() != null) {
      data.put("when", edge.when());
    }
    if (edge.label() != null) {
      data.put("case", edge.label());
    }
    return data;
  }

  private Map<String, Object> asData(NestedLoop loop, PassContext context) {
    Map<String, Object> data =
        new LinkedHashMap<>(Map.of("name", loop.name(names.notation(context))));
    context.putLine(data, loop.operation());
    NestedLoop parent = loop.parent();
    if (parent != null) {
      data.put("parent", parent.index());
    }
    return data;
  }
}
