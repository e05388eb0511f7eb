package dev.stride.core.dialect.llvm;

/** Hints that several error messages share. */
public final class ErrorHints {
  /** The hint for an undefined name, which is common in a dump of a single function. */
  public static final String MODULE_SCOPE =
      "; if this is one function from -print-after or -print-before, dump the whole module by"
          + " adding -print-module-scope";

  private ErrorHints() {}
}
