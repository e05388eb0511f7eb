package dev.stride.core.analysis.polyhedral;

import dev.stride.core.analysis.scop.Outline;
import dev.stride.core.analysis.scop.Span;
import java.util.List;

/**
 * The model of a static control part. It is right whenever its check passes.
 *
 * @param schedule the original order
 * @param loops those of the original order
 */
public record Scop(
    Outline outline,
    Space space,
    List<ArrayModel> arrays,
    ScalarFlow scalars,
    List<Statement> statements,
    List<Schedule> schedule,
    List<Ast> loops,
    RunTimeCheck check) {
  public Span span() {
    return outline.span();
  }

  /** What is known of the parameters once the check has passed. */
  public Magnitudes magnitudes() {
    return new Magnitudes(span().flow().layout(), check.limits());
  }
}
