package dev.stride.core.machine;

/** A function from the values of operands to that of a result. */
@FunctionalInterface
public interface Computation {
  Datum apply(Machine machine, Datum[] operands);
}
