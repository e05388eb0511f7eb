package dev.stride.core.ir.interfaces;

import dev.stride.core.ir.Properties;

/** What a comparison tests. Each is written as its name in lower case. */
public interface CmpPredicate extends Properties {
  String name();

  int ordinal();
}
