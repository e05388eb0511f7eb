package dev.stride.core.polyhedral.model;

import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.ast.Schedule;
import dev.stride.core.polyhedral.extract.llvm.DetectedScop;
import dev.stride.core.polyhedral.extract.llvm.ScalarFlow;
import dev.stride.core.polyhedral.extract.llvm.ScopRegion;
import java.util.List;

/**
 * The model of a static control part. It is right whenever its check passes.
 *
 * @param schedule the original order
 * @param loops those of the original order
 */
public record Scop(
    DetectedScop outline,
    Space space,
    List<ScopArrayInfo> arrays,
    ScalarFlow scalars,
    List<ScopStmt> statements,
    List<Schedule> schedule,
    List<Ast> loops,
    RunTimeCheck check) {
  public ScopRegion span() {
    return outline.span();
  }

  /** What is known of the parameters once the check has passed. */
  public PolynomialBounds magnitudes() {
    return new PolynomialBounds(span().flow().layout(), check.limits());
  }
}
