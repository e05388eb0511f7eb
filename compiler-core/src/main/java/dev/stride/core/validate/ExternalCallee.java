package dev.stride.core.validate;

import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.attribute.MemoryEffects;
import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.CallSite;
import dev.stride.core.dialect.llvm.module.FunctionOp;
import dev.stride.core.dialect.llvm.semantics.ValueGuarantee;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.CallDescriptor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Says what a function without a body may do at one call site. Attributes from both modules count,
 * because optimisers add them to the library functions that they know.
 */
final class ExternalCallee {
  private final CallDescriptor call;
  private final List<Signature> signatures = new ArrayList<>();

  ExternalCallee(CallDescriptor call, List<Operation> declarations) {
    this.call = call;
    if (call.op().kind() instanceof CallOp) {
      signatures.add(CallSite.of(call.op()).signature());
      declarations.stream()
          .filter(each -> each.kind() == FunctionOp.KIND)
          .forEach(each -> signatures.add(FunctionHeader.of(each).signature()));
    }
  }

  boolean has(AttributeKind kind) {
    return signatures.stream().anyMatch(each -> each.function().has(kind));
  }

  private boolean has(int param, AttributeKind... kinds) {
    return signatures.stream()
        .anyMatch(each -> Arrays.stream(kinds).anyMatch(each.parameter(param)::has));
  }

  private boolean allows(ToIntFunction<AttributeSet> where, int effect) {
    return signatures.stream().allMatch(each -> (where.applyAsInt(each.function()) & effect) != 0);
  }

  /** Returns true if the callee has side effects, so that each call is observable. */
  boolean hasSideEffects() {
    Operation op = call.op();
    if (op.kind() instanceof DeclaredOp kind && kind.call(op) == null) {
      // An operation that is no call, but runs like one, declares its own effects.
      return (kind.effects(op) & Effect.WRITE) != 0;
    }
    return allows(MemoryEffects::allowedBy, Effect.WRITE) || has(AttributeKind.NORETURN);
  }

  boolean mayRead(int param) {
    return allows(MemoryEffects::onArguments, Effect.READ)
        && !has(
            param,
            AttributeKind.READNONE,
            AttributeKind.WRITEONLY,
            AttributeKind.INITIALIZES,
            AttributeKind.SRET);
  }

  boolean mayWrite(int param) {
    return allows(MemoryEffects::onArguments, Effect.WRITE)
        && !has(param, AttributeKind.READNONE, AttributeKind.READONLY, AttributeKind.BYVAL);
  }

  boolean mayReadElsewhere() {
    return allows(MemoryEffects::onOtherMemory, Effect.READ);
  }

  boolean mayWriteElsewhere() {
    return allows(MemoryEffects::onOtherMemory, Effect.WRITE);
  }

  boolean mayThrow() {
    return !signatures.isEmpty()
        && call.unwind() != CallDescriptor.NO_UNWINDING
        && !has(AttributeKind.NOUNWIND);
  }

  ValueGuarantee resultGuarantee() {
    return ValueGuarantee.of(
        AttributeSet.of(
            signatures.stream().flatMap(each -> each.result().list().stream()).toList()));
  }
}
