package dev.stride.api.command;

import dev.stride.api.ComparisonResult;
import dev.stride.api.Problem;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended. Of several, the one that is declared last counts. Jobs test the codes, so they
 * never change.
 */
enum Status {
  OK(0),
  INCONCLUSIVE(5),
  EXPECTATION_FAILED(3),
  TIMEOUT(6),
  BAD_IR(1),
  FAULT(9),
  DIFFERS(4),
  USAGE(2),
  UNAUTHORIZED(8),
  UNREACHABLE(7);

  final int code;

  Status(int code) {
    this.code = code;
  }

  static Status of(Problem problem) {
    if (problem.validation() != null) {
      return DIFFERS;
    }
    boolean isOurs = !problem.type().equals("about:blank");
    return switch (problem.status()) {
      case 400 -> isOurs ? USAGE : UNREACHABLE;
      case 401, 403 -> UNAUTHORIZED;
      case 413, 422 -> BAD_IR;
      case 408, 504 -> TIMEOUT;
      case 500 -> isOurs ? FAULT : UNREACHABLE;
      default -> UNREACHABLE;
    };
  }

  static Status of(@Nullable ComparisonResult comparison) {
    return switch (comparison == null ? "agreed" : comparison.verdict()) {
      case "agreed" -> OK;
      case "differs" -> DIFFERS;
      default -> INCONCLUSIVE;
    };
  }

  Status or(Status other) {
    return compareTo(other) >= 0 ? this : other;
  }

  /** Whether every other file would end the same way. */
  boolean isHopeless() {
    return this == UNAUTHORIZED || this == UNREACHABLE;
  }

  String spelling() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
