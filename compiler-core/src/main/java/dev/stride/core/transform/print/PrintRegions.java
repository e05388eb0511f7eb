package dev.stride.core.transform.print;

import dev.stride.core.analysis.cfg.RegionInfo;
import dev.stride.core.analysis.cfg.SESERegion;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.support.TextBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Prints each function's tree of single-entry single-exit regions, as opt does.
 *
 * <pre>
 * Region Tree for function: f
 * Region tree:
 * [0] entry =&gt; &lt;Function Return&gt;
 *   [1] head =&gt; done
 * End region tree
 * </pre>
 */
public final class PrintRegions implements Pass.OnFunctions {
  public static final PassDefinition DEFINITION =
      PassDefinition.of(
              "print<regions>",
              PassDefinition.Role.PRINT,
              "Prints each function's tree of regions with one entry and one exit.",
              PrintRegions::new)
          .onlyFor(Language.LLVM)
          .local();

  private record Placed(SESERegion region, int depth) {}

  @Override
  public void run(Operation function, PassContext context) {
    Notation notation = context.notation();
    List<Placed> regions = inOrder(context.analyses().get(RegionInfo.ANALYSIS, function.body()));
    TextBuffer out = context.output().append("Region Tree for function: ");
    out.appendUnicode(notation.functionName(function)).append("\nRegion tree:\n");
    for (Placed each : regions) {
      Block exit = each.region.exit();
      out.spaces(2 * each.depth).append('[').append(each.depth).append("] ");
      out.appendUnicode(label(each.region.entry(), notation)).append(" => ");
      out.appendUnicode(exit == null ? "<Function Return>" : label(exit, notation)).append('\n');
    }
    out.append("End region tree\n");
    context.publish(
        function,
        () -> Map.of("regions", regions.stream().map(each -> asData(each, notation)).toList()));
  }

  /** Names a block as LLVM's region printer does, with a sigil only if it is unnamed. */
  public static String label(Block block, Notation notation) {
    return notation.describe(block).substring(block.name() == null ? 0 : 1);
  }

  private static List<Placed> inOrder(RegionInfo regions) {
    List<Placed> order = new ArrayList<>();
    Deque<Placed> pending = new ArrayDeque<>(List.of(new Placed(regions.root(), 0)));
    while (!pending.isEmpty()) {
      Placed next = pending.pop();
      order.add(next);
      List<SESERegion> children = next.region.children();
      for (int index = children.size() - 1; index >= 0; index--) {
        pending.push(new Placed(children.get(index), next.depth + 1));
      }
    }
    return order;
  }

  private static Map<String, Object> asData(Placed placed, Notation notation) {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("entry", notation.describe(placed.region.entry()));
    if (placed.region.exit() != null) {
      data.put("exit", notation.describe(placed.region.exit()));
    }
    data.put("depth", placed.depth);
    return data;
  }
}
