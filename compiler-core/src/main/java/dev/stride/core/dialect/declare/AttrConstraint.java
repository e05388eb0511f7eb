package dev.stride.core.dialect.declare;

import dev.stride.core.ir.Attribute;

/** Constrains an inherent attribute and gives its custom syntax, like ODS's {@code Attr}. */
public interface AttrConstraint {
  /** Returns the text that completes "must be ..." in a verifier error. */
  String description();

  boolean accepts(Attribute attribute);

  Attribute read(OpAsmParser in);

  void print(Attribute attribute, OpAsmPrinter out);

  /** Returns true if such an attribute starts at the reader's position. */
  boolean isNext(OpAsmParser in);
}
