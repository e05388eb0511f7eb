package dev.stride.core.dialect.llvm;

/** Advice that several messages share. */
public final class ErrorHints {
  /** For a name with no definition, which is what a dump of one function is full of. */
  public static final String MODULE_SCOPE =
      "; if this is one function from -print-after or -print-before, dump the whole module by"
          + " adding -print-module-scope";

  private ErrorHints() {}
}
