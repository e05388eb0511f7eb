package dev.stride.core.interpret;

import dev.stride.core.dialect.llvm.meaning.CallMeanings;
import dev.stride.core.interpret.library.Library;
import dev.stride.core.interpret.library.Streams;
import dev.stride.core.machine.Contents;
import dev.stride.core.machine.Datum;
import dev.stride.core.machine.Environment;
import dev.stride.core.machine.Invocation;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.Stop;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The surroundings of a module that runs alone: its own globals, some given buffers, and the
 * library.
 */
public final class ClosedWorld implements Environment {
  private final Program program;
  private final Library library = new Library();
  private final Map<MemoryObject, Contents> given = new HashMap<>();

  public ClosedWorld(Program program) {
    this.program = program;
  }

  /** Says what a buffer or a global starts with. */
  public void give(MemoryObject object, Contents contents) {
    given.put(object, contents);
  }

  public Streams streams() {
    return library.streams();
  }

  @Override
  public Contents open(MemoryObject object, Machine machine) {
    Contents contents =
        given.containsKey(object) ? given.get(object) : program.initial(object, machine.meter());
    if (contents == null && object.label().equals(Program.VECTOR_BUFFER)) {
      return Contents.uninitialized(machine.meter(), object.size(), true);
    }
    return contents != null
        ? contents
        : Contents.pending(
            machine.meter(),
            object.size(),
            (offset, scalar, reader) -> {
              throw Stop.unsupported("it reads %s, which the module only declares", object.label());
            });
  }

  @Override
  public void call(MemoryObject function, Invocation call, List<Datum> arguments, Machine machine) {
    boolean isBarrier =
        function.label().equals(CallMeanings.ASSEMBLY + "\"\"") && call.resultForms().isEmpty();
    if (!isBarrier && !library.call(function, call, arguments, machine)) {
      throw Stop.unsupported(
          "'%s' has no body in the module, and is not among the library functions that can be executed",
          function.label());
    }
  }
}
