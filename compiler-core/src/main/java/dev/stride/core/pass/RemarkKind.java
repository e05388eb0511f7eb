package dev.stride.core.pass;

/** The kinds of remark that opt tells apart. */
public enum RemarkKind {
  /** A pass rewrote something. */
  PASSED,
  /** A pass left a candidate alone. */
  MISSED,
  /** A pass that changes nothing found something out. */
  ANALYSIS
}
