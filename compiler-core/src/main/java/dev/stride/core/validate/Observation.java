package dev.stride.core.validate;

import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.RunOutcome;

/** The observable behaviour of one run. */
record Observation(RunOutcome outcome, Machine machine, MockEnvironment env, long steps) {
  boolean uses(Nondeterminism kind) {
    return machine.nondeterminism().contains(kind);
  }
}
