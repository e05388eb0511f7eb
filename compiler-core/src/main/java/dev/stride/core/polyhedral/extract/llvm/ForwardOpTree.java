package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.analysis.alias.Speculation;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.extract.Forwarding;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Lets an inner statement load a number itself, and not take it from a scalar that an outer one has
 * set. Like Polly's pass of this name it undoes hoisting, since the scalar would tie the loops to
 * their order. A value that has been stored is loaded from there.
 *
 * <pre>
 * before: for (k) { t = alpha * A[i][k]; for (j) C[i][j] += t * B[k][j]; }
 * after:  for (k) for (j) C[i][j] += alpha * A[i][k] * B[k][j];
 * </pre>
 */
final class ForwardOpTree {

  private final ExtractedScop scop;
  private final Forwarding forwarding;
  private final List<ScopStmt> statements;
  private final Map<Block, ScopStmt> byEntry = new HashMap<>();

  /**
   * For each body's entry, the values that it now computes itself, with their operations, in order.
   */
  final Map<Block, Map<Value, Operation>> forwarded = new HashMap<>();

  ForwardOpTree(ExtractedScop scop, WorkLimit steps) {
    this.scop = scop;
    this.forwarding = Forwarding.of(scop.model(), steps);
    this.statements = scop.model().statements();
    statements.forEach(each -> byEntry.put(scop.mapping().bodyOf(each).entry(), each));
  }

  /** Returns the statements, less the scalars and the statements that nothing needs any more. */
  List<ScopStmt> run() {
    List<ScopStmt> changed = Lists.map(statements, this::forwardInto);
    return forwarded.isEmpty()
        ? statements
        : forwarding.withoutDeadScalars(
            changed, scop.scalars().escapes().stream().map(scop.mapping()::scalarFor));
  }

  private ScopStmt forwardInto(ScopStmt user) {
    List<MemoryAccess> accesses = new ArrayList<>(user.accesses());
    List<Scalar> reads = new ArrayList<>(user.scalars().reads());
    for (Scalar scalar :
        user.properties().contains(ScopStmt.Property.ELEMENTWISE)
            ? user.scalars().reads()
            : List.<Scalar>of()) {
      ScalarSlot slot = scop.mapping().slotOf(scalar);
      Tree tree = new Tree(user);
      if (slot.role() == ScalarSlot.Role.VALUE && tree.add(slot.value(), 0)) {
        Map<Value, Operation> own =
            forwarded.computeIfAbsent(
                scop.mapping().bodyOf(user).entry(), key -> new LinkedHashMap<>());
        tree.loads.forEach(
            (value, load) -> {
              if (!own.containsKey(value)) {
                accesses.add(0, load);
              }
            });
        tree.operations.forEach(own::putIfAbsent);
        reads.remove(scalar);
      }
    }
    return user.with(
        accesses,
        new ScopStmt.Scalars(reads, user.scalars().writes(), user.scalars().reductions()));
  }

  /** The operations that compute one value again. */
  private final class Tree {
    private final ScopStmt user;
    private final Map<Value, Operation> operations = new LinkedHashMap<>();
    private final Map<Value, MemoryAccess> loads = new LinkedHashMap<>();

    Tree(ScopStmt user) {
      this.user = user;
    }

    private boolean isRecomputed(Value value) {
      return scop.detected().invariants().contains(value)
          && scop.detected().synthesizable().isPossible(value, scop.mapping().bodyOf(user).entry());
    }

    boolean add(Value value, int depth) {
      if (!scop.region().defines(value) || operations.containsKey(value) || isRecomputed(value)) {
        return true;
      }
      Operation op = ((OpResult) value).owner();
      StmtBody body = scop.detected().bodyOf(op.block());
      ScopStmt home = (body == null || body.subregion() != null) ? null : byEntry.get(body.entry());
      if (home == null
          || depth + operations.size() >= Forwarding.MAX_OPERATIONS
          || (home.depth() == 0 && depth == 0)
          || !Forwarding.isInside(user, home)) {
        return false;
      }
      for (MemoryAccess access : home.accesses()) {
        Operation own = scop.mapping().operandOf(access).op();
        if (Accesses.isLoadOrStore(own)
            && Accesses.value(own) == value
            && StmtProperties.isElementwise(own)
            && access.reduction() == null
            && forwarding.isUnchanged(access, home)) {
          MemoryAccess load = access.writes() ? loadFrom(access, value) : access;
          loads.put(value, load);
          operations.put(value, scop.mapping().operandOf(load).op());
          return true;
        }
      }
      boolean isCheap =
          !op.hasTrait(Trait.PHI)
              && !Accesses.isLoad(op)
              && StmtProperties.isElementwise(op)
              && !Speculation.isExpensive(op);
      return isCheap
          && Lists.all(StmtProperties.dataOperands(op), input -> add(input, depth + 1))
          && operations.put(value, op) == null;
    }
  }

  /**
   * Makes up a load for the address of a store. It is in no block, and only serves to be copied.
   */
  private MemoryAccess loadFrom(MemoryAccess store, Value value) {
    MemoryOperand operand = scop.mapping().operandOf(store);
    Context ir = scop.region().entry().parent().context();
    Operation load =
        new Operation(ir, LoadOp.KIND)
            .setProperties(operand.op().properties())
            .setOperands(Constants.poison(ir, Accesses.address(operand.op()).type()))
            .addResult(ir, value.type())
            .withLocOf(operand.op());
    scop.mapping()
        .operands
        .add(
            new MemoryOperand(
                load,
                0,
                false,
                operand.base(),
                operand.row(),
                operand.address(),
                operand.length()));
    return new MemoryAccess(
        scop.mapping().operands.size() - 1,
        store.origin(),
        store.array(),
        store.subscripts(),
        store.offset(),
        store.length(),
        false,
        false,
        store.type(),
        null);
  }
}
