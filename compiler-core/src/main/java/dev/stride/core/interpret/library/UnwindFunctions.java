package dev.stride.core.interpret.library;

import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import java.util.List;

/** The functions for non-local control flow: exits, {@code longjmp} and C++ exceptions. */
final class UnwindFunctions {
  private static final ValueLayout JMP_BUF =
      ValueLayout.scalar(KeywordType.TOKEN, ValueLayout.Kind.HANDLE, Long.SIZE, Long.BYTES);

  /** An exception whose handler is running. */
  record Caught(Machine.Thrown exception, boolean rethrown) {}

  private UnwindFunctions() {}

  static void addTo(Library.Table table) {
    table.add(
        "exit _exit _Exit",
        "i:",
        call -> {
          throw StopException.exited("it exits with status %s", call.number(0));
        });
    table.add(
        "abort __assert_fail _ZSt9terminatev",
        "*:",
        call -> {
          throw StopException.exited("it aborts");
        });
    table.add(
        "setjmp _setjmp __sigsetjmp sigsetjmp",
        "p*:i",
        call -> {
          call.memory().store(call.pointer(0), JMP_BUF, 1, call.machine().setJump(call.site()));
          call.finish(0);
        });
    table.add(
        "longjmp _longjmp siglongjmp",
        "pi:",
        call -> {
          if (!(call.memory().load(call.pointer(0), JMP_BUF, 1)
              instanceof Machine.JumpBuffer bookmark)) {
            throw StopException.undefined(
                "'longjmp' is given a buffer that 'setjmp' has not filled");
          }
          call.machine().longJump(bookmark, new Bits(call.number(1) == 0 ? 1 : call.number(1)));
        });
    addExceptions(table);
  }

  private static void addExceptions(Library.Table table) {
    table.add(
        "__cxa_throw",
        "ppp:",
        call -> {
          call.library().destructors.put(call.pointer(0), call.pointer(2));
          call.machine().raise(new Machine.Thrown(call.pointer(0), call.pointer(1)), call.site());
        });
    table.add("__cxa_get_exception_ptr", "p:p", call -> call.finish(call.pointer(0)));
    table.add(
        "__cxa_begin_catch",
        "p:p",
        call -> {
          call.machine().meter().allocate(Long.SIZE);
          call.library().caught.push(new Caught(call.machine().thrown(call.pointer(0)), false));
          call.finish(call.pointer(0));
        });
    table.add(
        "__cxa_rethrow",
        ":",
        call -> {
          Machine.Thrown exception = leaveHandler(call.library()).exception;
          call.library().caught.push(new Caught(exception, true));
          call.machine().raise(exception, call.site());
        });
    table.add("__cxa_end_catch", ":", UnwindFunctions::endHandler);
    table.add(
        "__cxa_guard_acquire",
        "p:i",
        call -> call.finish(call.byteAt(call.pointer(0), 0) == 0 ? 1 : 0));
    table.add("__cxa_guard_release", "p:", call -> call.write(call.pointer(0), "\1"));
    table.add("__cxa_guard_abort __cxa_atexit", "p*:i", call -> call.finish(0));
  }

  private static Caught leaveHandler(Library library) {
    if (library.caught.isEmpty()) {
      throw StopException.undefined("no exception is being handled");
    }
    return library.caught.pop();
  }

  /** Ends a handler, and tail-calls the exception's destructor if nothing else needs it. */
  private static void endHandler(LibraryCall call) {
    Library library = call.library();
    Caught left = leaveHandler(library);
    boolean isOver =
        !left.rethrown
            && library.caught.stream().noneMatch(outer -> outer.exception.equals(left.exception));
    RuntimeValue destructor = isOver ? library.destructors.remove(left.exception.object()) : null;
    if (destructor != null && !destructor.equals(Pointer.NULL)) {
      CallDescriptor own = call.site();
      List<ValueLayout> layouts = List.of(call.machine().linker().layout(PointerType.DEFAULT));
      call.machine()
          .call(
              destructor,
              new CallDescriptor(own.op(), layouts, List.of(), own.results(), own.unwind()),
              List.of(left.exception.object()));
    }
  }
}
