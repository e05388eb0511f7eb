package dev.stride.core.transform.polyhedral;

import dev.stride.core.ir.Notation;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.ast.Schedule;
import dev.stride.core.polyhedral.extract.SourceScop;
import dev.stride.core.polyhedral.extract.llvm.ExtractedScop;
import dev.stride.core.polyhedral.extract.llvm.Inspection;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.RunTimeCheck;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopArrayInfo;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Storage;
import dev.stride.core.polyhedral.model.Subscript;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Prints the model of a SCoP: its assumptions, arrays and statements. */
final class ScopPrinter {

  private final Scop scop;
  private final SourceScop<?> source;
  private final Notation notation;
  private final ScopNames names;
  private final StringBuilder text;
  private final Map<Integer, List<String>> times = new HashMap<>();

  ScopPrinter(SourceScop<?> scop, Notation notation, StringBuilder text) {
    this.scop = scop.model();
    this.source = scop;
    this.notation = notation;
    this.names = new ScopNames(scop, notation);
    this.text = text;
    noteTimes(Schedule.original(scop.model().statements()), List.of());
  }

  private static String counter(int depth) {
    return "i" + depth;
  }

  private void noteTimes(List<Schedule> schedule, List<String> prefix) {
    for (int position = 0; position < schedule.size(); position++) {
      List<String> time = new ArrayList<>(prefix);
      time.add(String.valueOf(position));
      if (schedule.get(position) instanceof Schedule.Band sweep) {
        time.add(counter(prefix.size() / 2));
        noteTimes(sweep.body(), time);
      } else {
        time.addAll(Collections.nCopies(2 * scop.space().depth() + 1 - time.size(), "0"));
        times.put(
            ((Schedule.Leaf) schedule.get(position)).runs().get(0).statement().number(), time);
      }
    }
  }

  /** Appends the text, and returns the same content as structured data. */
  Map<String, Object> write() {
    Map<String, Object> data = new LinkedHashMap<>();
    text.append("    Max Loop Depth: ").append(scop.space().depth()).append('\n');
    data.put(
        "parameters",
        scop.space().parameters().stream().map(each -> number(each.toPolynomial())).toList());
    data.put("assumptions", section("Assumptions", this::assumptions));
    data.put("arrays", section("Arrays", () -> scop.arrays().stream().map(this::array).toList()));
    data.put(
        "statements",
        section("Statements", () -> scop.statements().stream().map(this::statement).toList()));
    return data;
  }

  private Object section(String title, Supplier<Object> body) {
    text.append("    ").append(title).append(" {\n");
    Object data = body.get();
    text.append("    }\n");
    return data;
  }

  private String number(Polynomial number) {
    return names.number(number, ScopNames.Style.SETS, ScopPrinter::counter);
  }

  private List<Map<String, String>> assumptions() {
    List<Map<String, String>> all = new ArrayList<>();
    RunTimeCheck check = scop.check();
    BiConsumer<String, Constraint> add =
        (kind, condition) ->
            all.add(
                assumption(
                    kind, names.constraint(condition, ScopNames.Style.SETS, ScopPrinter::counter)));
    check.assumptions(scop.space()).stream()
        .map(each -> Map.entry(each.kind().words(), each.condition()))
        .distinct()
        .forEach(each -> add.accept(each.getKey(), each.getValue()));
    check
        .limits()
        .forEach(
            (symbol, range) ->
                add.accept("64-bit counters", Constraint.within(symbol.toPolynomial(), range)));
    source
        .equalRows()
        .forEach(
            each ->
                all.add(
                    assumption(
                        "equal rows",
                        number(each.getKey().toPolynomial())
                            + " in all of "
                            + notation.describe(each.getValue()))));
    for (List<ScopArrayInfo> pair : check.separated()) {
      all.add(
          assumption(
              "no aliasing", names.storage(pair.get(0)) + ", " + names.storage(pair.get(1))));
    }
    if (source instanceof ExtractedScop extracted) {
      for (List<Inspection.Extent> pair : extracted.inspection().separated()) {
        all.add(assumption("no aliasing", extent(pair.get(0)) + ", " + extent(pair.get(1))));
      }
    }
    return all;
  }

  private String extent(Inspection.Extent extent) {
    Inspection.Rows rows = extent.rows();
    return rows == null
        ? notation.describe(extent.base())
        : "each row of " + notation.describe(rows.table().value());
  }

  private Map<String, String> assumption(String kind, String condition) {
    text.append("        ").append(kind).append(": ").append(condition).append('\n');
    return new TreeMap<>(Map.of("kind", kind, "condition", condition));
  }

  private Map<String, Object> array(ScopArrayInfo array) {
    String name = names.storage(array);
    List<String> sizes = array.sizes().stream().map(this::number).toList();
    text.append("        ").append(name).append(array.hasRows() ? "[*][*]" : "[*]");
    sizes.forEach(size -> text.append('[').append(size).append(']'));
    text.append("; // Element size ").append(array.elementBytes()).append('\n');
    return new TreeMap<>(
        Map.of(
            "name",
            name,
            "base",
            notation.describe(source.valueOf(array)),
            "sizes",
            sizes,
            "elementSize",
            array.elementBytes().longValue()));
  }

  private Map<String, Object> statement(ScopStmt statement) {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("name", names.statement(statement));
    data.put("blocks", source.blocksOf(statement).stream().map(notation::describe).toList());
    text.append("        ").append(names.statement(statement)).append('\n');
    data.put(
        "domain",
        relation("Domain :=", statement, "", scop.space().constraint(statement.domain())));
    data.put(
        "schedule",
        relation(
            "Schedule :=", statement, " -> " + times.get(statement.number()), Constraint.of(true)));
    List<Map<String, Object>> accesses = new ArrayList<>();
    statement
        .scalars()
        .reads()
        .forEach(slot -> accesses.add(access(statement, "Read", slot, List.of())));
    statement
        .accesses()
        .forEach(
            use -> accesses.add(access(statement, kindOf(use), use.array(), use.subscripts())));
    statement
        .scalars()
        .writes()
        .forEach(slot -> accesses.add(access(statement, "MustWrite", slot, List.of())));
    data.put("accesses", accesses);
    return data;
  }

  private static String kindOf(MemoryAccess access) {
    return !access.writes() ? "Read" : access.isConditional() ? "MayWrite" : "MustWrite";
  }

  private String relation(String title, ScopStmt statement, String image, Constraint condition) {
    String set =
        names.set(
            scop.space(), names.instance(statement, "i") + image, condition, ScopPrinter::counter);
    text.append("            ")
        .append(title)
        .append("\n                ")
        .append(set)
        .append(";\n");
    return set;
  }

  private Map<String, Object> access(
      ScopStmt statement, String kind, Storage storage, List<Subscript> subscripts) {

    List<String> written =
        subscripts.stream()
            .map(
                each ->
                    number(each.first()) + (each.isSingle() ? "" : " .. " + number(each.last())))
            .toList();
    boolean isScalar = storage instanceof Scalar;
    relation(
        kind + "Access := [Scalar: " + (isScalar ? 1 : 0) + "]",
        statement,
        " -> " + names.storage(storage) + written,
        Constraint.of(true));
    return new TreeMap<>(
        Map.of(
            "kind",
            kind,
            "array",
            names.storage(storage),
            "subscripts",
            written,
            "scalar",
            isScalar));
  }
}
