package dev.stride.core.ir;

/** Compile-time data such as a number or a metadata node, like {@code mlir::Attribute}. */
public interface Attribute {}
