package dev.stride.core.transform.polyhedral;

import static java.util.Objects.requireNonNull;

import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.extract.SourceScop;
import dev.stride.core.polyhedral.model.Assumption;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopDependence;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.polyhedral.model.Subscript;
import dev.stride.core.support.Lists;
import dev.stride.core.transform.polyhedral.SampleRun.Instance;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A corner of a SCoP's iteration space, projected onto each two loops of which one is inside the
 * other. Its order, tiles and dependences come from running the old and the new loops.
 */
final class IterationSpace {
  private static final long ALLOWANCE = 3_000_000;
  private static final int MAX_PLANES = 24;

  /** A dependence between two instances, with no write of its element in between. */
  private record Arrow(ScopDependence.Kind kind, Instance source, Instance target) {}

  /** Two loops, and their depths. */
  private record Plane(ScopLoop outer, int outerDepth, ScopLoop inner, int innerDepth) {
    boolean holds(Instance instance) {
      return instance.statement().loops().contains(inner);
    }

    List<Long> pointOf(Instance instance) {
      return List.of(instance.counters().get(outerDepth), instance.counters().get(innerDepth));
    }
  }

  private final SourceScop<?> scop;
  private final ScopNames names;
  private final SourceNames source;
  private final Places places;
  private final WorkLimit steps;
  private final int size;
  private final SampleRun sample;

  IterationSpace(SourceScop<?> scop, ScopNames names, SourceNames source, Places places) {
    this.scop = scop;
    this.names = names;
    this.source = source;
    this.places = places;
    this.steps = new WorkLimit(scop.model().space().steps().budget(), ALLOWANCE);
    this.size = scop.model().space().depth() <= 3 ? 10 : 5;
    this.sample = new SampleRun(size, steps);
  }

  /** Returns the planes, or why there are none. {@code after} is null if the order stays. */
  Map<String, Object> data(List<Ast> before, @Nullable List<Ast> after) {
    try {
      return sampled(before, after);
    } catch (WorkLimit.Exhausted exhausted) {
      return Map.of("missing", "These loops have too many iterations to draw.");
    }
  }

  private Map<String, Object> sampled(List<Ast> before, @Nullable List<Ast> after) {
    Scop model = scop.model();
    if (!model.check().assumptions(model.space()).stream()
        .filter(each -> each.kind() != Assumption.Kind.NO_ALIASING)
        .filter(each -> each.kind() != Assumption.Kind.INVARIANT_LOAD)
        .allMatch(each -> sample.holds(each.condition(), List.of()))) {
      return Map.of("missing", "The model does not hold when each parameter is " + size + ".");
    }
    List<Instance> old = sample.run(before, size);
    List<Instance> moved = after == null ? null : sample.run(after, 3 * size);
    if (moved != null && !keysOf(moved).containsAll(keysOf(old))) {
      return Map.of("missing", "The new loops reach the first iterations too late to draw them.");
    }
    List<Arrow> arrows = dependencesOf(old);
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("size", size);
    data.put("parameters", parameters());
    data.put(
        "assumed",
        model.statements().stream()
            .flatMap(each -> each.accesses().stream())
            .anyMatch(MemoryAccess::isConditional));
    data.put("planes", Lists.map(planesOf(old), plane -> project(plane, old, moved, arrows)));
    return data;
  }

  private List<String> parameters() {
    return scop.model().space().parameters().stream()
        .flatMap(each -> QuasiAffine.parameters(each.toPolynomial()))
        .distinct()
        .map(
            each ->
                names.number(each.toPolynomial(), ScopNames.Style.C, depth -> "")
                    + " = "
                    + sample.valueOf(each))
        .toList();
  }

  private static Set<List<Object>> keysOf(List<Instance> instances) {
    return instances.stream().map(Instance::key).collect(Collectors.toSet());
  }

  private static List<Plane> planesOf(List<Instance> instances) {
    Set<Plane> planes = new LinkedHashSet<>();
    for (Instance instance : instances) {
      List<ScopLoop> loops = instance.statement().loops();
      for (int inner = 1; inner < loops.size(); inner++) {
        for (int outer = 0; outer < inner; outer++) {
          planes.add(new Plane(loops.get(outer), outer, loops.get(inner), inner));
        }
      }
    }
    return planes.stream().limit(MAX_PLANES).toList();
  }

