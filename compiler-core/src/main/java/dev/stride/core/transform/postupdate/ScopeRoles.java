package dev.stride.core.transform.postupdate;

import dev.stride.core.dialect.declare.UnregisteredOp;
import dev.stride.core.dialect.pto.PtoDialect;
import dev.stride.core.dialect.pto.PtoType;
import dev.stride.core.dialect.pto.VectorAccess;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Classifies operations for scope inference, as they were before any scope was made. */
final class ScopeRoles {
  /** What an operation is to a run. One with regions has the greatest role of anything inside. */
  enum Role {
    SCALAR,
    VECTOR,
    BOUNDARY
  }

  private final Map<Operation, Role> ofParents = new HashMap<>();

  Role of(Operation op) {
    if (op.regions().isEmpty()) {
      return ownRole(op);
    }
    Role role = ofParents.get(op);
    if (role == null) {
      Role[] highest = {ownRole(op)};
      op.regions()
          .forEach(
              region ->
                  region.forEachOperation(
                      inner ->
                          highest[0] = Collections.max(List.of(highest[0], forParent(inner)))));
      role = highest[0];
      ofParents.put(op, role);
    }
    return role;
  }

  /** A block query can step in front of its own run, but keeps its parent out of any scope. */
  private Role forParent(Operation op) {
    return PtoDialect.isBlockQuery(op) ? Role.BOUNDARY : of(op);
  }

  static boolean isCall(Operation op) {
    return op.kind().name().contains(".call");
  }

  static boolean usesVectors(Operation op) {
    return VectorAccess.of(op) != null
        || PtoDialect.controlsVectorUnit(op)
        || Stream.concat(op.operands().stream(), op.results().stream())
            .anyMatch(value -> PtoType.isVectorState(value.type()));
  }

  private static Role ownRole(Operation op) {
    boolean isVector = usesVectors(op);
    // An undeclared op on vectors counts as a vector op, unless it may be a terminator.
    boolean isUnknown =
        op.hasTrait(Trait.UNREGISTERED)
            && !(isVector && op.regions().isEmpty() && !UnregisteredOp.mayBeTerminator(op));
    return (isUnknown
            || isCall(op)
            || op.hasTrait(Trait.ISOLATED_FROM_ABOVE)
            || PtoDialect.isAnyScope(op)
            || PtoDialect.isSection(op)
            || PtoDialect.isOfOtherPipe(op))
        ? Role.BOUNDARY
        : isVector ? Role.VECTOR : Role.SCALAR;
  }
}
