package dev.stride.core.dialect.declare;

import dev.stride.core.ir.Attribute;

/** Which attributes a slot may hold, and how custom syntax writes one. */
public interface AttributeRule {
  /** Completes "must be ...". */
  String description();

  boolean accepts(Attribute attribute);

  Attribute read(OpReader in);

  void print(Attribute attribute, OpPrinter out);

  /** Whether one comes next, for syntax in which it is optional. */
  boolean isNext(OpReader in);
}
