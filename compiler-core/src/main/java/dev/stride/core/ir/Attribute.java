package dev.stride.core.ir;

/** Data known at compile time, such as a number or a metadata node. Dialects add their own. */
public interface Attribute {}
