package dev.stride.core.validate;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.ObjectBytes;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.Tracer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Shows that a run never ends, by finding the same state twice, with Brent's algorithm. It looks at
 * the blocks of function bodies, where the registers and memory are all the state there is.
 */
final class CycleDetector implements Tracer {
  private static final String FOREVER = "forever";

  /** A cycle that writes more bytes than this is not found. */
  private static final int MAX_WRITTEN = 256;

  private record Place(MemoryObject object, long offset) {}

  private record Contents(int tag, int value, @Nullable Object payload) {}

  private record State(
      Block block, StackFrame frame, List<@Nullable RuntimeValue> registers, long interactions) {}

  private final MockEnvironment env;
  private final Tracer next;

  /** What the bytes that have been written since the saved state held then. */
  private final Map<Place, Contents> overwritten = new HashMap<>();

  private @Nullable State saved;
  private long written;
  private long count;

  /** Creates a detector that passes all that it sees on to another tracer. */
  CycleDetector(MockEnvironment env, Tracer next) {
    this.env = env;
    this.next = next;
  }

  static boolean foundCycleIn(RunOutcome outcome) {
    return outcome.arguments().equals(List.of(FOREVER));
  }

  @Override
  public void entered(Block block, StackFrame frame) {
    next.entered(block, frame);
    if (block.index() == 0 || !(block.parent().parentOp().kind() instanceof FunctionLike)) {
      return;
    } else if (saved != null
        && saved.block == block
        && saved.frame == frame
        && isUnchanged(saved)) {
      throw StopException.exited("it loops %s", FOREVER);
    }
    // The first blocks are skipped, since most runs are short.
    if (++count >= Long.SIZE && Long.bitCount(count) == 1) {
      saved = new State(block, frame, frame.saveRegisters(), env.interactions());
      overwritten.clear();
      written = 0;
    }
  }

  private boolean isUnchanged(State state) {
    return state.interactions == env.interactions()
        && state.frame.hasRegisters(state.registers)
        && overwritten.entrySet().stream()
            .allMatch(
                each -> each.getValue().equals(contents(each.getKey(), state.frame.machine())));
  }

  @Override
  public void accessed(
      Machine machine, MemoryObject object, long offset, long size, boolean writes) {
    next.accessed(machine, object, offset, size, writes);
    if (saved != null && writes) {
      written += size;
      if (written > MAX_WRITTEN) {
        saved = null;
        return;
      }
      for (long at = offset; at < offset + size; at++) {
        overwritten.computeIfAbsent(new Place(object, at), place -> contents(place, machine));
      }
    }
  }

  private static Contents contents(Place place, Machine machine) {
    ObjectBytes bytes = machine.memory().contents(place.object);
    return new Contents(
        bytes.tag(place.offset), bytes.value(place.offset), bytes.payload(place.offset));
  }
}
