package dev.stride.core.dialect.llvm.global;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a global goes in the object file. Strings are as written between the quotes, and empty if
 * absent; so is an alignment of 0.
 */
public record Placement(
    String section,
    String partition,
    String codeModel,
    List<String> sanitizerOptions,
    @Nullable Comdat comdat,
    long alignment) {

  public static final Placement DEFAULT = new Placement("", "", "", List.of(), null, 0);
}
