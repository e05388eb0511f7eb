package dev.stride.core.pass;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Context;
import dev.stride.core.ir.ModuleVerifier;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Threading;
import dev.stride.core.ir.VerifierException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Tracks the functions that passes have changed, so that only those are verified again. */
final class UnverifiedChanges {
  private final CompilationUnit unit;

  /** Each changed scope, with the module that it was in. */
  private final Map<Operation, Operation> roots = new HashMap<>();

  private final Map<Operation, List<String>> changedBy = new LinkedHashMap<>();

  private final Set<Operation> abandoned = new HashSet<>();

  UnverifiedChanges(CompilationUnit unit) {
    this.unit = unit;
  }

  /** Returns all scopes that passes have changed, whether verified since or not. */
  Set<Operation> all() {
    return roots.keySet().stream().filter(this::isLive).collect(Collectors.toSet());
  }

  /** Returns false for a scope that a later pass, such as {@code symbol-dce}, has erased. */
  private boolean isLive(Operation scope) {
    return rootOf(scope) == roots.get(scope) && !abandoned.contains(roots.get(scope));
  }

  /** Forgets the changes in a module that a pass has left half done. */
  void abandon(Operation root) {
    abandoned.add(root);
  }

  private static Operation rootOf(Operation op) {
    Operation root = op;
    while (root.isAttached()) {
      root = root.parentOp();
    }
    return root;
  }

  void add(Operation function, String pass) {
    roots.put(function, rootOf(function));
    List<String> passes = changedBy.computeIfAbsent(function, key -> new ArrayList<>(1));
    passes.remove(pass);
    passes.add(pass);
  }

  /**
   * Verifies the changed functions, and throws a {@link PassVerifierException} if one is invalid.
   */
  void verify() {
    changedBy.keySet().removeIf(scope -> !isLive(scope));
    List<Operation> scopes = List.copyOf(changedBy.keySet());
    Context context = unit.modules().get(0).context();
    if (Threading.isAvailable(context, scopes)) {
      Threading.parallelFor(
          context,
          scopes.size(),
          fork -> unit.verifier(fork.budget()),
          (verifier, index) -> verify(scopes.get(index), verifier));
    } else {
      ModuleVerifier verifier = unit.verifier(unit.budget());
      scopes.forEach(scope -> verify(scope, verifier));
    }
    changedBy.clear();
  }

  private void verify(Operation scope, ModuleVerifier verifier) {
    try {
      verifier.verify(scope);
    } catch (VerifierException violation) {
      String problem = violation.describe(unit.notationFor(scope));
      throw new PassVerifierException(requireNonNull(changedBy.get(scope)), problem, violation);
    }
  }
}
