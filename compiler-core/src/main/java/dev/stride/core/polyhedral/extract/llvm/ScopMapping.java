package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.Origin;
import dev.stride.core.polyhedral.model.RecurKind;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopArrayInfo;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Storage;
import dev.stride.core.support.Numbering;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Numbers the parts of one SCoP for its model, and maps those numbers back to the IR. */
public final class ScopMapping {
  private final DataLayout layout;
  private final Numbering<Operation> origins = new Numbering<>();
  private final Numbering<ScalarSlot> slots = new Numbering<>();

  // Each of these is indexed by the id of a statement, an access or an array.
  final List<StmtBody> bodies = new ArrayList<>();
  final List<MemoryOperand> operands = new ArrayList<>();
  final List<BasePointer> bases = new ArrayList<>();

  ScopMapping(DataLayout layout) {
    this.layout = layout;
  }

  Origin originOf(Operation op) {
    return new Origin(origins.numberOf(op));
  }

  public Scalar scalarFor(ScalarSlot slot) {
    long bytes = Math.max(1, layout.allocSize(slot.value().type()));
    return new Scalar(slots.numberOf(slot), (int) Math.min(bytes, Integer.MAX_VALUE));
  }

  ScopStmt.Scalars scalarsFor(ScalarFlow.SlotUses uses, Map<Scalar, RecurKind> reductions) {
    return new ScopStmt.Scalars(
        uses.reads().stream().map(this::scalarFor).toList(),
        uses.writes().keySet().stream().map(this::scalarFor).toList(),
        reductions);
  }

  public Operation operationOf(Origin origin) {
    return origins.items().get(origin.id());
  }

  public ScalarSlot slotOf(Scalar scalar) {
    return slots.items().get(scalar.id());
  }

  public StmtBody bodyOf(ScopStmt statement) {
    return bodies.get(statement.number());
  }

  public MemoryOperand operandOf(MemoryAccess access) {
    return operands.get(access.id());
  }

  /** Returns the base pointer of an array, or the value that a scalar holds. */
  public Value valueOf(Storage storage) {
    return storage instanceof Scalar scalar
        ? slotOf(scalar).value()
        : baseOf((ScopArrayInfo) storage).value();
  }

  public BasePointer baseOf(ScopArrayInfo array) {
    return bases.get(array.id());
  }
}
