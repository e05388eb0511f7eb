package dev.stride.core.polyhedral.extract.mlir;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.extract.Forwarding;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.support.Lists;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Lets an inner statement load a number itself, and not take it from a scalar that an outer one has
 * set. This undoes hoisting, since the scalar would tie the loops to their order.
 *
 * <pre>
 * before: for (k) { t = alpha * A[i][k]; for (j) C[i][j] += t * B[k][j]; }
 * after:  for (k) for (j) C[i][j] += alpha * A[i][k] * B[k][j];
 * </pre>
 */
final class ForwardOpTree {
  private final StructuredScop scop;
  private final Forwarding forwarding;
  private final Map<Operation, ScopStmt> homes = new HashMap<>();
  private int nextAccess;

  /** The bodies after forwarding. */
  final List<StmtBody> bodies;

  ForwardOpTree(StructuredScop scop, WorkLimit steps) {
    this.scop = scop;
    this.forwarding = Forwarding.of(scop.model(), steps);
    this.bodies = Lists.map(scop.bodies(), StmtBody::copy);
    this.nextAccess = scop.mapping().accesses().size();
  }

  List<ScopStmt> run(List<ScopStmt> statements) {
    Set<Operation> shared = new HashSet<>();
    for (ScopStmt statement : statements) {
      // What an unswitched statement computes depends on its version.
      scop.bodyOf(statement).ops().stream()
          .filter(op -> homes.put(op, statement) != null)
          .forEach(shared::add);
    }
    homes.keySet().removeAll(shared);
    List<ScopStmt> kept =
        forwarding.withoutDeadScalars(
            Lists.map(statements, this::forwardInto),
            scop.mapping().scalars().escapes().values().stream());
    kept.forEach(
        each -> bodies.get(each.number()).writes().keySet().retainAll(each.scalars().writes()));
    return kept;
  }

  private ScopStmt forwardInto(ScopStmt user) {
    if (!user.properties().contains(ScopStmt.Property.ELEMENTWISE)) {
      return user;
    }
    StmtBody body = bodies.get(user.number());
    Set<Operation> operations = new LinkedHashSet<>();
    for (Value value : List.copyOf(body.reads().keySet())) {
      Tree tree = new Tree(user);
      if (tree.add(value, 0)) {
        body.reads().remove(value);
        tree.loads.forEach(body.reloads()::putIfAbsent);
        operations.addAll(tree.operations);
      }
    }
    body.ops().addAll(0, operations);
    return user.with(
        Stream.concat(body.reloads().values().stream(), user.accesses().stream()).toList(),
        body.scalars(user.scalars().reductions()));
  }

  /** The loads and operations that compute one value again. */
  private final class Tree {
    private final ScopStmt user;
    private final Set<Operation> operations = new LinkedHashSet<>();
    private final Map<Value, MemoryAccess> loads = new LinkedHashMap<>();

    Tree(ScopStmt user) {
      this.user = user;
    }

    boolean add(Value value, int depth) {
      Operation op = value.definingOp();
      if (scop.mapping().values().isInvariant(value)
          || loads.containsKey(value)
          || operations.contains(op)) {
        return true;
      }
      ScopStmt home = homes.get(op);
      if (op == null
          || home == null
          || depth + operations.size() + loads.size() >= Forwarding.MAX_OPERATIONS
          || (home.depth() == 0 && depth == 0)
          || !Forwarding.isInside(user, home)) {
        return false;
      }
      return addLoad(value, home)
          || (!Accesses.isLoad(op)
              && StmtProperties.isElementwise(op)
              && !StmtProperties.isExpensive(op)
              && Lists.all(op.operands(), input -> add(input, depth + 1))
              && operations.add(op));
    }

    /** A value that has been stored is loaded from there. */
    private boolean addLoad(Value value, ScopStmt home) {
      for (MemoryAccess access : home.accesses()) {
        Operation own = scop.mapping().operationOf(access);
        if (Accesses.value(own) == value
            && StmtProperties.isElementwise(own)
            && !access.isConditional()
            && access.reduction() == null
            && forwarding.isUnchanged(access, home)) {
          loads.put(
              value,
              new MemoryAccess(
                  nextAccess++,
                  access.origin(),
                  access.array(),
                  access.subscripts(),
                  access.offset(),
                  access.length(),
                  false,
                  false,
                  access.type(),
                  null));
          return true;
        }
      }
      return false;
    }
  }
}
