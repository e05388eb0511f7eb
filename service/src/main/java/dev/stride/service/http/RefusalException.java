package dev.stride.service.http;

import dev.stride.api.Problem;
import dev.stride.core.support.Spelling;
import dev.stride.service.work.CompileMeters;
import java.util.Collection;
import java.util.List;

/** A request that is turned away before it reaches the compiler. The message is for the user. */
final class RefusalException extends RuntimeException {
  private final ProblemType type;

  private final long retrySeconds;

  RefusalException(ProblemType type, String message) {
    this(type, message, 1);
  }

  private RefusalException(ProblemType type, String message, long retrySeconds) {
    super(message, null, false, false);
    this.type = type;
    this.retrySeconds = retrySeconds;
  }

  static RefusalException overloaded() {
    return new RefusalException(
        ProblemType.OVERLOADED, "the queue or the memory for requests is full; try again shortly");
  }

  static RefusalException rateLimited(long retrySeconds) {
    return new RefusalException(
        ProblemType.RATE_LIMITED,
        "this client is past its rate of requests; try again in " + retrySeconds + " s",
        retrySeconds);
  }

  ProblemType type() {
    return type;
  }

  CompileMeters.Outcome outcome() {
    if (type == ProblemType.TIMEOUT) {
      return CompileMeters.Outcome.TIMEOUT;
    }
    return type.isPassing() ? CompileMeters.Outcome.REJECTED : CompileMeters.Outcome.INVALID;
  }

  Reply toReply(ReplyFormat format) {
    Reply reply = Reply.of(toProblem(), format);
    return type.isPassing() ? reply.retryAfter(retrySeconds) : reply;
  }

  static RefusalException badRequest(String message) {
    return new RefusalException(ProblemType.BAD_REQUEST, message);
  }

  /** For a name that is not among the known ones. */
  static RefusalException unknown(String what, String name, Collection<String> known) {
    return badRequest(Spelling.unknown(what, name, known));
  }

  private Problem toProblem() {
    return new Problem(
        type.uri(), type.title, type.status, String.valueOf(getMessage()), List.of(), null, null);
  }
}
