package dev.stride.core.transform.postupdate;

import java.util.Locale;

/** Why a candidate stays plain. Each name is the code of a remark. */
enum Refusal {
  SHORT_RUN("it is not one of three or more in its block that follow each other by one step"),
  UNKNOWN_STEP(
      "its address does not change by a known amount in each iteration, or a narrow part of it may wrap"),
  ZERO_STEP("its address does not change"),
  INEXACT_STEP("its base does not move by a whole number of the units of its offset"),
  STEP_RANGE("its offset operand cannot hold the step"),
  UNAVAILABLE_STEP("its step is computed later, by an operation that may trap or has effects"),
  INEXACT_START("its first offset is not a whole number of elements"),
  OTHER_AMOUNT("it is not in a loop whose base advances by exactly the amount that it stores");

  final String reason;

  Refusal(String reason) {
    this.reason = reason;
  }

  String code() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
