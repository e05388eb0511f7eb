package dev.stride.core.analysis.dependence;

import dev.stride.core.analysis.alias.OverlapIndex;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Looks for one dependence that a loop may carry. It pairs only accesses that may share an object
 * and of which one writes, and stops at the first find.
 */
public final class CarriedSearch {
  /** The source is the one that comes first in the text. */
  public record Found(MemoryAccess source, MemoryAccess target, Dependence dependence) {}

  private final Dependences dependences;
  private final int level;
  private @Nullable Found found;

  private CarriedSearch(Dependences dependences, int level) {
    this.dependences = dependences;
    this.level = level;
  }

  /**
   * Null if the loop carries none.
   *
   * @param accesses those in the loop, in the order of the text
   * @param level how many loops lie around it
   */
  public static @Nullable Found in(
      Dependences dependences, List<MemoryAccess> accesses, int level) {
    CarriedSearch search = new CarriedSearch(dependences, level);
    if (!search.amongPlain(accesses.stream().filter(MemoryAccess::isPlain).toList())) {
      search.withOthers(accesses);
    }
    return search.found;
  }

  private boolean amongPlain(List<MemoryAccess> accesses) {
    OverlapIndex<MemoryAccess> writes = dependences.newIndex();
    OverlapIndex<MemoryAccess> reads = dependences.newIndex();
    for (MemoryAccess target : accesses) {
      List<OverlapIndex.Origin> origins = dependences.originsOf(target);
      (target.writes() ? writes : reads).add(origins, target);
      Predicate<MemoryAccess> isCarried = source -> test(source, target);
      if ((target.writes() && reads.anyOverlapping(origins, isCarried))
          || writes.anyOverlapping(origins, isCarried)) {
        return true;
      }
    }
    return false;
  }

  /** What is no plain access is confused with everything, so any pair with a write will do. */
  private void withOthers(List<MemoryAccess> accesses) {
    int other = indexOf(accesses, access -> !access.isPlain());
    int write = indexOf(accesses, MemoryAccess::writes);
    if (other >= 0 && write >= 0) {
      test(accesses.get(Math.min(other, write)), accesses.get(Math.max(other, write)));
    }
  }

  private static int indexOf(List<MemoryAccess> accesses, Predicate<MemoryAccess> wanted) {
    for (int index = 0; index < accesses.size(); index++) {
      if (wanted.test(accesses.get(index))) {
        return index;
      }
    }
    return -1;
  }

  private boolean test(MemoryAccess source, MemoryAccess target) {
    Dependence dependence = dependences.between(source, target);
    if (dependence.mayBeCarriedAt(level)) {
      found = new Found(source, target, dependence);
    }
    return found != null;
  }
}
