package dev.stride.core.polyhedral.model;

/** Memory that statements read and write. Two different storages never overlap. */
public sealed interface Storage permits Scalar, ScopArrayInfo {}
