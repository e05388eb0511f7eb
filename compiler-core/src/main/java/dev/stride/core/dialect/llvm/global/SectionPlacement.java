package dev.stride.core.dialect.llvm.global;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a global goes in the object file. Absent strings are "", and no alignment is 0. */
public record SectionPlacement(
    String section,
    String partition,
    String codeModel,
    List<String> sanitizerOptions,
    @Nullable Comdat comdat,
    long alignment) {

  public static final SectionPlacement DEFAULT =
      new SectionPlacement("", "", "", List.of(), null, 0);
}
