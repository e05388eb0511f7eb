package dev.stride.core.ir;

/** An attribute attached to an operation under a key, such as {@code !tbaa !3}. */
public record NamedAttribute(Name name, Attribute value) {}
