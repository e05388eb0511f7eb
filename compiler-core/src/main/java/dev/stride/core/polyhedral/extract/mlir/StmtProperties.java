package dev.stride.core.polyhedral.extract.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.alias.Speculation;
import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.CallOpInterface;
import dev.stride.core.polyhedral.extract.LaneTypes;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds what the operations of a statement cost, and what new code may do with them beyond copying.
 */
final class StmtProperties {
  private static final int SLOW_OPERATION_COST = 8;
  private static final DeclaredOp DIVIDE = requireNonNull(Dialects.findOp("arith.divf"));

  private StmtProperties() {}

  private static List<Operation> allIn(StmtBody body, RegionValues values) {
    List<Operation> all = new ArrayList<>(body.ops());
    body.ops().forEach(op -> op.regions().forEach(arm -> arm.walk(all::add)));
    all.removeIf(op -> values.isRecomputed(op) || op.hasTrait(Trait.TERMINATOR));
    return all;
  }

  static ScopStmt.Cost costOf(StmtBody body, RegionValues values) {
    List<Operation> computing =
        allIn(body, values).stream().filter(op -> !Accesses.isLoadOrStore(op)).toList();
    return new ScopStmt.Cost(
        computing.stream().mapToInt(op -> isExpensive(op) ? SLOW_OPERATION_COST : 1).sum(),
        body.subregions().isEmpty(),
        computing.stream()
            .flatMap(op -> op.results().stream())
            .anyMatch(each -> each.type() instanceof FloatType));
  }

  static boolean isExpensive(Operation op) {
    return op.kind() == DIVIDE || Speculation.isExpensive(op);
  }

  static Set<ScopStmt.Property> of(StmtBody body, RegionValues values) {
    Set<ScopStmt.Property> properties = EnumSet.noneOf(ScopStmt.Property.class);
    boolean usesOnlyData =
        Stream.concat(
                body.ops().stream().flatMap(op -> StmtBody.dataOperands(op).stream()),
                body.writes().values().stream().map(StmtBody.Write::value))
            .noneMatch(values::isSynthesizable);
    if (usesOnlyData
        && Lists.all(body.ops(), StmtProperties::isElementwise)
        && body.reads().keySet().stream().allMatch(each -> LaneTypes.contains(each.type()))
        && body.writes().values().stream()
            .allMatch(each -> each.reduced() == null && LaneTypes.contains(each.value().type()))) {
      properties.add(ScopStmt.Property.ELEMENTWISE);
    }
    if (allIn(body, values).stream().noneMatch(op -> CallOpInterface.of(op) != null)) {
      properties.add(ScopStmt.Property.THREAD_SAFE);
    }
    return properties;
  }

  /**
   * Returns true if the same operation is valid on vectors, and harmless in lanes that nothing
   * needs.
   */
  static boolean isElementwise(Operation op) {
    if (Accesses.isLoadOrStore(op)) {
      return LaneTypes.contains(Accesses.type(op));
    } else if (op.hasTrait(Trait.TERMINATOR)) {
      return Lists.all(op.operands(), each -> LaneTypes.contains(each.type()));
    } else if (op.numResults() != 1 || !op.regions().isEmpty() || !Speculation.isSafe(op)) {
      return false;
    }
    String dialect = Dialects.of(op).name();
    boolean hasOneType =
        Lists.all(op.operands(), each -> Type.same(each.type(), op.result().type()));
    return (dialect.equals("arith")
            || (hasOneType && (dialect.equals("math") || op.kind() instanceof BinaryOp)))
        && Stream.concat(op.results().stream(), op.operands().stream())
            .map(Value::type)
            .allMatch(type -> LaneTypes.contains(type) || type.equals(IntegerType.I1));
  }
}
