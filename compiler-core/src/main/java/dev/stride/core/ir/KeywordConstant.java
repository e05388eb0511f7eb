package dev.stride.core.ir;

/** A constant that is written as one keyword, such as {@code null} or {@code poison}. */
public record KeywordConstant(Type type, Keyword keyword) implements TypedAttribute {
  /** The keywords, which are printed as their names in lower case. */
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
