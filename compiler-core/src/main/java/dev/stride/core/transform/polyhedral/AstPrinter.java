package dev.stride.core.transform.polyhedral;

import dev.stride.core.ir.Notation;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.extract.SourceScop;
import dev.stride.core.polyhedral.model.Constraint;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Prints the run-time check and the AST of a SCoP as C. A pointer stands for its address. */
final class AstPrinter {

  private final ScopNames names;
  private final StringBuilder text;

  AstPrinter(SourceScop<?> scop, Notation notation, StringBuilder text) {
    this.names = new ScopNames(scop, notation);
    this.text = text;
  }

  /** Appends the text, and returns the same content as structured data. */
  Map<String, Object> write(Constraint check, List<Ast> loops) {
    text.append("if (").append(condition(check)).append(')');
    List<Map<String, Object>> body = body(loops, 0, true);
    text.append("else\n  { /* original code */ }\n");
    return new TreeMap<>(Map.of("check", condition(check), "body", body));
  }

  private static String counter(int depth) {
    return "c" + depth;
  }

  private String condition(Constraint condition) {
    return names.constraint(condition, ScopNames.Style.C, AstPrinter::counter);
  }

  private String number(Polynomial number) {
    return names.number(number, ScopNames.Style.C, AstPrinter::counter);
  }

  /** An else needs braces before it, or it could be read as that of an inner if. */
  private List<Map<String, Object>> body(List<Ast> nodes, int indent, boolean hasElse) {
    boolean hasBraces = nodes.size() != 1 || hasElse;
    text.append(hasBraces ? " {\n" : "\n");
    List<Map<String, Object>> data = nodes.stream().map(node -> node(node, indent + 2)).toList();
    text.append(hasBraces ? " ".repeat(indent) + "}\n" : "");
    return data;
  }

  private Map<String, Object> node(Ast node, int indent) {
    if (node instanceof Ast.For loop && loop.isParallel()) {
      text.append(" ".repeat(indent)).append("// independent iterations\n");
    }
    if (node instanceof Ast.For loop && loop.threads() != null) {
      text.append(" ".repeat(indent))
          .append("#pragma omp parallel for if (")
          .append(condition(loop.threads().isWorthwhile()))
          .append(")\n");
    }
    text.append(" ".repeat(indent));
    if (node instanceof Ast.For loop) {
      return loop(loop, indent);
    } else if (node instanceof Ast.If guard) {
      return branch(guard, indent);
    } else if (node instanceof MicroKernel kernel) {
      return kernel(kernel, indent);
    }
    Ast.User run = (Ast.User) node;
    List<String> counters = run.counters().stream().map(this::number).toList();
    text.append(names.statement(run.statement()))
        .append('(')
        .append(String.join(", ", counters))
        .append(");\n");
    return new TreeMap<>(
        Map.of("statement", names.statement(run.statement()), "counters", counters));
  }

  private Map<String, Object> loop(Ast.For loop, int indent) {
    String counter = counter(loop.depth());
    String first = number(loop.first());
    String last = number(loop.last());
    text.append("for (long %1$s = %2$s; %1$s <= %3$s; %1$s += 1)".formatted(counter, first, last));
    Map<String, Object> data = new TreeMap<>(Map.of("for", counter, "first", first, "last", last));
    if (!loop.segments().isEmpty()) {
      List<String> segments = loop.segments().stream().map(this::segment).toList();
      text.append(" /* only ").append(String.join("; ", segments)).append(" */");
      data.put("segments", segments);
    }
    if (loop.annotation() != null) {
      data.put("parallel", loop.isParallel());
    }
    if (loop.threads() != null) {
      data.put("threads", true);
    }
    data.put("body", body(loop.body(), indent, false));
    return data;
  }

  /** Prints a kernel as the plain loops that have its instances. */
  private Map<String, Object> kernel(MicroKernel kernel, int indent) {
    String size = kernel.shape().rows() + " x " + kernel.shape().columns();
    text.append("/* in registers, ").append(size).append(" */ ");
    Map<String, Object> data = loop(loopsOf(kernel), indent);
    data.put("registerTile", size);
    return data;
  }

  static Ast.For loopsOf(MicroKernel kernel) {
    Ast nest = kernel.instance();
    List<MicroKernel.Range> ranges = List.of(kernel.rows(), kernel.columnsOfRow(), kernel.steps());
    for (int level = ranges.size() - 1; level >= 0; level--) {
      nest =
          Ast.For.over(
              kernel.depth() + level,
              ranges.get(level).first(),
              ranges.get(level).last(),
              List.of(nest));
    }
    return (Ast.For) nest;
  }

  private String segment(Ast.Segment segment) {
    String range = number(segment.first()) + " to " + number(segment.last());
    return segment.condition().equals(Constraint.of(true))
        ? range
        : range + " if " + condition(segment.condition());
  }

  private Map<String, Object> branch(Ast.If guard, int indent) {
    text.append("if (").append(condition(guard.condition())).append(')');
    boolean hasElse = !guard.otherwise().isEmpty();
    Map<String, Object> data =
        new TreeMap<>(
            Map.of(
                "if", condition(guard.condition()), "body", body(guard.body(), indent, hasElse)));
    if (hasElse) {
      text.append(" ".repeat(indent)).append("else");
      data.put("else", body(guard.otherwise(), indent, false));
    }
    return data;
  }
}
