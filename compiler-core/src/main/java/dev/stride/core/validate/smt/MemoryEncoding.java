package dev.stride.core.validate.smt;

import dev.stride.core.dialect.builtin.attribute.AscribedAttribute;
import dev.stride.core.dialect.builtin.attribute.SymbolReference;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.global.VariableHeader;
import dev.stride.core.dialect.llvm.instruction.AccessProperties;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.instruction.CallSite;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.GetElementPtrOp;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.instruction.StoreOp;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.dialect.llvm.metadata.TBAATags;
import dev.stride.core.dialect.llvm.semantics.ValueGuarantee;
import dev.stride.core.interpret.GlobalVariable;
import dev.stride.core.interpret.Program;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Encodes the accesses that need no model of memory: those of a whole stack variable, and loads
 * from a constant table. A pointer is never bound as a value, so any other use of one is refused.
 */
final class MemoryEncoding {
  private final Execution execution;

  /** The type-based alias tag of each variable. With two of them, an access could be undefined. */
  private final Map<Operation, MDNode> tags = new HashMap<>();

  MemoryEncoding(Execution execution) {
    this.execution = execution;
  }

  /** Returns false if the operation has nothing to do with memory. */
  boolean encode(Operation op, PathState state) {
    if (op.kind() == AllocaOp.KIND) {
      allocate(op, state);
    } else if (op.kind() == StoreOp.KIND) {
      Value stored = StoreOp.storedValue(op);
      state.bind(
          variable(op, op.operand(StoreOp.ADDRESS), stored.type(), state),
          isTracked(stored.type()) ? state.use(stored, op) : List.of());
    } else if (op.kind() == LoadOp.KIND) {
      state.bind(
          op.result(), Promises.enforce(List.of(ValueGuarantee.of(op)), load(op, state), state));
    } else if (Calls.isLifetimeMarker(op)) {
      markLifetime(op, state);
    } else {
      // An address is computed where it is loaded from.
      return op.kind() == GetElementPtrOp.KIND;
    }
    return true;
  }

  /** A variable that is not alive has no binding. */
  private void allocate(Operation alloca, PathState state) {
    NoEncodingException.require(
        alloca.numOperands() == 0
            || (alloca.operand(0).constantValue() instanceof IntegerAttribute count && count.is(1)),
        alloca);
    initialize(alloca, state);
    for (OpOperand use = alloca.result().firstUse(); use != null; use = use.nextUse()) {
      execution.terms().spend(1);
      if (Calls.is(use.owner(), Intrinsic.Family.LIFETIME_START)) {
        state.unbind(alloca);
      }
    }
  }

  private void initialize(Operation alloca, PathState state) {
    Type type = AllocaOp.allocatedType(alloca);
    state.bind(alloca, isTracked(type) ? execution.undef(type) : List.of());
  }

  /**
   * Other variables may only be written, as that of an unused parameter is. Narrow lanes are left
   * out because in memory the poison of one may spread to the rest of its byte.
   */
  private boolean isTracked(Type type) {
    return Scalar.canEncode(execution.program().layout(type))
        && (type instanceof IntegerType
            || Lists.all(execution.widths(type), width -> width % Byte.SIZE == 0));
  }

  private void markLifetime(Operation call, PathState state) {
    Operation alloca = Calls.argument(call, 0).definingOp();
    Signature site = CallSite.of(call).signature();
    if (alloca == null
        || alloca.kind() != AllocaOp.KIND
        || !Lists.all(site.parameter(0).list(), each -> each.kind() == AttributeKind.NONNULL)) {
      throw NoEncodingException.of(call);
    } else if (Calls.is(call, Intrinsic.Family.LIFETIME_START)) {
      initialize(alloca, state);
    } else {
      state.unbind(alloca);
    }
  }

  private Operation variable(Operation access, Value address, Type type, PathState state) {
    Operation alloca = address.definingOp();
    if (alloca == null
        || !(alloca.properties() instanceof AllocaOp.Allocation allocation)
        || !allocation.type().equals(type)
        || !state.isBound(alloca)) {
      throw NoEncodingException.of(access);
    }
    MDNode tag = TBAATags.of(access);
    NoEncodingException.require(
        alignment(access, type) <= alignment(allocation.alignment(), type)
            && (tag == null || tag.equals(tags.computeIfAbsent(alloca, first -> tag)))
            && !TBAATags.isConstant(access),
        access);
    return alloca;
  }

  private long alignment(Operation access, Type type) {
    NoEncodingException.require(!AccessProperties.of(access).isAtomic(), access);
    return alignment(AccessProperties.of(access).alignment(), type);
  }

  private long alignment(long stated, Type type) {
    return stated != 0 ? stated : execution.dataLayout().abiAlignment(type);
  }

  private List<Scalar> load(Operation load, PathState state) {
    NoEncodingException.require(isTracked(load.result().type()), load);
    Value address = load.operand(0);
    Formula.GEP gep = Formula.of(address) instanceof Formula.GEP formula ? formula : null;
    if (gep == null && address.constantValue() == null) {
      return state.read(variable(load, address, load.result().type(), state));
    }
    GlobalVariable table = table(gep == null ? address : gep.inputs().get(0), load);
    long alignment = alignment(load, load.result().type());
    NoEncodingException.require(
        load.result().type() instanceof IntegerType
            && alignment <= alignment(table.alignment(), table.layout().type()),
        load);
    return List.of(new TableLookup(table, load, state).load(gep, alignment));
  }

  private GlobalVariable table(Value address, Operation load) {
    Program program = execution.program();
    Attribute constant = address.constantValue();
    Operation definition =
        constant instanceof GlobalSymbol symbol
            ? symbol.definition()
            : constant instanceof AscribedAttribute named
                    && named.value() instanceof SymbolReference
                ? program.resolve(named.value(), load)
                : null;
    MemoryObject object = definition == null ? null : program.addressOf(definition).object();
    GlobalVariable table = object == null ? null : program.variable(object);
    if (table == null
        || !table.op().equals(definition)
        || !table.isConstant()
        || table.initializer() == null
        || execution.isInterposable(table.op())
        || isExternallyInitialized(table.op())) {
      throw NoEncodingException.of(load);
    }
    return table;
  }

  private static boolean isExternallyInitialized(Operation global) {
    return global.properties() instanceof VariableHeader header
        ? header.externallyInitialized()
        : Ops.has(global, "externally_initialized");
  }
}
