package dev.stride.core.analysis.access;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import java.util.List;

/** What an access becomes once each choice behind it is made where it stands. */
public sealed interface Route {
  /** A copy of the access, after copies of these links. The first takes {@code base}. */
  record Direct(Value base, List<Operation> links) implements Route {}

  /** The address is null: a store is left out, and a load gives zero. */
  record Nowhere() implements Route {}

  /** A test of a choice's guard. */
  record Fork(Choice choice, Route whenTrue, Route whenFalse) implements Route {}
}
