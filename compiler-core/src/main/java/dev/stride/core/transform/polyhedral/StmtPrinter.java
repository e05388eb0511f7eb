package dev.stride.core.transform.polyhedral;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.extract.SourceScop;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Storage;
import dev.stride.core.polyhedral.model.Subscript;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Prints one instance of a statement as assignments. A value stands where it is used, unless it is
 * used twice or its memory is written in between. Then it gets a variable.
 */
final class StmtPrinter {
  /** A longer statement is only summed up, which also bounds the recursion. */
  private static final int MAX_OPERATIONS = 256;

  /** A line of the listing, and the operation that it stands for. */
  record Line(String text, Operation op) {}

  private final SourceScop<?> scop;
  private final Ast.User instance;
  private final StmtCode code;
  private final ScopNames names;
  private final SourceNames source;
  private final Function<Polynomial, String> numbers;
  private final Map<Operation, Integer> positions = new HashMap<>();
  private final Set<Value> variables = new LinkedHashSet<>();
  private final Set<Value> used = new HashSet<>();
  private final Map<Storage, Integer> lastWrites = new HashMap<>();
  private int computed;

  /** {@code numbers} spells a polynomial over the generated counters. */
  StmtPrinter(
      SourceScop<?> scop,
      Ast.User instance,
      ScopNames names,
      SourceNames source,
      Function<Polynomial, String> numbers) {
    this.scop = scop;
    this.instance = instance;
    this.code = StmtCode.of(scop, instance.statement());
    this.names = names;
    this.source = source;
    this.numbers = numbers;
    code.ops().forEach(op -> positions.put(op, positions.size()));
    scop.model().space().steps().budget().tick(positions.size());
  }

  List<Line> lines() {
    if (!code.isPlain() || code.ops().size() > MAX_OPERATIONS) {
      return summary();
    }
    // The first round finds the values that need variables.
    assignments();
    return assignments();
  }

  private List<Line> assignments() {
    used.clear();
    lastWrites.clear();
    computed = 0;
    List<Line> lines = new ArrayList<>();
    Operation anchor = scop.anchorOf(instance.statement());
    for (Value value : List.copyOf(variables)) {
      if (isReadAtStart(value)) {
        lines.add(new Line(variable(value) + " = " + define(value).text() + ";", anchor));
      }
    }
    for (Operation op : code.ops()) {
      MemoryAccess access = code.accesses().get(op);
      if (access != null && access.writes()) {
        lines.add(new Line(element(access) + " = " + use(Accesses.value(op)).text() + ";", op));
        lastWrites.put(access.array(), positions.get(op));
      } else if (op.numResults() == 1
          && variables.contains(op.result())
          && !isReadAtStart(op.result())) {
        lines.add(new Line(variable(op.result()) + " = " + define(op.result()).text() + ";", op));
      }
    }
    code.writes()
        .forEach(
            (scalar, value) -> {
              String text = use(value).text();
              Operation op = value.definingOp();
              if (!text.equals(scalar(scalar))) {
                lines.add(
                    new Line(
                        scalar(scalar) + " = " + text + ";",
                        op != null && positions.containsKey(op) ? op : anchor));
                lastWrites.put(storageOf(scalar), positions.size());
              }
            });
    return lines;
  }

  private boolean isReadAtStart(Value value) {
    return code.reads().containsKey(value) || code.reloads().containsKey(value);
  }

  private CExpression use(Value value) {
    Operation op = value.definingOp();
    boolean isRead = isReadAtStart(value);
    int position = isRead ? -1 : positions.getOrDefault(op, -1);
    Storage storage = storageRead(value);
    boolean isStale = storage != null && lastWrites.getOrDefault(storage, -1) > position;
    boolean isShared =
        storage == null
            && position >= 0
            && requireNonNull(op).numResults() == 1
            && op.numOperands() > 0
            && code.closedForms().apply(value) == null
            && !used.add(value);
    if (isStale || isShared) {
      variables.add(value);
    }
    return variables.contains(value) ? CExpression.atom(variable(value)) : define(value);
  }

  private @Nullable Storage storageRead(Value value) {
    Scalar scalar = code.reads().get(value);
    MemoryAccess load = loadOf(value);
    return scalar != null ? storageOf(scalar) : load == null ? null : load.array();
  }

  private @Nullable MemoryAccess loadOf(Value value) {
    return code.reloads().getOrDefault(value, code.accesses().get(value.definingOp()));
  }

  private CExpression define(Value value) {
    CExpression literal = CExpression.literal(value);
    Scalar scalar = code.reads().get(value);
    MemoryAccess load = loadOf(value);
    if (literal != null) {
      return literal;
    } else if (scalar != null) {
      return CExpression.atom(scalar(scalar));
    } else if (load != null) {
      return CExpression.atom(element(load));
    }
    Polynomial form = code.closedForms().apply(value);
    if (form != null) {
      return CExpression.sum(number(form));
    }
    Operation op =
        positions.containsKey(value.definingOp())
            ? value.definingOp()
            : code.recomputed().apply(value);
    if (op != null && op.hasTrait(Trait.PHI) && op.numOperands() == 1) {
      return use(op.operand(0));
    }
    boolean isComputed =
        op != null
            && op.numResults() == 1
            && op.regions().isEmpty()
            && !op.hasTrait(Trait.PHI)
            && !Accesses.isLoad(op)
            && computed++ < 2 * MAX_OPERATIONS;
    return isComputed
        ? CExpression.of(requireNonNull(op), this::use, source)
        : CExpression.atom(names.valueOf(value, source));
  }

  /** Says only what the statement reads and writes. */
  private List<Line> summary() {
    ScopStmt statement = instance.statement();
    Set<String> reads = new LinkedHashSet<>(Lists.map(statement.scalars().reads(), this::scalar));
    Set<String> writes = new LinkedHashSet<>(Lists.map(statement.scalars().writes(), this::scalar));
    statement.accesses().forEach(each -> (each.writes() ? writes : reads).add(element(each)));
    String text =
        "{ /* code that reads %s, and may write %s */ }".formatted(listed(reads), listed(writes));
    return List.of(new Line(text, scop.anchorOf(statement)));
  }

  private static String listed(Set<String> places) {
    return places.isEmpty() ? "nothing" : String.join(", ", places);
  }

  private String variable(Value value) {
    return names.identifier(List.of("variable", value), source.of(value));
  }

  private Scalar storageOf(Scalar scalar) {
    return scop.model().scalars().storageOf(scalar);
  }

  private String scalar(Scalar scalar) {
    Scalar storage = storageOf(scalar);
    Polynomial index = instance.expanded().get(storage);
    return names.identifier(storage, source.of(scop.valueOf(storage)))
        + (index == null ? "" : "[" + numbers.apply(index) + "]");
  }

  private String element(MemoryAccess access) {
    StringBuilder text = new StringBuilder(names.array(access.array(), source));
    for (Subscript each : access.subscripts()) {
      text.append('[')
          .append(number(each.first()))
          .append(each.isSingle() ? "" : " ... " + number(each.last()))
          .append(']');
    }
    return text.toString();
  }

  private String number(Polynomial number) {
    return numbers.apply(instance.at(number));
  }
}
