package dev.stride.core.support;

import org.jspecify.annotations.Nullable;

/**
 * An error, warning or remark about the input.
 *
 * @param code a stable identifier for programs to test
 * @param position the position in the input, or null
 * @param source the source location from debug information, or null
 */
public record Diagnostic(
    Severity severity,
    String code,
    String message,
    @Nullable String pass,
    SourceText.@Nullable Position position,
    @Nullable SourceLocation source) {}
