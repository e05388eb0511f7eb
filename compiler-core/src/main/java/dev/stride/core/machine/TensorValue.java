package dev.stride.core.machine;

import java.util.List;

/** A tensor: its sizes, which its type may leave open, and its elements in row-major order. */
public record TensorValue(List<Long> shape, List<RuntimeValue> elements) implements RuntimeValue {}
