package dev.stride.core.transform.polyhedral;

import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.extract.SourceScop;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.ScopLoop;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Prints an AST as loops like C's, with the user's names. A loop takes the name of a variable of
 * the source only where it has that variable's values; any other is called after its depth.
 */
final class NestPrinter {
  private final SourceScop<?> scop;
  private final ScopNames names;
  private final SourceNames source;
  private final Places places;
  private final List<LoopVariable> variables = new ArrayList<>();

  NestPrinter(SourceScop<?> scop, ScopNames names, SourceNames source, Places places) {
    this.scop = scop;
    this.names = names;
    this.source = source;
    this.places = places;
  }

  /** Returns the lines, each with its indented {@code text} and its place. */
  List<Map<String, Object>> lines(List<Ast> nodes) {
    return lines(nodes, "");
  }

  private List<Map<String, Object>> lines(List<Ast> nodes, String indent) {
    List<Map<String, Object>> lines = new ArrayList<>();
    for (Ast node : nodes) {
      if (node instanceof Ast.For loop) {
        lines.addAll(loop(loop, indent));
      } else if (node instanceof Ast.If guard) {
        lines.addAll(branch(guard, indent));
      } else if (node instanceof MicroKernel kernel) {
        String comment =
            "// In registers, all %s x %s elements take each innermost step together."
                .formatted(kernel.shape().rows(), kernel.shape().columns());
        lines.add(line(indent + comment));
        lines.addAll(loop(AstPrinter.loopsOf(kernel), indent));
      } else {
        new StmtPrinter(scop, (Ast.User) node, names, source, this::number)
            .lines()
            .forEach(each -> lines.add(places.at(each.op(), line(indent + each.text()))));
      }
    }
    return lines;
  }

  private Map<String, Object> line(String text) {
    scop.model().space().steps().budget().borrow(256 + 4L * text.length());
    return new LinkedHashMap<>(Map.of("text", text));
  }

  private List<Map<String, Object>> branch(Ast.If guard, String indent) {
    List<Map<String, Object>> body = lines(guard.body(), indent + "  ");
    List<Map<String, Object>> otherwise = lines(guard.otherwise(), indent + "  ");
    List<Map<String, Object>> lines = new ArrayList<>();
    if (!body.isEmpty() || !otherwise.isEmpty()) {
      lines.add(line(indent + "if (" + condition(guard.condition()) + ") {"));
      lines.addAll(body);
      if (!otherwise.isEmpty()) {
        lines.add(line(indent + "} else {"));
        lines.addAll(otherwise);
      }
      lines.add(line(indent + "}"));
    }
    return lines;
  }

  private List<Map<String, Object>> loop(Ast.For loop, String indent) {
    Named named = variableOf(loop);
    Map<String, Object> head =
        line(indent + head(loop, named.variable) + remarksOn(loop, named.variable));
    variables.add(named.variable);
    List<Map<String, Object>> body = lines(loop.body(), indent + "  ");
    variables.remove(variables.size() - 1);
    if (body.isEmpty()) {
      return body;
    }
    List<Map<String, Object>> lines = new ArrayList<>();
    lines.add(named.loop == null ? head : places.around(scop.anchorOf(named.loop.origin()), head));
    lines.addAll(body);
    lines.add(line(indent + "}"));
    return lines;
  }

  private String head(Ast.For loop, LoopVariable variable) {
    String name = variable.name();
    boolean rises = variable.step().signum() > 0;
    Polynomial last = variable.limit(loop.last());
    String test =
        !rises
            ? " >= " + number(last)
            : last.isConstant() || LoopVariable.rewrite(last, variables).constant().signum() < 0
                ? " < " + number(last.plus(1))
                : " <= " + number(last);
    BigInteger stride = variable.step().abs();
    String step =
        stride.equals(BigInteger.ONE) ? (rises ? "++" : "--") : (rises ? " += " : " -= ") + stride;
    return "for (%1$s = %2$s; %1$s%3$s; %1$s%4$s) {"
        .formatted(name, number(variable.at(loop.first())), test, step);
  }

  private String remarksOn(Ast.For loop, LoopVariable variable) {
    List<String> remarks = new ArrayList<>();
    if (loop.threads() != null) {
      Constraint enough = loop.threads().isWorthwhile();
      remarks.add("on threads" + provided(enough));
    } else if (isIndependent(loop)) {
      remarks.add("independent iterations");
    }
    if (!loop.segments().isEmpty()) {
      remarks.add(
          loop.segments().stream()
              .map(
                  each ->
                      number(variable.at(each.first()))
                          + " to "
                          + number(variable.at(each.last()))
                          + provided(each.condition()))
              .collect(Collectors.joining(", and ", "only ", "")));
    }
    return remarks.isEmpty() ? "" : " // " + String.join("; ", remarks);
  }

  /** The optimiser's claim leaves out what stays in a register, which the listing does show. */
  private boolean isIndependent(Ast.For loop) {
    Ast.Annotation annotation = loop.annotation();
    return annotation != null
        && annotation.isParallel()
        && annotation.promoted().isEmpty()
        && loop.nodes()
            .filter(Ast.User.class::isInstance)
            .map(Ast.User.class::cast)
            .allMatch(
                run ->
                    run.statement().scalars().writes().stream()
                        .map(scop.model().scalars()::storageOf)
                        .allMatch(run.expanded()::containsKey));
  }

  private String provided(Constraint condition) {
    return condition.equals(Constraint.of(true)) ? "" : " if " + condition(condition);
  }

  /** A variable, and the loop of the source that it comes from, if any. */
  private record Named(LoopVariable variable, @Nullable ScopLoop loop) {}

  private Named variableOf(Ast.For loop) {
    return loop.nodes()
        .filter(Ast.Run.class::isInstance)
        .map(run -> run instanceof MicroKernel kernel ? kernel.instance() : (Ast.User) run)
        .flatMap(
            instance ->
                instance.statement().loops().stream()
                    .map(each -> variableOf(each, instance, loop.depth())))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(new Named(LoopVariable.ofCounter(loop.depth()), null));
  }

  private @Nullable Named variableOf(ScopLoop loop, Ast.User instance, int depth) {
    scop.model().space().steps().budget().tick();
    StmtCode.Induction induction = StmtCode.inductionOf(scop, loop);
    if (induction == null) {
      return null;
    }
    LoopVariable variable =
        LoopVariable.of(nameOf(induction.variable()), instance.at(induction.value()), depth);
    return variable == null ? null : new Named(variable, loop);
  }

  /** Loops side by side may share a name, but one inside another may not. */
  private String nameOf(Value variable) {
    String wanted = source.of(variable);
    for (int copy = 0; ; copy++) {
      String name = names.counter(wanted, copy);
      if (variables.stream().noneMatch(outer -> outer.name().equals(name))) {
        return name;
      }
    }
  }

  private String number(Polynomial number) {
    return names.number(LoopVariable.rewrite(number, variables), ScopNames.Style.C, this::nameAt);
  }

  private String condition(Constraint condition) {
    return names.constraint(
        condition.map(side -> LoopVariable.rewrite(side, variables)),
        ScopNames.Style.C,
        this::nameAt);
  }

  private String nameAt(int depth) {
    return variables.get(depth).name();
  }
}
