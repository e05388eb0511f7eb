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

/** The functions that passes have changed since they were verified. Only those need it again. */
final class UnverifiedChanges {
  private final CompilationUnit unit;
  private final Set<Operation> ever = new HashSet<>();
  private final Map<Operation, List<String>> changedBy = new LinkedHashMap<>();

  UnverifiedChanges(CompilationUnit unit) {
    this.unit = unit;
  }

  /** All that passes have changed, verified or not. */
  Set<Operation> ever() {
    return ever;
  }

  void add(Operation function, String pass) {
    ever.add(function);
    List<String> passes = changedBy.computeIfAbsent(function, key -> new ArrayList<>(1));
    passes.remove(pass);
    passes.add(pass);
  }

  /** Throws a {@link PassFault} if one of them is no longer valid. */
  void verify() {
    ModuleVerifier verifier = unit.verifier();
    for (Map.Entry<Operation, List<String>> change : changedBy.entrySet()) {
      try {
        verifier.verify(change.getKey());
      } catch (VerifierException violation) {
        String problem = violation.describe(unit.notationFor(change.getKey()));
        throw new PassFault(change.getValue(), problem, violation);
      }
    }
    changedBy.clear();
  }
}
