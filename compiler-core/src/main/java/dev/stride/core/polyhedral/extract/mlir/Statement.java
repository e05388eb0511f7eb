package dev.stride.core.polyhedral.extract.mlir;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.polyhedral.model.Constraint;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A statement as it has been read, before it has a domain.
 *
 * @param conditions the affine conditionals among its operations
 */
record Statement(
    StmtBody body,
    Scope scope,
    List<RegionReader.Access> accesses,
    Map<Operation, Constraint> conditions) {
  /** Each distinct condition doubles the versions. */
  static final int MAX_TESTS = 2;

  Set<Constraint> tests() {
    return new LinkedHashSet<>(conditions.values());
  }

  /**
   * Returns a version without branches for each outcome of the conditions, and reports their
   * scopes.
   *
   * <pre>
   * before: S:  x = t mod 2 == 0 ? A[i] : B[i]; C[i] = x;
   * after:  S0: C[i] = A[i] for even t;  S1: C[i] = B[i] for odd t
   * </pre>
   */
  List<Statement> unswitched(RegionValues values, Consumer<Scope> onScope) {
    if (conditions.isEmpty()) {
      return List.of(this);
    }
    Constraint test = tests().iterator().next();
    List<Statement> versions = new ArrayList<>();
    for (int arm = 0; arm < 2; arm++) {
      Statement version = taking(test, arm, values);
      onScope.accept(version.scope);
      versions.addAll(version.unswitched(values, onScope));
    }
    return versions;
  }

  /** The terminator of the arm stays, and gives the conditional's results. */
  private Statement taking(Constraint test, int arm, RegionValues values) {
    StmtBody taken = body.copy();
    taken.ops().clear();
    Map<Operation, Constraint> rest = new LinkedHashMap<>(conditions);
    Set<Region> skipped = new HashSet<>();
    for (Operation op : body.ops()) {
      if (rest.remove(op, test)) {
        op.regions().get(arm).forEachOperation(taken.ops()::add);
        skipped.add(op.regions().get(1 - arm));
      } else {
        taken.ops().add(op);
      }
    }
    taken.ops().removeIf(values::isRecomputed);
    return new Statement(
        taken,
        scope.arm(body.anchor(), arm == 0 ? test : test.not()),
        accesses.stream().filter(each -> !skipped.contains(each.op().block().parent())).toList(),
        rest);
  }
}
