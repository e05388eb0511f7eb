package dev.stride.core.polyhedral.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.ast.AstBuilder;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.ast.Schedule;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.PolynomialBounds;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Space;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs an AST for one value of n, and records which write each access of each instance follows. */
final class Trace {
  /** One access to an element, under the loops of the AST with the values of their counters. */
  record Event(
      List<Object> element,
      boolean writes,
      List<Ast.For> loops,
      List<Long> counters,
      MemoryAccess access) {}

  final List<Event> events = new ArrayList<>();

  /** For each instance, the last writer of each element that it reads or writes. */
  final Map<List<Object>, List<Object>> lastWriters = new HashMap<>();

  private final Map<List<Object>, List<Object>> memory = new HashMap<>();
  private final List<Ast.For> loops = new ArrayList<>();
  private final List<Long> counters = new ArrayList<>();
  private final long n;

  Trace(List<Ast> nodes, long n) {
    this.n = n;
    nodes.forEach(this::run);
  }

  static Trace of(List<Schedule> schedule, Space space, long n) {
    return new Trace(new AstBuilder(space, new PolynomialBounds(Map.of())).build(schedule), n);
  }

  static Trace original(Scop scop, long n) {
    return of(Schedule.original(scop.statements()), scop.space(), n);
  }

  private void run(Ast node) {
    if (node instanceof Ast.For loop) {
      loops.add(loop);
      for (long counter = value(loop.first()); counter <= value(loop.last()); counter++) {
        counters.add(counter);
        loop.body().forEach(this::run);
        counters.remove(loop.depth());
      }
      loops.remove(loop.depth());
    } else if (node instanceof Ast.If branch) {
      (holds(branch.condition()) ? branch.body() : branch.otherwise()).forEach(this::run);
    } else if (node instanceof MicroKernel kernel) {
      run(kernel);
    } else {
      execute((Ast.User) node);
    }
  }

  /**
   * Takes all elements through each step before the next, and against their order, as vectors may.
   */
  private void run(MicroKernel kernel) {
    for (long step = value(kernel.steps().first()); step <= value(kernel.steps().last()); step++) {
      for (long row = value(kernel.rows().last()); row >= value(kernel.rows().first()); row--) {
        counters.add(row);
        for (long column = value(kernel.columnsOfRow().last());
            column >= value(kernel.columnsOfRow().first());
            column--) {
          counters.addAll(List.of(column, step));
          execute(kernel.instance());
          counters.subList(kernel.depth() + 1, counters.size()).clear();
        }
        counters.remove(kernel.depth());
      }
    }
  }

  private void execute(Ast.User run) {
    ScopStmt statement = run.statement();
    List<Object> instance = List.of(statement.number(), Lists.map(run.counters(), this::value));
    List<Object> seen = new ArrayList<>();
    assertThat(lastWriters.put(instance, seen)).as("%s runs once", instance).isNull();
    statement.scalars().reads().forEach(each -> seen.add(memory.get(elementOf(each, run))));
    for (MemoryAccess access : statement.accesses()) {
      List<Object> element = List.of(access.array().id(), value(run.at(access.offset())));
      events.add(
          new Event(element, access.writes(), List.copyOf(loops), List.copyOf(counters), access));
      seen.add(access.writes() ? memory.put(element, instance) : memory.get(element));
    }
    statement.scalars().writes().forEach(each -> memory.put(elementOf(each, run), instance));
  }

  private List<Object> elementOf(Scalar scalar, Ast.User run) {
    return List.of(scalar, value(run.expanded().getOrDefault(scalar, Polynomial.of(0))));
  }

  private boolean holds(Constraint constraint) {
    return constraint.map(each -> Polynomial.of(value(each))).equals(Constraint.of(true));
  }

  private long value(Polynomial polynomial) {
    return polynomial
        .substitute(variable -> Polynomial.of(valueOf(variable)))
        .constant()
        .longValueExact();
  }

  private long valueOf(Object variable) {
    if (variable instanceof Symbol.Counter counter) {
      return counters.get(counter.depth());
    } else if (variable instanceof Polynomial.Floor floor) {
      return Math.floorDiv(value(floor.dividend()), floor.divisor().longValueExact());
    } else if (variable instanceof Symbol.MinMax extreme) {
      return extreme.operands().stream()
          .map(this::value)
          .reduce(extreme.isMax() ? Math::max : Math::min)
          .orElseThrow();
    }
    assertThat(variable).isEqualTo(Models.N);
    return n;
  }
}
