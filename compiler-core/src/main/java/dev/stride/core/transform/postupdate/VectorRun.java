package dev.stride.core.transform.postupdate;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.pto.PtoDialect;
import dev.stride.core.dialect.pto.PtoType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.Rewriter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Consecutive operations to wrap in a scope. A scope has no results, so no value may escape. */
final class VectorRun {
  private final List<Operation> ops;
  private final Set<Operation> members;
  private final Predicate<Operation> isScalar;
  private final PassContext context;

  /** The members that have to stay in front of the scope, since their results escape. */
  private final Set<Operation> escaping = new HashSet<>();

  private boolean hasAffineOps;

  VectorRun(List<Operation> ops, Predicate<Operation> isScalar, PassContext context) {
    this.ops = ops;
    this.members = new HashSet<>(ops);
    this.isScalar = isScalar;
    this.context = context;
    ops.forEach(
        op ->
            forEachWithin(op, inner -> hasAffineOps |= inner.kind().name().startsWith("affine.")));
  }

  private static void forEachWithin(Operation op, Consumer<Operation> visitor) {
    visitor.accept(op);
    op.regions().forEach(region -> region.walk(visitor));
  }

  /** Wraps the run in a scope. Returns false, with a warning, if a value escapes. */
  boolean wrap() {
    Operation first = ops.get(0);
    for (int index = ops.size() - 1; index >= 0; index--) {
      Operation op = ops.get(index);
      Value needed = op.results().stream().filter(this::escapes).findFirst().orElse(null);
      if (needed != null && !(isScalar.test(op) && op.kind().effects(op) == Effect.NONE)) {
        context.declined(
            op,
            PtoType.isVectorState(needed.type()) ? "vector-escapes" : "scalar-escapes",
            "%s is needed outside its run of vector operations, so that gets no scope",
            needed);
        context.warn(
            first,
            InferVPTOVecScope.NO_SCOPE,
            "the vector operations from this %s on get no 'pto.vecscope', because %s could not leave it",
            first,
            needed);
        return false;
      } else if (needed != null) {
        escaping.add(op);
      }
    }
    context.applied(
        first,
        InferVPTOVecScope.SCOPES,
        "put a 'pto.vecscope' around the vector operations from this %s on",
        first);
    context.count(InferVPTOVecScope.SCOPES, 1);
    move(first);
    return true;
  }

  /** Returns true if a value escapes, or is an index that affine ops may need as a symbol. */
  private boolean escapes(Value value) {
    LocalValue local = (LocalValue) value;
    for (OpOperand use : local.uses()) {
      Operation user = Dominance.findAncestorOpInRegion(local.parentBlock().parent(), use.owner());
      context.ir().budget().tick();
      if (!members.contains(user)
          || escaping.contains(user)
          || (hasAffineOps && value.type() == IndexType.INDEX)) {
        return true;
      }
    }
    return false;
  }

  private void move(Operation first) {
    Rewriter rewriter = context.rewriter();
    Operation scope = PtoDialect.VECSCOPE.newState(context.ir()).at(first).finish();
    Block body = new Block(context.ir());
    scope.body().append(body);
    rewriter.insertBefore(first, scope);
    for (Operation op : ops) {
      if (escaping.contains(op)) {
        rewriter.moveBefore(scope, op);
      } else {
        rewriter.moveToEnd(body, op);
      }
    }
  }
}
