package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Pointer;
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
    List<Value> passed =
        header.signature().type().parameters().isEmpty() ? List.of() : List.copyOf(call.results());
    CallDescriptor site =
        new CallDescriptor(
            call,
            code.layouts(passed),
            List.of(),
            code.registers(List.of()),
            CallDescriptor.NO_UNWINDING);
    code.act(passed, (frame, in) -> frame.machine().call(function, site, List.of(in)));
  }
}
