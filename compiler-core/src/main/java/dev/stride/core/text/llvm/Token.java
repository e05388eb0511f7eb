package dev.stride.core.text.llvm;

/** The token kinds, like {@code lltok::Kind}. A punctuation token's kind is its ASCII code. */
final class Token {
  static final int END = 128;

  /** A keyword, or {@code ...}. */
  static final int WORD = 129;

  /** An integer type such as {@code i32}. */
  static final int INTEGER_TYPE = 130;

  static final int INTEGER = 131;
  static final int FLOAT = 132;
  static final int STRING = 133;

  /** {@code name:}, {@code "name":} or {@code 7:}. */
  static final int LABEL = 134;

  /** {@code %name}, {@code %"name"} or {@code %7}. */
  static final int LOCAL = 135;

  /** {@code @name}, {@code @"name"} or {@code @7}. */
  static final int GLOBAL = 136;

  /** {@code $name}. */
  static final int COMDAT = 137;

  /** {@code !name}. */
  static final int METADATA_NAME = 138;

  /** {@code !7}. */
  static final int METADATA_NUMBER = 139;

  /** {@code #7}. */
  static final int ATTRIBUTE_GROUP = 140;

  /** {@code #dbg_value}. */
  static final int DEBUG_RECORD = 141;

  /** {@code ^7}. */
  static final int SUMMARY = 142;

  private Token() {}
}
