package dev.stride.core.polyhedral.ast;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.ScopStmt;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An order of statement instances as a tree of integer sets. A list of these is a sequence. */
public sealed interface Schedule {
  /**
   * A band with one dimension, which runs its body for each value in ascending order.
   *
   * @param isDense whether each rational point of the domains below lies near an integer one, so
   *     that its loop needs no exact projection. That can take very long for tiles.
   */
  record Band(List<Schedule> body, boolean isDense, Ast.@Nullable Threads threads)
      implements Schedule {
    public Band(List<Schedule> body) {
      this(body, false, null);
    }

    public Band onThreads(Ast.Threads shared) {
      return new Band(body, isDense, shared);
    }
  }

  /**
   * Runs some instances for each point of a set over the dimensions of the enclosing bands.
   *
   * @param iterations the points that stand for an iteration of the original code. Generated loops
   *     may pass through those even where they have nothing to run.
   */
  record Leaf(PresburgerSet domain, PresburgerSet iterations, List<? extends Ast.Run> runs)
      implements Schedule {}

  /** Two orders of the same instances, as for full and partial tiles. The condition picks one. */
  record Isolate(BasicSet condition, List<Schedule> special, List<Schedule> general)
      implements Schedule {}

  /** Returns leaves that together hold each instance once. */
  default Stream<Leaf> leaves() {
    if (this instanceof Leaf leaf) {
      return Stream.of(leaf);
    }
    return (this instanceof Band band ? band.body : ((Isolate) this).general)
        .stream().flatMap(Schedule::leaves);
  }

  /** Returns the original order of statements that are in source order. */
  static List<Schedule> original(List<ScopStmt> statements) {
    return original(statements, 0);
  }

  private static List<Schedule> original(List<ScopStmt> statements, int depth) {
    List<Schedule> order = new ArrayList<>();
    for (int index = 0; index < statements.size(); ) {
      ScopStmt first = statements.get(index);
      if (first.depth() == depth) {
        List<Polynomial> counters =
            IntStream.range(0, depth).mapToObj(QuasiAffine::counter).toList();
        order.add(
            new Leaf(
                first.domain(),
                first.iterations(),
                List.of(new Ast.User(first, counters, Map.of()))));
        index++;
      } else {
        List<ScopStmt> body =
            statements.subList(index, statements.size()).stream()
                .takeWhile(each -> each.loops().contains(first.loops().get(depth)))
                .toList();
        order.add(new Band(original(body, depth + 1)));
        index += body.size();
      }
    }
    return order;
  }
}
