package dev.stride.polyhedral;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.analysis.cfg.RegionInfo;
import dev.stride.core.analysis.cfg.SESERegion;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Region;
import dev.stride.core.support.Budget;
import dev.stride.core.support.SourceText;
import dev.stride.testing.Core;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Holds the region tree of seeded random graphs against the definition. */
class RegionInfoTest {
  private static String graph(Random random) {
    int size = 3 + random.nextInt(8);
    StringBuilder ir = new StringBuilder();
    for (int block = 0; block < size - 1; block++) {
      int ahead = block + 1 + (random.nextInt(4) == 0 ? random.nextInt(size - 1 - block) : 0);
      int other = Math.max(1, Math.min(size - 1, block + random.nextInt(7) - 3));
      ir.append("b" + block + ":\n  br ");
      ir.append(
              random.nextBoolean()
                  ? "label %b" + ahead
                  : "i1 %c, label %b" + ahead + ", label %b" + other)
          .append('\n');
    }
    return "define void @f(i1 %c) {\n" + ir + "b" + (size - 1) + ":\n  ret void\n}\n";
  }

  private static Set<Block> reach(Block entry, Block exit) {
    Set<Block> seen = new HashSet<>();
    Deque<Block> pending = new ArrayDeque<>(List.of(entry));
    while (!pending.isEmpty()) {
      Block block = pending.pop();
      if (block != exit && seen.add(block)) {
        pending.addAll(block.terminator().successors());
      }
    }
    return seen;
  }

  /** No way returns from inside, and none leads in past the entry. */
  private static boolean isRegion(Block entry, Block exit, Set<Block> all) {
    Set<Block> inside = reach(entry, exit);
    return entry != exit
        && all.stream()
            .allMatch(
                block ->
                    inside.contains(block)
                        ? block.terminator().numSuccessors() > 0
                        : block.terminator().successors().stream()
                            .noneMatch(target -> target != entry && inside.contains(target)))
        && reach(entry.parent().entry(), entry).stream().noneMatch(inside::contains);
  }

  private static boolean isSequence(Block entry, Block exit, Set<Block> all) {
    return reach(entry, exit).stream()
        .anyMatch(
            middle ->
                isRegion(entry, middle, all)
                    && isRegion(middle, exit, all)
                    && Collections.disjoint(reach(entry, middle), reach(middle, exit)));
  }

  private static void collect(SESERegion region, Set<List<Block>> found) {
    for (SESERegion child : region.children()) {
      assertThat(reach(region.entry(), region.exit()))
          .containsAll(reach(child.entry(), child.exit()));
      found.add(List.of(child.entry(), child.exit()));
      collect(child, found);
    }
  }

  @Test
  void theTreeHasJustTheRegionsThatAreNoSequences() {
    Random random = new Random(1);
    int regions = 0;
    for (int count = 0; count < 1500 * Integer.getInteger("seeds", 1); count++) {
      String ir = graph(random);
      Region body = Core.read(SourceText.of(ir)).functions().get(0).body();
      Set<Block> all = reach(body.entry(), null);
      Set<List<Block>> expected = new HashSet<>();
      for (Block entry : all) {
        all.stream()
            .filter(exit -> isRegion(entry, exit, all) && !isSequence(entry, exit, all))
            .filter(exit -> !entry.terminator().successors().equals(List.of(exit)))
            .forEach(exit -> expected.add(List.of(entry, exit)));
      }
      Set<List<Block>> found = new HashSet<>();
      collect(new AnalysisManager(Budget.unlimited()).get(RegionInfo.ANALYSIS, body).root(), found);
      assertThat(found).as(ir).isEqualTo(expected);
      regions += found.size();
    }
    assertThat(regions).isGreaterThan(1000);
  }
}
