package dev.stride.core.transform.polyhedral;

import dev.stride.core.ir.Notation;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.extract.SourceScop;
import dev.stride.core.polyhedral.model.DependenceInfo;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopDependence;
import dev.stride.core.polyhedral.model.Space;
import dev.stride.core.support.Budget;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Prints the dependences of a SCoP, with one relation for each kind, array and statement pair. */
final class DependencePrinter {
  private static final long ALLOWANCE = 20_000_000;

  private final Scop scop;
  private final Budget budget;
  private final ScopNames names;
  private final StringBuilder text;

  DependencePrinter(SourceScop<?> scop, Notation notation, StringBuilder text) {
    this.scop = scop.model();
    this.budget = scop.model().space().steps().budget();
    this.names = new ScopNames(scop, notation);
    this.text = text;
  }

  /** Appends the text, and returns the same content as structured data. */
  Map<String, Object> write() {
    int start = text.length();
    try {
      DependenceInfo conflicts = new DependenceInfo(scop, new WorkLimit(budget, ALLOWANCE));
      List<Map<String, Object>> data = new ArrayList<>();
      for (ScopDependence.Kind kind : ScopDependence.Kind.values()) {
        text.append("    ").append(kind).append(" dependences:\n");
        Map<List<Object>, List<ScopDependence>> groups =
            conflicts.all().stream()
                .filter(each -> each.kind() == kind)
                .collect(
                    Collectors.groupingBy(
                        each ->
                            List.of(each.storage(), each.source().number(), each.target().number()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        groups.values().forEach(group -> data.add(write(group, conflicts.space())));
      }
      return new TreeMap<>(Map.of("exact", true, "dependences", data));
    } catch (WorkLimit.Exhausted exhausted) {
      text.setLength(start);
      text.append("    Out of steps: any two accesses to one array are assumed to depend.\n");
      return Map.of("exact", false);
    }
  }

  private Map<String, Object> write(List<ScopDependence> group, Space pairs) {
    ScopDependence first = group.get(0);
    int depth = scop.space().depth();
    PresburgerSet all =
        group.stream()
            .map(ScopDependence::pairs)
            .reduce(PresburgerSet::union)
            .orElseThrow()
            .coalesce(pairs.steps());
    String relation =
        names.set(
            pairs,
            names.instance(first.source(), "i") + " -> " + names.instance(first.target(), "o"),
            pairs.constraint(all),
            level -> level < depth ? "i" + level : "o" + (level - depth));
    text.append("        ")
        .append(names.storage(first.storage()))
        .append(": ")
        .append(relation)
        .append('\n');
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("kind", first.kind().name());
    data.put("source", names.statement(first.source()));
    data.put("target", names.statement(first.target()));
    data.put("array", names.storage(first.storage()));
    data.put("relation", relation);
    return data;
  }
}
