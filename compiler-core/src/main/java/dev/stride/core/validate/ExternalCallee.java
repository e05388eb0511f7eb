package dev.stride.core.validate;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.instruction.CallSite;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.semantics.ValueGuarantee;
import dev.stride.core.interpret.Program;
import dev.stride.core.interpret.library.LibFuncs;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.support.Lists;
import dev.stride.core.support.Spelling;
import dev.stride.core.validate.attribute.Promises;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the attributes say of a function without a body, at one call site. For a library function
 * that LLVM knows, those of both modules count, because optimisers add what they know of it.
 */
final class ExternalCallee {
  final CallDescriptor call;
  final MemoryObject function;
  final boolean isExternal;
  final String name;
  final Promises promises;
  final boolean isLibFunc;

  /** The promises that this module makes and must keep, which leave out those of a library. */
  final Promises ownPromises;

  /** The constraints on each argument, or no list if the call site has enforced them all. */
  private final List<ValueGuarantee> guarantees;

  private final boolean matchesDeclaration;

  ExternalCallee(
      CallDescriptor call,
      MemoryObject function,
      Program program,
      Program other,
      boolean isExternal) {
    this.call = call;
    this.function = function;
    this.isExternal = isExternal;
    this.name = function.label().toString();
    this.isLibFunc = name.startsWith("@") && LibFuncs.isKnown(name.substring(1));
    Signature site = isInstruction() ? CallSite.of(call.op()).signature() : null;
    Signature own = site == null || !isExternal ? null : signatureOf(function, program);
    Signature inferred = own != null && isLibFunc ? signatureOf(function, other) : null;
    this.promises = merge(site, own, inferred);
    this.ownPromises = isLibFunc ? merge(site) : promises;
    boolean isEnforced = own == null || (!isLibFunc && Calls.calledFunction(call.op()) != null);
    this.guarantees =
        isEnforced
            ? List.of()
            : Lists.map(
                promises.parameters(), each -> ValueGuarantee.of(each.attributes(), call.op()));
    this.matchesDeclaration =
        own == null
            || (own.convention().equals(requireNonNull(site).convention())
                && (own.type().variadic()
                    || own.type().parameters().size() == call.argLayouts().size()));
  }

  private static @Nullable Signature signatureOf(MemoryObject function, Program program) {
    Operation declaration = program.definitionOf(function);
    return declaration != null && declaration.properties() instanceof FunctionHeader header
        ? header.signature()
        : null;
  }

  private Promises merge(@Nullable Signature... signatures) {
    return new Promises(
        Arrays.stream(signatures).filter(Objects::nonNull).toList(), call.argLayouts().size());
  }

  /** Returns true for a call in LLVM IR, whose attributes say if it may throw, exit or free. */
  boolean isInstruction() {
    return call.op().properties() instanceof CallSite;
  }

  /** Returns true for an operation that is no call but runs like one, and writes nothing. */
  boolean isPureOperation() {
    Operation op = call.op();
    return op.kind() instanceof DeclaredOp kind
        && kind.call(op) == null
        && (kind.effects(op) & Effect.WRITE) == 0;
  }

  /** Returns true if an optimiser may add a call that the original does not make. */
  boolean isSpeculatable() {
    return isPureOperation() || isLibFunc || promises.has(AttributeKind.SPECULATABLE);
  }

  /** Returns true for a library function of which an optimiser knows what no attribute says. */
  boolean mayBeBetterKnown() {
    return isLibFunc
        && promises.parameters().stream().allMatch(each -> each.attributes().isEmpty());
  }

  /**
   * Returns true unless the call has other arguments or another convention than the declaration.
   */
  boolean matchesDeclaration() {
    return matchesDeclaration;
  }

  /** Returns the arguments as the callee's own attributes leave them. */
  List<RuntimeValue> enforce(List<RuntimeValue> arguments, Machine machine) {
    return guarantees.isEmpty()
        ? arguments
        : Lists.tabulate(
            arguments.size(),
            at ->
                guarantees
                    .get(at)
                    .enforce(
                        arguments.get(at),
                        call.argLayouts().get(at),
                        "argument " + (at + 1),
                        machine));
  }

  /** Returns the constraints on the result, from attributes or else from metadata. */
  ValueGuarantee resultGuarantee() {
    ValueGuarantee declared = ValueGuarantee.of(promises.result(), call.op());
    return declared.equals(ValueGuarantee.NONE) && isInstruction()
        ? ValueGuarantee.of(call.op())
        : declared;
  }

  String describe() {
    return "a call of '" + Spelling.abbreviate(name) + "'";
  }
}
