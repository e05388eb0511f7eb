package dev.stride.core.transform.print;

import dev.stride.core.analysis.algebra.SCEVInfixPrinter;
import dev.stride.core.analysis.dependence.Dependence;
import dev.stride.core.analysis.dependence.LoopAccess;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.ir.Notation;
import dev.stride.core.pass.PassContext;
import dev.stride.core.support.SourceLocation;
import java.util.Optional;

/** Puts dependences into words, for {@link PrintDependences} and the passes that they stop. */
public final class DependenceRemarks {
  private final ScalarEvolution scev;
  private final PassContext context;
  private final Notation notation;

  public DependenceRemarks(ScalarEvolution scev, PassContext context) {
    this.scev = scev;
    this.context = context;
    this.notation = context.notation();
  }

  /** Remarks that a loop may carry a dependence. */
  public void decline(
      NestedLoop loop, LoopAccess source, LoopAccess target, Dependence dependence) {
    Notation.Deferred both = new Notation.Deferred(() -> describe(source, target));
    if (dependence instanceof Dependence.Confused confused) {
      context.declined(
          loop.remarkAnchor(),
          confused.reason().code(),
          "the loop may carry a dependence between %s: " + confused.reason().explanation(),
          both);
    } else {
      context.declined(
          loop.remarkAnchor(),
          "carried-dependence",
          "the loop carries the dependence %s between %s%s",
          PrintDependences.format(dependence, source.kindWith(target)),
          both,
          new Notation.Deferred(
              () -> unproved(dependence).map(why -> "; it is assumed, as " + why).orElse("")));
    }
  }

  /** Returns what could not be shown, if a dependence is only assumed. */
  Optional<String> unproved(Dependence dependence) {
    if (dependence instanceof Dependence.Vector vector) {
      return Optional.ofNullable(vector.assumption())
          .map(each -> each.explain(notation, printer()));
    }
    return Optional.of(((Dependence.Confused) dependence).reason().explanation());
  }

  String describe(LoopAccess source, LoopAccess target) {
    return describe(source) + " and " + (source.equals(target) ? "itself" : describe(target));
  }

  private String describe(LoopAccess access) {
    String base = access.hasAddress() ? " on " + ArrayReport.baseOf(access, printer()) : "";
    SourceLocation source = notation.sourceOf(access.op());
    String line = source == null ? "" : " in line " + source.line();
    return "the '" + notation.describe(access.op()) + "'" + base + line;
  }

  private SCEVInfixPrinter printer() {
    return new SCEVInfixPrinter(scev.factory(), notation, true);
  }
}
