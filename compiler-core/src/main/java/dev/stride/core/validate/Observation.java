package dev.stride.core.validate;

import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.validate.attribute.AttributeMonitor;

/** The observable behaviour of one run. */
record Observation(
    RunOutcome outcome,
    Machine machine,
    MockEnvironment env,
    AttributeMonitor monitor,
    long steps) {
  boolean uses(Nondeterminism kind) {
    return machine.nondeterminism().contains(kind);
  }
}
