package dev.stride.core.driver;

/** What a request can switch on. */
public enum Option {
  /** Drop {@code optnone} and transform those functions too. */
  IGNORE_OPTNONE,
  /** Print MLIR in the generic form. */
  GENERIC,
  /** Compile each chunk of MLIR between {@code // -----} lines alone. */
  SPLIT_INPUT_FILE,
  /** Print MLIR with its locations. */
  DEBUG_INFO,
  /** Verify after every pass that changed something. */
  VERIFY_EACH,
  /** Keep the IR after every pass that changed it. */
  SNAPSHOTS,
  /** Say why each candidate was or was not rewritten. */
  REMARKS,
  /** Give the results of printing passes as data too. */
  STRUCTURED,
  /** Run the input and the result, and compare what they do. */
  VALIDATE,
  /** Do not print the resulting IR, because only the printing passes' output is wanted. */
  OUTPUT_ONLY
}
