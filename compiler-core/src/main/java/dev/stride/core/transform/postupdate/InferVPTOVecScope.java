package dev.stride.core.transform.postupdate;

import dev.stride.core.analysis.cfg.DominanceOrder;
import dev.stride.core.dialect.pto.PtoDialect;
import dev.stride.core.dialect.pto.PtoType;
import dev.stride.core.dialect.pto.VectorAccess;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Wraps each run of vector operations in a {@code pto.vecscope}, and warns of any that it leaves
 * without one.
 *
 * <pre>
 * before: pto.wait_flag[...]; scf.for { pto.vlds; pto.vsts }; pto.set_flag[...]
 * after:  pto.wait_flag[...]; pto.vecscope { scf.for { pto.vlds; pto.vsts } }; pto.set_flag[...]
 * </pre>
 */
public final class InferVPTOVecScope implements Pass.OnScopes {
  static final String SCOPES = "scopes";
  static final String NO_SCOPE = "no-vecscope";

  public static final PassDefinition DEFINITION =
      PassDefinition.of(
              "pto-infer-vpto-vecscope",
              PassDefinition.Role.TRANSFORM,
              "Wraps each run of pto vector operations, with the loops and ifs that hold them, in a pto.vecscope.",
              InferVPTOVecScope::new,
              SCOPES)
          .onlyFor(Language.MLIR);

  /** What an operation is to a run. One with regions has the greatest role of anything inside. */
  private enum Role {
    SCALAR,
    VECTOR,
    BOUNDARY
  }

  private final Map<Operation, Role> roles = new HashMap<>();

  /** The members of the runs that got no scope. Each such run has had its warning. */
  private final Set<Operation> declined = new HashSet<>();

  @Override
  public void run(Operation scope, PassContext context) {
    IrModule.functionsIn(scope).forEach(function -> visit(function.body(), context));
    warnOfUnvisited(scope, context);
    roles.clear();
    declined.clear();
  }

  private void warnOfUnvisited(Operation scope, PassContext context) {
    List<Operation> unscoped = new ArrayList<>();
    collectUnscoped(scope, unscoped, context);
    if (!unscoped.isEmpty()) {
      context.warn(
          unscoped.get(0),
          NO_SCOPE,
          "this %s%s no 'pto.vecscope': none is made outside a function, in an unreachable block,"
              + " or in or around an unknown operation that has regions or ends its block",
          unscoped.get(0),
          unscoped.size() == 1
              ? " gets"
              : " and " + (unscoped.size() - 1) + " more vector operations get");
    }
  }

  private void collectUnscoped(Operation op, List<Operation> unscoped, PassContext context) {
    context.ir().budget().tick();
    if (PtoDialect.isAnyScope(op) || declined.contains(op)) {
      return;
    }
    // Calls, terminators and loops only pass vectors on.
    boolean forwards = isCall(op) || op.hasTrait(Trait.TERMINATOR) || !op.regions().isEmpty();
    if (!forwards && usesVectors(op)) {
      unscoped.add(op);
    }
    op.regions()
        .forEach(
            region -> region.forEachOperation(inner -> collectUnscoped(inner, unscoped, context)));
  }

  private void visit(Region region, PassContext context) {
    for (Block block : DominanceOrder.blocksOf(region)) {
      List<Operation> run = new ArrayList<>();
      for (Operation op = block.front(); op != null; op = op.nextNode()) {
        Role role = op.hasTrait(Trait.TERMINATOR) ? Role.BOUNDARY : roleOf(op);
        if (role == Role.BOUNDARY) {
          close(run, context);
          visitInside(op, context);
        } else if (role == Role.VECTOR || !run.isEmpty()) {
          run.add(op);
        }
      }
      close(run, context);
    }
  }

  private void visitInside(Operation op, PassContext context) {
    if (op.kind() != PtoDialect.VECSCOPE
        && !op.hasTrait(Trait.ISOLATED_FROM_ABOVE)
        && !op.hasTrait(Trait.UNREGISTERED)) {
      op.regions().forEach(region -> visit(region, context));
    }
  }

  private void close(List<Operation> run, PassContext context) {
    while (!run.isEmpty() && roleOf(run.get(run.size() - 1)) == Role.SCALAR) {
      run.remove(run.size() - 1);
    }
    if (!run.isEmpty() && !new VectorRun(run, op -> roleOf(op) == Role.SCALAR, context).wrap()) {
      declined.addAll(run);
    }
    run.clear();
  }

  private Role roleOf(Operation op) {
    if (op.regions().isEmpty()) {
      return ownRole(op);
    }
    Role role = roles.get(op);
    if (role == null) {
      Role[] highest = {ownRole(op)};
      op.regions()
          .forEach(
              region ->
                  region.forEachOperation(
                      inner -> highest[0] = Collections.max(List.of(highest[0], roleOf(inner)))));
      role = highest[0];
      roles.put(op, role);
    }
    return role;
  }

  private static boolean isCall(Operation op) {
    return op.kind().name().contains(".call");
  }

  private static boolean usesVectors(Operation op) {
    return VectorAccess.of(op) != null
        || Stream.concat(op.operands().stream(), op.results().stream())
            .anyMatch(value -> PtoType.isVectorState(value.type()));
  }

  private static Role ownRole(Operation op) {
    boolean isVector = usesVectors(op);
    // An undeclared op on vectors counts as a vector op, unless it may be a terminator.
    boolean isUnknown =
        op.hasTrait(Trait.UNREGISTERED)
            && !(isVector && op.regions().isEmpty() && (op.nextNode() != null));
    return (isUnknown
            || isCall(op)
            || op.hasTrait(Trait.ISOLATED_FROM_ABOVE)
            || op.kind() == PtoDialect.VECSCOPE
            || PtoDialect.isOfOtherPipe(op))
        ? Role.BOUNDARY
        : isVector ? Role.VECTOR : Role.SCALAR;
  }
}
