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
  /** Prints MLIR without aliases. */
  LOCAL_SCOPE,
  /** Reports the errors in chunks of MLIR without failing, and compiles the other chunks. */
  KEEP_GOING,
  /** Checks that the input is the same after it has been printed and read again. */
  VERIFY_ROUNDTRIP,
  /** Makes the snapshots before and after named passes show the whole module. */
  PRINT_MODULE_SCOPE,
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
