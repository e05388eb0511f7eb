package dev.stride.api.launcher;

/** The command has to be compiled without Stride. The message tells the user why. */
final class GiveUpException extends Exception {
  GiveUpException(String cause) {
    super(cause, null, false, false);
  }
}
