package dev.stride.core.transform.postupdate;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.pto.PtoDialect;
import dev.stride.core.dialect.pto.PtoType;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.PassContext;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Makes the scopes of a segment, the operations of a block between two boundaries. It goes from the
 * last operation to the first, so that the place of each use is settled before its definition's.
 */
final class SegmentScoper {
  private final List<Operation> ops;
  private final ScopeRoles roles;
  private final PassContext context;
  private final Consumer<Operation> visitInside;

  /** The operations that use a result of a vector operation, directly or through others. */
  private final Set<Operation> dependents = new HashSet<>();

  private VectorRun run;
  private boolean hasAffineOps;
  private boolean madeScope;

  /** Creates a scoper that passes each operation that stays outside to {@code visitInside}. */
  SegmentScoper(
      List<Operation> ops, ScopeRoles roles, PassContext context, Consumer<Operation> visitInside) {
    this.ops = ops;
    this.roles = roles;
    this.context = context;
    this.visitInside = visitInside;
    this.run = new VectorRun(context);
  }

  /** Returns true if it made a scope. */
  boolean run() {
    int firstVector = 0;
    while (firstVector < ops.size() && !isVector(ops.get(firstVector))) {
      firstVector++;
    }
    if (firstVector == ops.size()) {
      return false;
    }
    ops.forEach(this::survey);
    for (int index = ops.size() - 1; index >= 0; index--) {
      Operation op = ops.get(index);
      if (!isVector(op)) {
        placeScalar(op, index < firstVector);
      } else if (op.regions().isEmpty()) {
        placeVector(op);
      } else {
        placeControlFlow(op);
      }
    }
    closeRun();
    return madeScope;
  }

  private boolean isVector(Operation op) {
    return roles.of(op) == ScopeRoles.Role.VECTOR;
  }

  private void survey(Operation op) {
    noteAffine(op);
    op.regions().forEach(region -> region.walk(this::noteAffine));
    if (isVector(op) || dependents.contains(op)) {
      VectorRun.usesOf(op).forEach(use -> dependents.add(VectorRun.userBeside(op, use)));
    }
  }

  private void noteAffine(Operation op) {
    hasAffineOps |= op.kind().name().startsWith("affine.");
  }

  /** An index stays at its level where affine operations may need it as a symbol. */
  private boolean escapes(Operation op) {
    return !run.escapingUses(op).isEmpty()
        || (hasAffineOps
            && op.results().stream()
                .anyMatch(
                    result -> result.type() == IndexType.INDEX && ((LocalValue) result).hasUses()));
  }

  private void placeScalar(Operation op, boolean precedesVectors) {
    if (op.kind().effects(op) == Effect.NONE) {
      boolean belongs =
          (op.hasUses() || dependents.contains(op)) && op.kind().constantValue(op) == null;
      if (belongs && !PtoDialect.isBlockQuery(op) && !escapes(op)) {
        run.add(op, false);
      } else {
        run.leaveOut(op);
      }
    } else if (precedesVectors || escapes(op) || (run.isEmpty() && !dependents.contains(op))) {
      closeRun();
    } else {
      run.add(op, false);
    }
  }

  private void placeVector(Operation op) {
    List<OpOperand> escaping = run.escapingUses(op);
    if (!escaping.isEmpty()) {
      Rematerializer.run(op, escaping, context);
    }
    if (escaping.isEmpty() || op.hasUses()) {
      run.add(op, true);
    } else {
      context.rewriter().erase(op);
    }
  }

  /** A loop or a conditional whose result is needed later stays outside, and gets scopes inside. */
  private void placeControlFlow(Operation op) {
    if (!escapes(op)) {
      run.add(op, true);
      return;
    }
    List<OpOperand> vectors =
        run.escapingUses(op).stream()
            .filter(use -> PtoType.isVectorState(use.value().type()))
            .toList();
    if (!vectors.isEmpty()) {
      throw Rematerializer.cannotRepeat(op, vectors.get(0), context);
    }
    closeRun();
    visitInside.accept(op);
  }

  private void closeRun() {
    madeScope |= run.wrap();
    run = new VectorRun(context);
  }
}
