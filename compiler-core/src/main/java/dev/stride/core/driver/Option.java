package dev.stride.core.driver;

/** The flags that a request can set. */
public enum Option {
  /** Drops {@code optnone}, so that those functions are transformed too. */
  IGNORE_OPTNONE,
  /** Prints MLIR in the generic form. */
  GENERIC,
  /** Compiles each chunk of MLIR between {@code // -----} lines on its own. */
  SPLIT_INPUT_FILE,
  /** Prints MLIR with its locations. */
  DEBUG_INFO,
  /** Verifies the IR after every pass that changed it. */
  VERIFY_EACH,
  /** Keeps the IR after every pass that changed it. */
  SNAPSHOTS,
  /** Reports why each candidate was or was not rewritten. */
  REMARKS,
  /** Returns the results of printing passes as data too. */
  STRUCTURED,
  /** Runs the input and the result, and compares what they do. */
  VALIDATE,
  /** Omits the resulting IR, and returns only what printing passes wrote. */
  OUTPUT_ONLY
}
