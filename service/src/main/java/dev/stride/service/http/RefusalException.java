package dev.stride.service.http;

import dev.stride.api.Problem;
import dev.stride.core.support.Spelling;
import java.util.Collection;
import java.util.List;

/** A request that is turned away before it reaches the compiler. The message is for the user. */
final class RefusalException extends RuntimeException {
  private final ProblemType type;

  RefusalException(ProblemType type, String message) {
    super(message, null, false, false);
    this.type = type;
  }

  static RefusalException badRequest(String message) {
    return new RefusalException(ProblemType.BAD_REQUEST, message);
  }

  /** For a name that is not among the known ones. */
  static RefusalException unknown(String what, String name, Collection<String> known) {
    return badRequest(Spelling.unknown(what, name, known));
  }

  Problem toProblem() {
    return new Problem(
        type.uri(), type.title, type.status, String.valueOf(getMessage()), List.of(), null, null);
  }
}
