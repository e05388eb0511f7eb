package dev.stride.core.pass;

import dev.stride.core.ir.ModuleVerifier;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.VerifierException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tracks the functions that passes have changed, so that only those are verified again. */
final class UnverifiedChanges {
  private final CompilationUnit unit;
  private final Set<Operation> all = new HashSet<>();
  private final Map<Operation, List<String>> changedBy = new LinkedHashMap<>();

  UnverifiedChanges(CompilationUnit unit) {
    this.unit = unit;
  }

  /** Returns all scopes that passes have changed, whether verified since or not. */
  Set<Operation> all() {
    return all;
  }

  void add(Operation function, String pass) {
    all.add(function);
    List<String> passes = changedBy.computeIfAbsent(function, key -> new ArrayList<>(1));
    passes.remove(pass);
    passes.add(pass);
  }

  /**
   * Verifies the changed functions, and throws a {@link PassVerifierException} if one is invalid.
   */
  void verify() {
    ModuleVerifier verifier = unit.verifier();
    for (Map.Entry<Operation, List<String>> change : changedBy.entrySet()) {
      try {
        verifier.verify(change.getKey());
      } catch (VerifierException violation) {
        String problem = violation.describe(unit.notationFor(change.getKey()));
        throw new PassVerifierException(change.getValue(), problem, violation);
      }
    }
    changedBy.clear();
  }
}
