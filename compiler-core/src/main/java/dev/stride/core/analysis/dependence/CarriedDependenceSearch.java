package dev.stride.core.analysis.dependence;

import dev.stride.core.analysis.alias.OverlapIndex;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds one dependence that a loop may carry. It tests only pairs that may alias and write. */
public final class CarriedDependenceSearch {
  /** A dependence whose source comes before its target in the text. */
  public record Found(LoopAccess source, LoopAccess target, Dependence dependence) {}

  private final DependenceAnalysis dependences;
  private final int level;
  private @Nullable Found found;

  private CarriedDependenceSearch(DependenceAnalysis dependences, int level) {
    this.dependences = dependences;
    this.level = level;
  }

  /**
   * Returns the first dependence found, or null if the loop carries none.
   *
   * @param accesses the accesses in the loop, in textual order
   * @param level the number of loops around the loop
   */
  public static @Nullable Found in(
      DependenceAnalysis dependences, List<LoopAccess> accesses, int level) {
    CarriedDependenceSearch search = new CarriedDependenceSearch(dependences, level);
    if (!search.amongPlain(accesses.stream().filter(LoopAccess::isPlain).toList())) {
      search.withNonPlain(accesses);
    }
    return search.found;
  }

  private boolean amongPlain(List<LoopAccess> accesses) {
    OverlapIndex<LoopAccess> writes = dependences.aliases.newIndex();
    OverlapIndex<LoopAccess> reads = dependences.aliases.newIndex();
    for (LoopAccess target : accesses) {
      List<OverlapIndex.UnderlyingObject> objects = dependences.aliases.objectsOf(target.root());
      (target.writes() ? writes : reads).add(objects, target);
      Predicate<LoopAccess> isCarried = source -> test(source, target);
      if ((target.writes() && reads.anyOverlapping(objects, isCarried))
          || writes.anyOverlapping(objects, isCarried)) {
        return true;
      }
    }
    return false;
  }

  /** An access that is not plain depends on every write, so the first such pair will do. */
  private void withNonPlain(List<LoopAccess> accesses) {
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
