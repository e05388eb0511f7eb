package dev.stride.core.transform.print;

import dev.stride.core.analysis.cfg.PostDominatorTree;
import dev.stride.core.ir.FlowGraph;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.math.DominatorTree;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.support.TextBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Prints each function's dominator or post-dominator tree, and that of each region with several
 * blocks inside it.
 *
 * <pre>
 * [1] %entry {4294967295,4294967295} [0]
 *   [2] %loop {4294967295,4294967295} [1]
 * </pre>
 */
public final class PrintDominators implements Pass.OnFunctions {
  public static final PassDefinition DOMINATORS =
      PassDefinition.of(
              "print<domtree>",
              PassDefinition.Role.PRINT,
              "Prints each function's dominator tree.",
              () -> new PrintDominators(false))
          .local();

  public static final PassDefinition POST_DOMINATORS =
      PassDefinition.of(
              "print<postdomtree>",
              PassDefinition.Role.PRINT,
              "Prints each function's post-dominator tree.",
              () -> new PrintDominators(true))
          .local();

  private final boolean post;

  private PrintDominators(boolean post) {
    this.post = post;
  }

  @Override
  public void run(Operation function, PassContext context) {
    print(function, function.body(), "", context);
    function
        .body()
        .walk(
            op -> {
              for (Region region : op.regions()) {
                if (region.numBlocks() > 1 && !(op.kind() instanceof FunctionLike)) {
                  print(function, region, context.notation().describe(op), context);
                }
              }
            });
  }

  /** Prints one tree. {@code owner} names the region's operation, and is empty for the body. */
  private void print(Operation function, Region body, String owner, PassContext context) {
    PostDominatorTree exits =
        post ? context.analyses().get(PostDominatorTree.ANALYSIS, body) : null;
    DominatorTree tree = exits != null ? exits.tree() : body.cfg().dominators();
    List<String> roots =
        (exits != null ? exits.roots() : List.of(body.entry()))
            .stream().map(context.notation()::describe).toList();
    String kind = post ? "PostDominator" : "Dominator";
    TextBuffer out = context.output();
    out.append(kind)
        .append("Tree for function: ")
        .appendUnicode(context.notation().functionName(function))
        .appendUnicode(owner.isEmpty() ? "" : ", region of " + owner);
    out.append("\n=============================--------------------------------\n");
    out.append("Inorder ").append(kind).append(" Tree: DFSNumbers invalid: 0 slow queries.\n");
    printNodes(body.cfg(), tree, context);
    out.append("Roots: ");
    roots.forEach(root -> out.append(root).append(' '));
    out.append('\n');
    context.publish(
        function,
        () -> {
          Map<String, Object> data = asData(body.cfg(), tree, roots, context.notation());
          if (!owner.isEmpty()) {
            data.put("regionOf", owner);
          }
          return data;
        });
  }

  private static void printNodes(FlowGraph graph, DominatorTree tree, PassContext context) {
    TextBuffer out = context.output();
    int[] levels = new int[graph.size() + 1];
    for (int rank = 0; rank < tree.size(); rank++) {
      int node = tree.nodeAtRank(rank);
      int level = rank == 0 ? 0 : levels[tree.idom(node)] + 1;
      levels[node] = level;
      context.ir().budget().tick(1 + level / 16);
      out.spaces(2 * (level + 1)).append('[').append(level + 1).append("] ");
      out.append(
          node == graph.size() ? " <<exit node>>" : context.notation().describe(graph.block(node)));
      // These are opt's DFS numbers, which it has not yet computed when it prints.
      out.append(" {4294967295,4294967295} [").append(level).append("]\n");
    }
  }

  private static Map<String, Object> asData(
      FlowGraph graph, DominatorTree tree, List<String> roots, Notation notation) {
    List<Object> nodes = new ArrayList<>();
    for (int node = 0; node < graph.size(); node++) {
      if (tree.isReachable(node)) {
        Map<String, Object> entry = new LinkedHashMap<>();
        entry.put("block", notation.describe(graph.block(node)));
        int parent = tree.idom(node);
        if (parent != DominatorTree.NONE && parent < graph.size()) {
          entry.put("parent", notation.describe(graph.block(parent)));
        }
        nodes.add(entry);
      }
    }
    return new TreeMap<>(Map.of("roots", roots, "nodes", nodes));
  }
}
