package dev.stride.core.dialect.llvm.constant;

import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;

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
}
