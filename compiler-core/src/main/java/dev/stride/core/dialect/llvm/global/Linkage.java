package dev.stride.core.dialect.llvm.global;

import java.util.Locale;

/** The linkage types. The keyword of each is its name in lower case. */
public enum Linkage {
  EXTERNAL,
  EXTERN_WEAK,
  PRIVATE,
  INTERNAL,
  AVAILABLE_EXTERNALLY,
  LINKONCE,
  LINKONCE_ODR,
  WEAK,
  WEAK_ODR,
  COMMON,
  APPENDING;

  private final String spelling = name().toLowerCase(Locale.ROOT);

  public String spelling() {
    return spelling;
  }

  public boolean isLocal() {
    return this == PRIVATE || this == INTERNAL;
  }

  public boolean isValidForDeclaration() {
    return this == EXTERNAL || this == EXTERN_WEAK;
  }
}
