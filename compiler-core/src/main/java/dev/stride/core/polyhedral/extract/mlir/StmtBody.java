package dev.stride.core.polyhedral.extract.mlir;

import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.RecurKind;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopStmt;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The operations of one statement: those of a block that stand between two loops or affine
 * conditionals. A conditional on data is among them as a whole, and one whose outcome is known as
 * the operations of one arm.
 *
 * @param reads the values that come from scalars
 * @param reloads the values that it loads at its start, although another statement has them too
 */
public record StmtBody(
    Operation anchor,
    List<Operation> ops,
    Map<Value, Scalar> reads,
    Map<Scalar, Write> writes,
    Map<Value, MemoryAccess> reloads) {

  /**
   * A value that goes to a scalar at the statement's end.
   *
   * @param reduced the result of a parallel loop whose reduction first combines it with the scalar
   */
  public record Write(Value value, @Nullable OpResult reduced) {}

  static StmtBody startingAt(Operation anchor) {
    return new StmtBody(
        anchor,
        new ArrayList<>(),
        new LinkedHashMap<>(),
        new LinkedHashMap<>(),
        new LinkedHashMap<>());
  }

  StmtBody copy() {
    return new StmtBody(
        anchor,
        new ArrayList<>(ops),
        new LinkedHashMap<>(reads),
        new LinkedHashMap<>(writes),
        new LinkedHashMap<>(reloads));
  }

  /** Returns its conditionals on data. */
  public List<Operation> subregions() {
    return ops.stream().filter(op -> !op.regions().isEmpty()).toList();
  }

  /** Returns the operands that a copy needs. An access gets its address from the model. */
  public static List<Value> dataOperands(Operation op) {
    return Accesses.isLoadOrStore(op) ? op.operands(0, Accesses.addressIndex(op)) : op.operands();
  }

  ScopStmt.Scalars scalars(Map<Scalar, RecurKind> reductions) {
    return new ScopStmt.Scalars(
        reads.values().stream().distinct().toList(), List.copyOf(writes.keySet()), reductions);
  }
}
