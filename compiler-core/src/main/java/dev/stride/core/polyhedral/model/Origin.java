package dev.stride.core.polyhedral.model;

/** A place in the source, which only the extractor can map back to an operation for a remark. */
public record Origin(int id) {}
