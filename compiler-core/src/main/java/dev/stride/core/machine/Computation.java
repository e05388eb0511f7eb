package dev.stride.core.machine;

/** Computes the value of a result from the values of operands. */
@FunctionalInterface
public interface Computation {
  RuntimeValue apply(Machine machine, RuntimeValue[] operands);
}
