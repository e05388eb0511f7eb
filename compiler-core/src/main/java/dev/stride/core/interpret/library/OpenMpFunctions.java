package dev.stride.core.interpret.library;

import dev.stride.core.machine.CallDescriptor;
import java.util.List;

/** The part of the GOMP interface that generated loops use. The team always has a single thread. */
final class OpenMpFunctions {
  /** More than one, so that code which asks goes on to start a team. */
  private static final int MAX_THREADS = 2;

  private OpenMpFunctions() {}

  static void addTo(Library.Table table) {
    table.add("omp_get_max_threads", ":i", call -> call.finish(MAX_THREADS));
    table.add("GOMP_parallel", "ppii:", OpenMpFunctions::runTeam);
  }

  private static void runTeam(LibraryCall call) {
    CallDescriptor site = call.site();
    CallDescriptor inner =
        new CallDescriptor(
            site.op(), site.argLayouts().subList(1, 2), List.of(), site.results(), site.unwind());
    call.machine().call(call.pointer(0), inner, List.of(call.arguments().get(1)));
  }
}
