package dev.stride.core.ir;

/** A constant that is written as one word. */
public record KeywordConstant(Type type, Keyword keyword) implements TypedAttribute {
  /** Each is written as its name in lower case. */
  public enum Keyword {
    NULL,
    ZEROINITIALIZER,
    NONE,
    UNDEF,
    POISON
  }

  public static KeywordConstant poison(Type type) {
    return new KeywordConstant(type, Keyword.POISON);
  }
}
