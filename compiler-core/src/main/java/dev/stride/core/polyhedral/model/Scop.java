package dev.stride.core.polyhedral.model;

import java.util.List;

/**
 * The model of a static control part, like {@code polly::Scop}. It holds no IR: the extractor maps
 * its ids back. It describes the code exactly whenever its check passes.
 *
 * @param statements in source order, which with their loops gives the original schedule
 * @param canGrowFrame whether generated code may allocate on the stack for expanded scalars
 */
public record Scop(
    Space space,
    List<ScopArrayInfo> arrays,
    List<ScopStmt> statements,
    CoalescedScalars scalars,
    RunTimeCheck check,
    boolean canGrowFrame) {

  public Constraint condition() {
    return check.condition(space);
  }

  public Scop with(List<ScopStmt> others, CoalescedScalars coalesced) {
    return new Scop(space, arrays, others, coalesced, check, canGrowFrame);
  }

  /** Returns new bounds with what is known of the parameters once the check has passed. */
  public PolynomialBounds bounds() {
    return new PolynomialBounds(check.limits());
  }
}
