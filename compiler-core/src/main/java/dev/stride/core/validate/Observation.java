package dev.stride.core.validate;

import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.RunOutcome;

/** The observable behaviour of one run. */
record Observation(RunOutcome ending, Machine machine, MockEnvironment outside, long steps) {
  boolean uses(Nondeterminism freedom) {
    return machine.freedoms().contains(freedom);
  }
}
