package dev.stride.core.support;

import org.jspecify.annotations.Nullable;

/**
 * A message about the posted text.
 *
 * @param code stable, for programs to test
 * @param position where in the posted text, if anywhere
 * @param source where in the front end's input, if debug information says
 */
public record Diagnostic(
    Severity severity,
    String code,
    String message,
    @Nullable String pass,
    SourceText.@Nullable Position position,
    @Nullable SourceLocation source) {}
