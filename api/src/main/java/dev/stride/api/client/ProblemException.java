package dev.stride.api.client;

import dev.stride.api.Problem;

/** The service answered, but with a failure. */
public final class ProblemException extends Exception {
  private final Problem problem;

  public ProblemException(Problem problem) {
    super(problem.detail());
    this.problem = problem;
  }

  /** If a proxy has answered, this has its status and the type {@code about:blank}. */
  public Problem problem() {
    return problem;
  }
}
