package dev.stride.core.dialect.llvm.semantics;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import java.util.List;

/** Executes the intrinsics for memory and control flow, and those that are optimizer hints. */
final class EffectIntrinsics {
  private EffectIntrinsics() {}

  static void addTo(IntrinsicSemantics.Table table) {
    addMemory(table);
    addHints(table);
    table.add("assume", call -> call.expect("i:").act(EffectIntrinsics::assume));
    table.add("trap debugtrap ubsantrap", call -> call.code().emit(EffectIntrinsics::trap));
    table.add(
        "eh.typeid.for",
        call -> call.expect("p:i").compute((machine, in) -> ExceptionSemantics.selector(in[0])));
    table.add(
        "va_start vastart",
        call -> call.expect("p:").act((frame, in) -> VAListSemantics.start(frame, in[0])));
    table.add(
        "va_end vaend",
        call -> call.expect("p:").act((frame, in) -> VAListSemantics.end(frame, in[0])));
    table.add(
        "objc.retain objc.release objc.autorelease objc.retainAutorelease objc.retainBlock objc.autoreleaseReturnValue objc.retainAutoreleaseReturnValue"
            + " objc.retainAutoreleasedReturnValue objc.claimAutoreleasedReturnValue objc.unsafeClaimAutoreleasedReturnValue objc.autoreleasePoolPush objc.autoreleasePoolPop"
            + " objc.storeStrong objc.initWeak objc.loadWeak objc.loadWeakRetained objc.storeWeak objc.copyWeak objc.moveWeak objc.destroyWeak objc.sync.enter objc.sync.exit",
        EffectIntrinsics::callRuntime);
    table.add(
        "va_copy vacopy",
        call -> call.expect("pp:").act((frame, in) -> VAListSemantics.copy(frame, in[0], in[1])));
  }

  /** Calls the function of Objective-C's runtime that an intrinsic is lowered to. */
  private static void callRuntime(IntrinsicCall call) {
    Pointer function = call.code().linker().externalFunction("@" + call.name().replace('.', '_'));
    call.code().call(call.op(), frame -> function, call.arguments(), CallDescriptor.NO_UNWINDING);
  }

  private static void assume(StackFrame frame, RuntimeValue[] in) {
    if (!ControlSemantics.holds(in[0])) {
      throw StopException.undefined("the assumption does not hold");
    }
  }

  private static void trap(StackFrame frame) {
    throw StopException.exited("it traps");
  }

  private static void addMemory(IntrinsicSemantics.Table table) {
    table.add(
        "memcpy memcpy.inline memmove memcpy.element.unordered.atomic memmove.element.unordered.atomic",
        call -> {
          boolean mayOverlap = call.expect("ppii:").name().startsWith("memmove");
          call.act(
              (frame, in) -> frame.memory().copy(in[0], in[1], length(call, in[2]), mayOverlap));
        });
    table.add(
        "memset memset.inline memset.element.unordered.atomic",
        call ->
            call.expect("piii:")
                .act((frame, in) -> frame.memory().fill(in[0], in[1], length(call, in[2]))));
    table.add(
        "lifetime.start lifetime.end",
        call -> {
          boolean starts = call.expect("p:").name().equals("lifetime.start");
          call.act((frame, in) -> frame.memory().setAlive(in[0], starts));
        });
    table.add("experimental.memset.pattern", call -> fillPattern(call.expect("p?ii:")));
    table.add("load.relative", call -> loadRelative(call.expect("pi:0")));
    table.add("stacksave", call -> call.expect(":p").compute(EffectIntrinsics::stackSave));
    table.add("stackrestore", call -> call.expect("p:").act(EffectIntrinsics::stackRestore));
    table.add("ptrmask", call -> ptrMask(call.expect("PI:0")));
  }

  private static void fillPattern(IntrinsicCall call) {
    ValueLayout pattern = call.layout(1);
    call.act(
        (frame, in) -> {
          for (long index = 0; index != length(call, in[2]); index++) {
            frame.machine().meter().spend(pattern.scalars());
            frame.memory().store(plus(in[0], index * pattern.stride()), pattern, 1, in[1]);
          }
        });
  }

