package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.support.Lists;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Recognises, without integer sets, loops for which the {@link ScheduleOptimizer} finds no gain on
 * one thread. A loop that is one level deep and has one statement cannot be permuted, tiled, jammed
 * or distributed. That leaves {@link Fusion} and the split of the {@link InnerLoopPlanner}, and the
 * accesses show whether those have anything to work on.
 */
public final class TrivialLoops {
  /**
   * A read or a write in a loop.
   *
   * @param array a key that is equal for all accesses to one array
   * @param place the numbers that say which bytes of the array it touches
   */
  public record Access(Object array, List<Polynomial> place, boolean writes) {
    private boolean moves() {
      return Lists.any(place, QuasiAffine::varies);
    }
  }

  private final Set<Object> streamed = new HashSet<>();

  /** Returns true if a SCoP has no other loops. */
  public static boolean areAllOf(Scop scop) {
    TrivialLoops loops = new TrivialLoops();
    Set<ScopLoop> seen = new HashSet<>();
    for (ScopStmt statement : scop.statements()) {
      List<ScopLoop> around = statement.loops();
      if (!around.isEmpty()
          && !(around.size() == 1
              && seen.add(around.get(0))
              && loops.add(Lists.map(statement.accesses(), TrivialLoops::accessOf)))) {
        return false;
      }
    }
    return true;
  }

  private static Access accessOf(MemoryAccess access) {
    return new Access(access.array(), List.of(access.offset(), access.length()), access.writes());
  }

  /**
   * Adds the accesses of the next loop of a SCoP, which must be one level deep and have one
   * statement. Returns false if it might be split, or fused with an earlier one.
   */
  public boolean add(List<Access> loop) {
    List<Object> arrays = Lists.map(Lists.filter(loop, Access::moves), Access::array);
    boolean mayFuse = Lists.any(arrays, streamed::contains);
    streamed.addAll(arrays);
    return !mayFuse && !maySplit(loop);
  }

  /** A split isolates the iteration that writes to a fixed place which the others only read. */
  private static boolean maySplit(List<Access> loop) {
    Map<Object, Set<List<Polynomial>>> written = new HashMap<>();
    for (Access write : Lists.filter(loop, Access::writes)) {
      written.computeIfAbsent(write.array, key -> new HashSet<>()).add(write.place);
    }
    return Lists.any(
        loop,
        access -> {
          Set<List<Polynomial>> places = written.get(access.array);
          return places != null && !places.contains(access.place) && !access.moves();
        });
  }
}
