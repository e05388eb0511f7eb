package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.analysis.alias.Speculation;
import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.polyhedral.extract.LaneTypes;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.support.Lists;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds what new code may do with the instructions of a statement, beyond copying them. */
public final class StmtProperties {
  /** The intrinsics that work lane by lane, and that vector units have. */
  private static final Set<String> ELEMENTWISE =
      Set.of(
          "fmuladd",
          "fma",
          "fabs",
          "sqrt",
          "copysign",
          "minnum",
          "maxnum",
          "minimum",
          "maximum",
          "minimumnum",
          "maximumnum",
          "smin",
          "smax",
          "umin",
          "umax",
          "sadd.sat",
          "uadd.sat",
          "ssub.sat",
          "usub.sat",
          "abs",
          "ctpop");

  private StmtProperties() {}

  static Set<ScopStmt.Property> of(StmtBody body, ScalarFlow flow, RegionInvariants invariants) {
    List<Operation> copied = flow.copiedIn(body);
    Set<ScopStmt.Property> properties = EnumSet.noneOf(ScopStmt.Property.class);
    if (body.subregion() == null
        && Lists.all(copied, StmtProperties::isElementwise)
        && usesOnlyData(copied, flow.usesOf(body), invariants)) {
      properties.add(ScopStmt.Property.ELEMENTWISE);
    }
    if (Lists.all(copied, StmtProperties::isThreadSafe)) {
      properties.add(ScopStmt.Property.THREAD_SAFE);
    }
    return properties;
  }

  /** Returns the operands that are numbers: all but a callee and an address. */
  public static List<Value> dataOperands(Operation op) {
    if (Accesses.isLoadOrStore(op)) {
      return Accesses.isStore(op) ? List.of(Accesses.value(op)) : List.of();
    }
    return op.operands(op.kind() == CallOp.CALL ? 1 : 0, op.numOperands());
  }

  static boolean isElementwise(Operation op) {
    if (Accesses.isLoadOrStore(op)) {
      return LaneTypes.contains(Accesses.type(op));
    }
    Intrinsic intrinsic = Calls.intrinsic(op);
    boolean hasVectorForm =
        intrinsic != null
            ? ELEMENTWISE.contains(intrinsic.name())
            : (RegionInvariants.isArithmetic(op)
                && op.kind() != BinaryOp.FREM
                && Speculation.isSafe(op));
    return hasVectorForm
        && Stream.concat(Stream.of(op.result()), dataOperands(op).stream())
            .map(Value::type)
            .allMatch(type -> LaneTypes.contains(type) || type.equals(IntegerType.I1));
  }

  /** Returns true if no number is computed from a counter. */
  private static boolean usesOnlyData(
      List<Operation> copied, ScalarFlow.SlotUses uses, RegionInvariants invariants) {
    Set<Value> known = new HashSet<>();
    copied.forEach(op -> known.addAll(op.results()));
    uses.reads().forEach(slot -> known.add(slot.value()));
    return uses.all().allMatch(slot -> LaneTypes.contains(slot.value().type()))
        && Stream.concat(
                copied.stream().flatMap(op -> dataOperands(op).stream()),
                uses.writes().keySet().stream().flatMap(slot -> uses.valuesFor(slot).stream()))
            .allMatch(value -> known.contains(value) || invariants.contains(value));
  }

  /**
   * Even a function without effects may give what belongs to its thread, as {@code pthread_self}
   * does.
   */
  private static boolean isThreadSafe(Operation op) {
    Intrinsic intrinsic = Calls.intrinsic(op);
    return op.kind() != CallOp.CALL
        || (intrinsic != null
            ? !intrinsic.is("threadlocal.address")
            : (LibraryCalls.isComplexArithmetic(op) || LibraryCalls.isPureMath(op)));
  }
}