  private List<Arrow> dependencesOf(List<Instance> order) {
    List<Arrow> arrows = new ArrayList<>();
    Map<List<Object>, Instance> writers = new HashMap<>();
    Map<List<Object>, List<Instance>> readers = new HashMap<>();
    for (Instance instance : order) {
      for (MemoryAccess access : instance.statement().accesses()) {
        for (List<Object> element : elementsOf(access, instance)) {
          Instance writer = writers.get(element);
          List<Instance> since = readers.computeIfAbsent(element, key -> new ArrayList<>());
          if (writer != null) {
            ScopDependence.Kind kind =
                access.writes() ? ScopDependence.Kind.WAW : ScopDependence.Kind.RAW;
            arrows.add(new Arrow(kind, writer, instance));
          }
          if (access.writes()) {
            since.forEach(each -> arrows.add(new Arrow(ScopDependence.Kind.WAR, each, instance)));
            since.clear();
            writers.put(element, instance);
          } else {
            since.add(instance);
          }
        }
      }
    }
    return arrows;
  }

  private List<List<Object>> elementsOf(MemoryAccess access, Instance instance) {
    List<List<Object>> elements = List.of(List.of(access.array().id()));
    for (Subscript subscript : access.subscripts()) {
      long first = sample.valueOf(subscript.first(), instance.counters());
      long count = sample.valueOf(subscript.count(), instance.counters());
      List<List<Object>> longer = new ArrayList<>();
      for (List<Object> prefix : elements) {
        for (long index = 0; index < count; index++) {
          steps.spend(16);
          steps.budget().borrow(128);
          longer.add(List.of(prefix, first + index));
        }
      }
      elements = longer;
    }
    return elements;
  }

  /** The points are in the old order. A point counts from when its first instance runs. */
  private Map<String, Object> project(
      Plane plane, List<Instance> old, @Nullable List<Instance> moved, List<Arrow> arrows) {
    steps.spend((old.size() + arrows.size()) / 8);
    Map<List<Long>, Integer> indices = new LinkedHashMap<>();
    old.stream()
        .filter(plane::holds)
        .forEach(each -> indices.putIfAbsent(plane.pointOf(each), indices.size()));
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("outer", axis(plane.outer));
    data.put("inner", axis(plane.inner));
    data.put("points", List.copyOf(indices.keySet()));
    Set<List<Object>> projected = new LinkedHashSet<>();
    for (Arrow arrow : arrows) {
      if (plane.holds(arrow.source) && plane.holds(arrow.target)) {
        Integer from = requireNonNull(indices.get(plane.pointOf(arrow.source)));
        Integer to = requireNonNull(indices.get(plane.pointOf(arrow.target)));
        if (!from.equals(to)) {
          projected.add(List.of(arrow.kind.name(), from, to));
        }
      }
    }
    data.put("dependences", List.copyOf(projected));
    if (moved != null) {
      addNewOrder(plane, indices, moved, data);
    }
    return data;
  }

  /** Only the deepest statements count, since one that sets a start value has its own order. */
  private static void addNewOrder(
      Plane plane,
      Map<List<Long>, Integer> indices,
      List<Instance> moved,
      Map<String, Object> data) {
    List<Instance> inside =
        moved.stream()
            .filter(each -> plane.holds(each) && indices.containsKey(plane.pointOf(each)))
            .toList();
    int depth = inside.stream().mapToInt(each -> each.statement().depth()).max().orElse(0);
    Map<Integer, Integer> tileOf = new LinkedHashMap<>();
    Map<List<Long>, Integer> tiles = new HashMap<>();
    for (Instance each : inside) {
      Integer point = indices.get(plane.pointOf(each));
      if (each.statement().depth() == depth && !tileOf.containsKey(point)) {
        tiles.putIfAbsent(each.tile(), tiles.size());
        tileOf.put(point, tiles.get(each.tile()));
      }
    }
    data.put("order", List.copyOf(tileOf.keySet()));
    data.put("tiles", List.copyOf(tileOf.values()));
  }

  private Map<String, Object> axis(ScopLoop loop) {
    StmtCode.Induction induction = StmtCode.inductionOf(scop, loop);
    String name = induction == null ? "loop" : source.of(induction.variable());
    return places.around(scop.anchorOf(loop.origin()), new LinkedHashMap<>(Map.of("name", name)));
  }
}
