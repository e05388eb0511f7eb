package dev.stride.core.dialect.declare;

import dev.stride.core.ir.Attribute;

/** Which attributes a slot may hold, and how custom syntax writes one. */
public interface AttributeRule {
  /** Completes "must be ...". */
  String description();

  boolean accepts(Attribute attribute);

  default Attribute read(OpReader in) {
    return in.attribute();
  }

  default void print(Attribute attribute, OpPrinter out) {
    out.attribute(attribute);
  }

  /** Whether one comes next, for syntax in which it is optional. */
  default boolean isNext(OpReader in) {
    return in.peek() == '#';
  }
}
