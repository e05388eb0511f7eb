package dev.stride.service.http;

import dev.stride.core.driver.CompileResult;
import java.util.Arrays;
import java.util.Locale;

/** The ways in which a request can fail. Programs test the URIs, so they never change. */
enum ProblemType {
  BAD_REQUEST(400, "The request is malformed"),
  UNAUTHORIZED(401, "An API key is needed"),
  NOT_FOUND(404, "There is no such route"),
  METHOD_NOT_ALLOWED(405, "The route does not take this method"),
  SLOW_UPLOAD(408, "The body did not arrive in time"),
  TOO_LARGE(413, "The body is too large"),
  INVALID_IR(422, "The IR is not valid"),
  RATE_LIMITED(429, "The client has sent too many requests"),
  INTERNAL_ERROR(500, "The compiler failed"),
  OVERLOADED(503, "There is no room for the request"),
  TIMEOUT(504, "The deadline passed");

  final int status;
  final String title;

  ProblemType(int status, String title) {
    this.status = status;
    this.title = title;
  }

  static ProblemType of(CompileResult.Cause cause) {
    return switch (cause) {
      case WRONG_REQUEST -> BAD_REQUEST;
      case INVALID_INPUT -> INVALID_IR;
      case TIMEOUT -> TIMEOUT;
      case NO_ROOM -> OVERLOADED;
      case FAULT -> INTERNAL_ERROR;
    };
  }

  static ProblemType ofStatus(int status) {
    return Arrays.stream(values())
        .filter(type -> type.status == status)
        .findFirst()
        .orElse(status < 500 ? BAD_REQUEST : INTERNAL_ERROR);
  }

  /** Whether the same request may succeed later. */
  boolean isPassing() {
    return this == OVERLOADED || this == RATE_LIMITED;
  }

  String uri() {
    return "urn:stride:problem:" + name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
