package dev.stride.core.polyhedral.schedule;

import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.model.Origin;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.support.Lists;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A transformation that the new schedule applies to a loop, for counters and remarks.
 *
 * @param origin the loop, or an access in it
 * @param sizes the sizes of tiles or strips, or the factors of a jam, from the outermost
 */
public record AppliedTransform(Kind kind, Origin origin, List<Integer> sizes) {
  /** The name of each kind, in lower case, is its counter and the code of its remark. */
  public enum Kind {
    DISTRIBUTED,
    INTERCHANGED,
    EXPANDED,
    JAMMED,
    SKEWED,
    TILED,
    FUSED,
    SPLIT,
    HELD,
    PACKED,
    PARALLELIZED
  }

  static AppliedTransform of(Kind kind, ScopLoop loop) {
    return new AppliedTransform(kind, loop.origin(), List.of());
  }

  private static AppliedTransform of(TileKernel kernel) {
    MicroKernel.Shape shape = kernel.shape();
    return kernel.blocking() == null
        ? new AppliedTransform(
            Kind.JAMMED, kernel.contraction().row().origin(), List.of(shape.rows()))
        : new AppliedTransform(
            Kind.PACKED,
            kernel.contraction().reduction().origin(),
            List.of(shape.rows(), shape.columns()));
  }

  /** Returns the transformations that lead from the source order to the given one. */
  static List<AppliedTransform> in(List<ScheduleTree> order) {
    Set<AppliedTransform> transforms = new LinkedHashSet<>();
    Set<ScopLoop> seen = new HashSet<>();
    for (ScheduleTree top : order) {
      top.nodes()
          .flatMap(each -> each.ownLoops().stream())
          .filter(loop -> !seen.add(loop))
          .forEach(loop -> transforms.add(of(Kind.DISTRIBUTED, loop)));
      top.paths()
          .forEach(
              (stmt, path) -> {
                if (!path.equals(stmt.loops)) {
                  transforms.add(of(Kind.INTERCHANGED, path.get(path.size() - 1)));
                }
              });
      collect(top, List.of(), transforms);
    }
    return List.copyOf(transforms);
  }

  /** Collects the transformations at and below a node. {@code tiles} are directly above it. */
  private static void collect(
      ScheduleTree nest, List<ScheduleTree.Strip> tiles, Set<AppliedTransform> transforms) {
    if (nest instanceof ScheduleTree.Parallel parallel) {
      ScheduleTree loop = parallel.loop();
      transforms.add(of(Kind.PARALLELIZED, loop.firstLoop()));
      collect(loop, tiles, transforms);
      return;
    } else if (nest instanceof ScheduleTree.Strip strip && strip.kind() == ScheduleTree.Kind.TILE) {
      collect(
          strip.body().get(0),
          Stream.concat(tiles.stream(), Stream.of(strip)).toList(),
          transforms);
      return;
    } else if (!tiles.isEmpty()) {
      transforms.add(
          new AppliedTransform(
              Kind.TILED,
              (nest.ownLoops().isEmpty() ? tiles.get(0) : nest).firstLoop().origin(),
              Lists.map(tiles, ScheduleTree.Strip::size)));
      tiles.stream()
          .map(ScheduleTree.Strip::plane)
          .filter(Hyperplane::isSkewed)
          .forEach(plane -> transforms.add(of(Kind.SKEWED, plane.loops().get(0))));
    }
    if (nest instanceof ScheduleTree.RegisterTile tile) {
      tile.kernels().forEach(kernel -> transforms.add(of(kernel)));
    } else if (nest instanceof ScheduleTree.Strip strip
        && (strip.kind() == ScheduleTree.Kind.FUSION
            || strip.kind() == ScheduleTree.Kind.EXPANSION)) {
      transforms.add(
          new AppliedTransform(
              strip.kind() == ScheduleTree.Kind.FUSION ? Kind.FUSED : Kind.EXPANDED,
              strip.firstLoop().origin(),
              List.of(strip.size())));
    } else if (nest instanceof ScheduleTree.Jam jam) {
      transforms.add(
          new AppliedTransform(
              Kind.JAMMED,
              jam.outer().get(0).loop().origin(),
              Lists.map(jam.outer(), ScheduleTree.Unroll::factor)));
      if (jam.skew() > 0) {
        transforms.add(of(Kind.SKEWED, jam.inner()));
      }
    }
    nest.body().forEach(each -> collect(each, List.of(), transforms));
  }
}
