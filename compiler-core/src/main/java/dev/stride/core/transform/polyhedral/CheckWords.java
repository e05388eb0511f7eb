package dev.stride.core.transform.polyhedral;

import dev.stride.core.ir.Value;
import dev.stride.core.polyhedral.extract.SourceScop;
import dev.stride.core.polyhedral.extract.llvm.ExtractedScop;
import dev.stride.core.polyhedral.extract.llvm.Inspection;
import dev.stride.core.polyhedral.model.Assumption;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopArrayInfo;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Says in words what the run-time check of a SCoP tests, and how its arrays are modelled. */
record CheckWords(SourceScop<?> scop, ScopNames names, SourceNames source) {
  /** Returns the parts of the check, each with its {@code text} and perhaps a {@code condition}. */
  List<Map<String, Object>> parts(Constraint isWorthwhile) {
    Scop model = scop.model();
    Set<Map<String, Object>> parts = new LinkedHashSet<>();
    add(parts, "There is enough work for the new order to pay.", isWorthwhile);
    Map<Assumption.Kind, Constraint> byKind = new EnumMap<>(Assumption.Kind.class);
    model
        .check()
        .assumptions(model.space())
        .forEach(each -> byKind.merge(each.kind(), each.condition(), Constraint::and));
    Map<String, Set<String>> apart = new LinkedHashMap<>();
    for (List<ScopArrayInfo> pair : model.check().separated()) {
      int written = pair.get(0).isWritten() ? 0 : 1;
      apart
          .computeIfAbsent(nameOf(pair.get(written)), key -> new LinkedHashSet<>())
          .add(nameOf(pair.get(1 - written)));
    }
    if (scop instanceof ExtractedScop extracted) {
      for (List<Inspection.Extent> pair : extracted.inspection().separated()) {
        boolean isSame = pair.get(0).equals(pair.get(1));
        apart
            .computeIfAbsent(nameOf(pair.get(0)), key -> new LinkedHashSet<>())
            .add(isSame ? "another of its rows" : nameOf(pair.get(1)));
      }
    }
    apart.forEach(
        (array, others) ->
            parts.add(
                Map.of(
                    "text",
                    "What the loops use of %s does not overlap %s."
                        .formatted(array, String.join(" or ", others)))));
    byKind.forEach((kind, condition) -> add(parts, sentenceFor(kind), condition));
    for (Map.Entry<Symbol.Parameter, Value> each : scop.equalRows()) {
      String table = names.valueOf(each.getValue(), source);
      parts.add(Map.of("text", "The rows of " + table + " have the same length."));
    }
    add(parts, "The bounds are small enough for 64-bit counters.", model.check().withinLimits());
    return List.copyOf(parts);
  }

  /** Returns each array with the sizes that its subscripts count by, such as {@code A[][n]}. */
  List<String> arrays() {
    return Lists.map(
        scop.model().arrays(),
        array ->
            nameOf(array)
                + (array.hasRows() ? "[row][]" : "[]")
                + array.sizes().stream()
                    .map(size -> "[" + names.number(size, ScopNames.Style.C, depth -> "") + "]")
                    .collect(Collectors.joining())
                + " in units of "
                + array.elementBytes()
                + (array.elementBytes().equals(BigInteger.ONE) ? " byte" : " bytes"));
  }

  private void add(Set<Map<String, Object>> parts, String text, Constraint condition) {
    if (!condition.equals(Constraint.of(true))) {
      String spelled = names.constraint(condition, ScopNames.Style.C, depth -> "");
      parts.add(new TreeMap<>(Map.of("text", text, "condition", spelled)));
    }
  }

  private static String sentenceFor(Assumption.Kind kind) {
    return switch (kind) {
      case NO_WRAPPING -> "No counter or subscript overflows.";
      case IN_BOUNDS -> "Each subscript stays within its dimension.";
      case BOUNDED_LOOPS -> "Each loop reaches its bound.";
      case NO_ERROR_BLOCK -> "No side exit, such as a failed bounds check, is taken.";
      case INVARIANT_LOAD -> "What is loaded once before the loops does not change in them.";
      case UNIT_STRIDE -> "The elements of a row lie next to each other.";
      case NO_ALIASING -> "To rule out an overlap, it compares addresses in bytes.";
    };
  }

  private String nameOf(ScopArrayInfo array) {
    return names.array(array, source);
  }

  private String nameOf(Inspection.Extent extent) {
    Inspection.Rows rows = extent.rows();
    return rows == null
        ? names.valueOf(extent.base(), source)
        : "a row of " + names.valueOf(rows.table().value(), source);
  }
}
