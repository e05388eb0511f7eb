package dev.stride.core.interpret;

import dev.stride.core.dialect.llvm.instruction.CallSemantics;
import dev.stride.core.interpret.library.Library;
import dev.stride.core.interpret.library.StdioFunctions;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Environment;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.ObjectBytes;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The environment of a module that runs alone: its globals, given buffers and the C library. */
public final class StandaloneEnvironment implements Environment {
  private final Program program;
  private final Library library = new Library();
  private final Map<MemoryObject, ObjectBytes> given = new HashMap<>();

  public StandaloneEnvironment(Program program) {
    this.program = program;
  }

  /** Sets the initial contents of a buffer or a global. */
  public void setContents(MemoryObject object, ObjectBytes contents) {
    given.put(object, contents);
  }

  public StdioFunctions streams() {
    return library.streams();
  }

  @Override
  public ObjectBytes initialContents(MemoryObject object, Machine machine) {
    ObjectBytes contents =
        given.containsKey(object)
            ? given.get(object)
            : program.initialContents(object, machine.meter());
    if (contents == null && object.label().equals(Program.VECTOR_BUFFER)) {
      return ObjectBytes.uninitialized(machine.meter(), object.size());
    }
    return contents != null
        ? contents
        : ObjectBytes.pending(
            machine.meter(),
            object.size(),
            (offset, scalar, reader) -> {
              throw StopException.unsupported(
                  "it reads %s, which the module only declares", object.label());
            });
  }

  @Override
  public Pointer variadicArguments() {
    return given.keySet().stream()
        .filter(object -> object.label().equals(Program.VARIADIC_BUFFER))
        .map(object -> object.at(0))
        .findAny()
        .orElse(Pointer.NULL);
  }

  @Override
  public void call(
      MemoryObject function, CallDescriptor call, List<RuntimeValue> arguments, Machine machine) {
    boolean isBarrier =
        function.label().equals(CallSemantics.ASSEMBLY + "\"\"") && call.resultLayouts().isEmpty();
    if (!isBarrier && !library.callLinked(function, call, arguments, machine)) {
      throw StopException.unsupported(
          "'%s' has no body in the module, and is not among the library functions that can be executed",
          function.label());
    }
  }
}
