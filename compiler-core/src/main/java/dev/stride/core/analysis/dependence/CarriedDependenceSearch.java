package dev.stride.core.analysis.dependence;

import dev.stride.core.analysis.alias.OverlapIndex;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Looks for one dependence that a loop may carry. It pairs only accesses that may share an object
 * and of which one writes, and stops at the first find.
 */
public final class CarriedDependenceSearch {
  /** The source is the one that comes first in the text. */
  public record Found(LoopAccess source, LoopAccess target, Dependence dependence) {}

  private final DependenceAnalysis dependences;
  private final int level;
  private @Nullable Found found;

  private CarriedDependenceSearch(DependenceAnalysis dependences, int level) {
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
      DependenceAnalysis dependences, List<LoopAccess> accesses, int level) {
    CarriedDependenceSearch search = new CarriedDependenceSearch(dependences, level);
    if (!search.amongPlain(accesses.stream().filter(LoopAccess::isPlain).toList())) {
      search.withOthers(accesses);
    }
    return search.found;
  }

  private boolean amongPlain(List<LoopAccess> accesses) {
    OverlapIndex<LoopAccess> writes = dependences.aliases.newIndex();
    OverlapIndex<LoopAccess> reads = dependences.aliases.newIndex();
    for (LoopAccess target : accesses) {
      List<OverlapIndex.Origin> origins = dependences.aliases.originsOf(target.address());
      (target.writes() ? writes : reads).add(origins, target);
      Predicate<LoopAccess> isCarried = source -> test(source, target);
      if ((target.writes() && reads.anyOverlapping(origins, isCarried))
          || writes.anyOverlapping(origins, isCarried)) {
        return true;
      }
    }
    return false;
  }

  /** What is no plain access is confused with everything, so any pair with a write will do. */
  private void withOthers(List<LoopAccess> accesses) {
    int other = accesses.stream().map(LoopAccess::isPlain).toList().indexOf(false);
    int write = accesses.stream().map(LoopAccess::writes).toList().indexOf(true);
    if (other >= 0 && write >= 0) {
      test(accesses.get(Math.min(other, write)), accesses.get(Math.max(other, write)));
    }
  }

  private boolean test(LoopAccess source, LoopAccess target) {
    Dependence dependence = dependences.between(source, target);
    if (dependence.mayBeCarriedAt(level)) {
      found = new Found(source, target, dependence);
    }
    return found != null;
  }
}
