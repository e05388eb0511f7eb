package dev.stride.core.dialect.llvm.instruction;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.attribute.LlvmAttribute;
import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.dialect.llvm.constant.InlineAsm;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.semantics.ExceptionSemantics;
import dev.stride.core.dialect.llvm.semantics.IntrinsicSemantics;
import dev.stride.core.dialect.llvm.semantics.ValueGuarantee;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Jump;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.Step;
import dev.stride.core.machine.StopException;
import dev.stride.core.support.Lists;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Executes LLVM IR's functions, calls and returns, and enforces their attributes. */
public final class CallSemantics {
  /** The name prefix of the external function that stands for inline assembly. */
  public static final String ASSEMBLY = "asm ";

  private CallSemantics() {}

  public static void function(Operation function, Assembler code) {
    Signature signature = FunctionHeader.of(function).signature();
    for (BlockArgument parameter : function.body().entry().arguments()) {
      AttributeSet attributes = signature.parameter(parameter.argNumber());
      ValueGuarantee.of(attributes, function).emit(parameter, "an argument", code);
      LlvmAttribute byValue = attributes.find(AttributeKind.BYVAL);
      if (byValue != null) {
        long alignment = ValueGuarantee.of(attributes).alignment();
        copyToStack(parameter, requireNonNull(byValue.type()), alignment, code);
      }
    }
    ControlSemantics.body(function, code);
  }

  /** Redirects a {@code byval} parameter to a copy of its pointee on the stack. */
  public static void copyToStack(Value parameter, Type type, long alignment, Assembler code) {
    long size = code.linker().layout(type).stride();
    code.compute(
        parameter,
        List.of(parameter),
        (machine, in) -> {
          Pointer copy = machine.frame().allocate(size, alignment);
          machine.memory().copy(copy, in[0], size, false);
          return copy;
        });
  }

  public static void ret(Operation op, Assembler code) {
    ValueGuarantee guarantee =
        ValueGuarantee.of(FunctionHeader.of(op.parentOp()).signature().result(), op);
    List<Value> results =
        Lists.map(
            op.operands(), value -> guarantee.apply(value, "the result", contextOf(op), code));
    code.act(
        results,
        (frame, values) -> {
          if (guarantee.bytes() > 0
              && values[0] instanceof Pointer pointer
              && frame.owns(pointer.object())) {
            throw StopException.undefined(
                "the result is not dereferenceable once the function returns");
          }
          frame.machine().leave(Arrays.asList(values));
        });
  }

  private static Context contextOf(Operation op) {
    return op.block().parent().context();
  }

  public static void call(Operation op, Assembler code) {
    if (op.kind() == CallOp.CALLBR) {
      throw Assembler.unsupported(op);
    }
    CallSite site = CallSite.of(op);
    FunctionHeader called = Calls.calledFunction(op);
    // A callee with a body enforces its own parameter and result attributes.
    List<Signature> signatures =
        called != null && requireNonNull(called.symbol().definition()).body().isEmpty()
            ? List.of(site.signature(), called.signature())
            : List.of(site.signature());
    List<Value> arguments =
        IntStream.range(0, site.argumentCount())
            .mapToObj(index -> argument(op, index, signatures, code))
            .toList();
    GlobalSymbol symbol = GlobalSymbol.of(Calls.callee(op));
    if (symbol != null && symbol.isReserved()) {
      checkTailCall(op, String.valueOf(symbol.name()), arguments, code);
      IntrinsicSemantics.translate(String.valueOf(symbol.name()), op, arguments, code);
      AssumeBundles.translate(op, code);
    } else {
      code.call(op, callee(op, code), arguments, unwind(op, code));
      AttachedCall.translate(op, code);
    }
    for (Value result : op.results()) {
      signatures.forEach(
          signature -> ValueGuarantee.of(signature.result(), op).emit(result, "the result", code));
      ValueGuarantee.of(op).emit(result, "the result", code);
    }
    if (op.kind() == CallOp.INVOKE) {
      code.emit(code.edge(op, 0, List.of()));
    }
  }

  /** Checks that a {@code tail} call of {@code memcpy} or its like leaves the allocas alone. */
  private static void checkTailCall(
      Operation op, String intrinsic, List<Value> arguments, Assembler code) {
    if (CallSite.of(op).isTailCall() && intrinsic.startsWith("llvm.mem") && arguments.size() > 2) {
      code.act(
          arguments,
          (frame, in) -> {
            if (!in[2].equals(Bits.ZERO)
                && Arrays.stream(in)
                    .anyMatch(
                        each -> each instanceof Pointer given && frame.owns(given.object()))) {
              throw StopException.undefined("a tail call accesses the stack of its caller");
            }
          });
    }
  }

  private static Value argument(
      Operation op, int index, List<Signature> signatures, Assembler code) {
    Value argument = Calls.argument(op, index);
    Signature site = signatures.get(0);
    if (index >= site.type().parameters().size()
        && site.parameter(index).has(AttributeKind.BYVAL)) {
      throw StopException.unsupported("a struct cannot be passed as a variadic argument");
    }
    for (Signature signature : signatures) {
      ValueGuarantee guarantee = ValueGuarantee.of(signature.parameter(index), op);
      argument = guarantee.apply(argument, "argument " + (index + 1), contextOf(op), code);
    }
    return argument;
  }

  private static Function<StackFrame, RuntimeValue> callee(Operation op, Assembler code) {
    if (Calls.callee(op).constantValue() instanceof InlineAsm assembly) {
      RuntimeValue stub = code.linker().externalFunction(ASSEMBLY + '"' + assembly.text() + '"');
      return frame -> stub;
    }
    return ControlSemantics.through(Calls.callee(op), code);
  }

  private static @Nullable Step unwind(Operation op, Assembler code) {
    if (Calls.has(op, AttributeKind.NOUNWIND)) {
      return CallDescriptor.NO_UNWINDING;
    }
    return op.kind() == CallOp.INVOKE
        ? code.edge(op, 1, List.of())
        : ExceptionSemantics.onUnwind(op);
  }

  public static void indirectBranch(Operation op, Assembler code) {
    List<Jump> edges = ControlSemantics.edges(op, code);
    Map<Object, Jump> byBlock = new HashMap<>();
    IntStream.range(0, edges.size())
        .forEach(index -> byBlock.put(op.successor(index), edges.get(index)));
    code.act(
        op.operands(),
        (frame, in) -> {
          Jump jump = byBlock.get(frame.memory().locate(in[0], 0, 1, "jump").object().label());
          if (jump == null) {
            throw StopException.undefined("jump to a block that %s does not list", op);
          }
          jump.run(frame);
        });
  }
}
