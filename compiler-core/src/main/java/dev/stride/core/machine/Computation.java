package dev.stride.core.machine;

/** A function from the values of operands to that of a result. */
@FunctionalInterface
public interface Computation {
  RuntimeValue apply(Machine machine, RuntimeValue[] operands);
}
