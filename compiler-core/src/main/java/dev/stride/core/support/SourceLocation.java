package dev.stride.core.support;

/** A location in the program that the IR was compiled from. A line or column of 0 is unknown. */
public record SourceLocation(String file, int line, int column) {}
