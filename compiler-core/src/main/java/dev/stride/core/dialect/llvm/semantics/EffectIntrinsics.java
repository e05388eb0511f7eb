package dev.stride.core.dialect.llvm.semantics;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.StopException;
import java.util.List;

/** Executes the intrinsics for memory and control flow, and those that are optimizer hints. */
final class EffectIntrinsics {
  private EffectIntrinsics() {}

  static void addTo(IntrinsicSemantics.Table table) {
    addMemory(table);
    addHints(table);
    table.add("assume", use -> use.expect("i:").act(EffectIntrinsics::assume));
    table.add("trap debugtrap ubsantrap", use -> use.code().emit(EffectIntrinsics::trap));
    table.add(
        "eh.typeid.for",
        use -> use.expect("p:i").compute((machine, in) -> ExceptionSemantics.selector(in[0])));
    table.add(
        "va_start vastart",
        use -> use.expect("p:").act((frame, in) -> VariadicLists.start(frame, in[0])));
    table.add(
        "va_copy vacopy",
        use -> use.expect("pp:").act((frame, in) -> VariadicLists.copy(frame, in[0], in[1])));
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
        "memcpy memcpy.inline memmove",
        use -> {
          boolean mayOverlap = use.expect("ppii:").name().equals("memmove");
          use.act((frame, in) -> frame.memory().copy(in[0], in[1], length(use, in[2]), mayOverlap));
        });
    table.add(
        "memset memset.inline",
        use ->
            use.expect("piii:")
                .act((frame, in) -> frame.memory().fill(in[0], in[1], length(use, in[2]))));
    table.add(
        "lifetime.start lifetime.end",
        use -> {
          boolean starts = use.expect("p:").name().equals("lifetime.start");
          use.act((frame, in) -> frame.memory().setAlive(in[0], starts));
        });
    table.add("stacksave", use -> use.expect(":p").compute(EffectIntrinsics::stackSave));
    table.add("stackrestore", use -> use.expect("p:").act(EffectIntrinsics::stackRestore));
    table.add("ptrmask", use -> use.expect("PI:0").strict(EffectIntrinsics::ptrMask));
  }

  private static RuntimeValue stackSave(Machine machine, RuntimeValue[] in) {
    return new Pointer(null, 1L + machine.frame().stackMark());
  }

  private static void stackRestore(StackFrame frame, RuntimeValue[] in) {
    frame.releaseFrom(Numbers.requireLong(in[0], "the saved stack") - 1);
  }

  private static RuntimeValue ptrMask(Machine machine, RuntimeValue[] in) {
    machine.memory().expose((Pointer) in[0]);
    return new Pointer(((Pointer) in[0]).object(), Numbers.low(in[0]) & Numbers.low(in[1]));
  }

  private static long length(IntrinsicCall use, RuntimeValue length) {
    return Bits.zeroExtend(Numbers.requireLong(length, "the length"), use.layout(2).width());
  }

  private static void addHints(IntrinsicSemantics.Table table) {
    table.add(
        "donothing sideeffect prefetch experimental.noalias.scope.decl invariant.end var.annotation fake.use pseudoprobe va_end vaend dbg.value dbg.declare dbg.label",
        use -> use.require(use.op().resultCount() == 0));
    table.add(
        "expect expect.with.probability threadlocal.address launder.invariant.group strip.invariant.group ssa.copy annotation ptr.annotation arithmetic.fence",
        use -> {
          List<Value> first = use.arguments().stream().limit(1).toList();
          use.require(
              !first.isEmpty() && Values.types(use.op().results()).equals(Values.types(first)));
          use.code().move(first, use.op().results());
        });
    table.add(
        "invariant.start",
        use ->
            use.expect("?".repeat(use.arguments().size()) + ":p")
                .compute((machine, in) -> Pointer.NULL));
    // These results depend on what the optimizer knew, so they are nondeterministic.
    table.add("is.constant", use -> use.expect("?:i").compute(EffectIntrinsics::isConstant));
    table.add("objectsize", use -> objectSize(use.expect("piii:i")));
  }

  private static RuntimeValue isConstant(Machine machine, RuntimeValue[] in) {
    machine.use(Nondeterminism.VALUE);
    return Bits.of(machine.variant() > 0);
  }

  private static void objectSize(IntrinsicCall use) {
    use.compute(
        (machine, in) -> {
          boolean wantsMin = ControlSemantics.holds(in[1]);
          machine.use(Nondeterminism.VALUE);
          return Numbers.of(wantsMin ? 0 : -1, use.result().width());
        });
  }
}
