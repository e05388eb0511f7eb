package dev.stride.core.ir.interfaces;

import dev.stride.core.ir.Properties;

/** The predicate of a comparison. It prints as its name in lower case. */
public interface CmpPredicate extends Properties {
  String name();

  int ordinal();
}
