package dev.stride.core.driver;

/** The settings of a request that take a text, where an {@link Option} is only on or off. */
public enum Setting {
  /** The passes before which the IR is kept, between commas, or {@code *} for all. */
  PRINT_BEFORE("printBefore"),
  /** The passes after which the IR is kept, likewise. */
  PRINT_AFTER("printAfter"),
  /** The only functions of LLVM IR that are kept before and after passes, between commas. */
  PRINT_FUNCTIONS("filterPrintFuncs"),
  REMARKS_PASSED("remarksPassed"),
  REMARKS_MISSED("remarksMissed"),
  REMARKS_ANALYSIS("remarksAnalysis"),
  /** The codes of the remarks that are wanted from any pass, between commas. */
  REMARK_CODES("remarkCodes"),
  TARGET_TRIPLE("targetTriple"),
  SPLIT_MARKER("splitMarker"),
  OUTPUT_SPLIT_MARKER("outputSplitMarker");

  private final String spelling;

  Setting(String spelling) {
    this.spelling = spelling;
  }

  /** Returns the name that requests and messages use. */
  public String spelling() {
    return spelling;
  }
}