  private static void loadRelative(IntrinsicCall call) {
    ValueLayout word = call.code().layout(IntegerType.I32);
    call.compute(
        (machine, in) -> {
          RuntimeValue entry = plus(in[0], Numbers.requireLong(in[1], "the offset"));
          RuntimeValue distance = machine.memory().load(entry, word, 1);
          return Numbers.isDefined(distance)
              ? machine.memory().pointerTo(Numbers.low(in[0]) + Numbers.low(distance))
              : RuntimeValue.POISON;
        });
  }

  private static RuntimeValue plus(RuntimeValue address, long bytes) {
    return address instanceof Pointer pointer ? pointer.plus(bytes) : address;
  }

  private static RuntimeValue stackSave(Machine machine, RuntimeValue[] in) {
    return new Pointer(null, 1L + machine.frame().stackSave());
  }

  private static void stackRestore(StackFrame frame, RuntimeValue[] in) {
    frame.stackRestore(Numbers.requireLong(in[0], "the saved stack") - 1);
  }

  /** The mask has the width of an index, and leaves the bits above that alone. */
  private static void ptrMask(IntrinsicCall call) {
    long kept = ~Bits.zeroExtend(-1, call.lane(1).width());
    call.strict(
        (machine, in) -> {
          Pointer pointer = (Pointer) in[0];
          machine.memory().expose(pointer);
          return pointer.withAddress(pointer.address() & (Numbers.low(in[1]) | kept));
        });
  }

  private static long length(IntrinsicCall call, RuntimeValue length) {
    return Bits.zeroExtend(Numbers.requireLong(length, "the length"), call.layout(2).width());
  }

  private static void addHints(IntrinsicSemantics.Table table) {
    table.add(
        "donothing sideeffect prefetch experimental.noalias.scope.decl invariant.end var.annotation fake.use pseudoprobe codeview.annotation clear_cache objc.clang.arc.use objc.clang.arc.noop.use dbg.assign dbg.value dbg.declare dbg.label",
        call -> call.require(call.op().numResults() == 0));
    table.add(
        "expect expect.with.probability threadlocal.address launder.invariant.group strip.invariant.group ssa.copy annotation ptr.annotation arithmetic.fence",
        call -> {
          List<Value> first = call.arguments().stream().limit(1).toList();
          call.require(
              !first.isEmpty() && Values.types(call.op().results()).equals(Values.types(first)));
          call.code().move(first, call.op().results());
        });
    table.add(
        "invariant.start",
        call ->
            call.expect("?".repeat(call.arguments().size()) + ":p")
                .compute((machine, in) -> Pointer.NULL));
    // These results depend on what the optimizer knew, so they are nondeterministic.
    table.add("is.constant", call -> call.expect("?:i").compute(EffectIntrinsics::isConstant));
    table.add(
        "allow.runtime.check allow.ubsan.check experimental.widenable.condition",
        call -> call.withArguments(List.of()).expect(":i").compute(EffectIntrinsics::eitherWay));
    table.add("objectsize", call -> objectSize(call.expect("piii:i")));
  }

  private static RuntimeValue isConstant(Machine machine, RuntimeValue[] in) {
    machine.use(Nondeterminism.VALUE);
    return Bits.of(machine.variant() > 0);
  }

  private static RuntimeValue eitherWay(Machine machine, RuntimeValue[] in) {
    machine.use(Nondeterminism.FREEZE);
    return Bits.of(machine.variant() % 2 == 0);
  }

  private static void objectSize(IntrinsicCall call) {
    call.compute(
        (machine, in) -> {
          boolean wantsMin = ControlSemantics.holds(in[1]);
          machine.use(Nondeterminism.VALUE);
          return Numbers.of(wantsMin ? 0 : -1, call.result().width());
        });
  }
}
