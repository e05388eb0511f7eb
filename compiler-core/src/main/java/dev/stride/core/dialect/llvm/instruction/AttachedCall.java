package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.Registers;
import java.util.List;

/** Executes the bundle {@code clang.arc.attachedcall}, which passes a result to the runtime. */
final class AttachedCall {
  private AttachedCall() {}

  static void translate(Operation call, Assembler code) {
    CallSite site = CallSite.of(call);
    int first = 1 + site.argumentCount();
    for (CallSite.Bundle bundle : site.bundles()) {
      if (bundle.tag().equals("clang.arc.attachedcall") && bundle.size() == 1) {
        emit(call, call.operand(first), code);
      }
      first += bundle.size();
    }
  }

  private static void emit(Operation call, Value callee, Assembler code) {
    GlobalSymbol symbol = GlobalSymbol.of(callee);
    FunctionHeader header = symbol == null ? null : symbol.function();
    if (symbol == null || header == null) {
      throw Assembler.unsupported(call);
    }
    String name = String.valueOf(symbol.name()).replace("llvm.objc.", "objc_");
    Pointer function = code.linker().externalFunction("@" + name);
    FunctionType type = header.signature().type();
    List<Value> own = List.copyOf(call.results());
    List<Value> passed = type.parameters().isEmpty() ? List.of() : own;
    List<Value> returned = own.stream().filter(each -> each.type().equals(type.result())).toList();
    Registers results = code.registers(returned);
    CallDescriptor site =
        new CallDescriptor(
            call,
            code.layouts(passed),
            code.layouts(returned),
            results,
            CallDescriptor.NO_UNWINDING);
    // The second call borrows the register of the first one's result.
    int saved = code.temporary();
    returned.forEach(each -> code.act(returned, (frame, in) -> frame.set(saved, in[0])));
    code.act(passed, (frame, in) -> frame.machine().call(function, site, List.of(in)));
    returned.forEach(
        each -> code.compute(each, List.of(), (machine, in) -> machine.frame().get(saved)));
  }
}
