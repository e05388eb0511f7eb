package dev.stride.core.dialect.llvm.global;

import dev.stride.core.ir.Name;
import org.jspecify.annotations.Nullable;

/** A group of globals that the linker keeps or discards together. */
public final class Comdat {
  private final Name name;
  private final int firstUse;
  private @Nullable String selection;

  public Comdat(Name name, int firstMention) {
    this.name = name;
    this.firstUse = firstMention;
  }

  public Name name() {
    return name;
  }

  public int firstUse() {
    return firstUse;
  }

  /** Returns the selection kind, such as {@code any}, or null until the comdat is defined. */
  public @Nullable String selection() {
    return selection;
  }

  public void define(String selection) {
    this.selection = selection;
  }
}
