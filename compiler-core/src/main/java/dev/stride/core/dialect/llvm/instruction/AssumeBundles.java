package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Memory;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.ObjectBytes;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import java.util.Arrays;
import java.util.List;

/** Checks the operand bundles of {@code llvm.assume} at run time. Unknown tags are ignored. */
final class AssumeBundles {
  private AssumeBundles() {}

  static void translate(Operation call, Assembler code) {
    CallSite site = CallSite.of(call);
    int first = 1 + site.argumentCount();
    for (CallSite.Bundle bundle : site.bundles()) {
      if (List.of("noundef", "nonnull", "align", "dereferenceable", "separate_storage")
              .contains(bundle.tag())
          && bundle.size() > 0) {
        List<Value> inputs = call.operands(first, first + bundle.size());
        code.act(inputs, (frame, in) -> check(bundle.tag(), in, frame.memory()));
      }
      first += bundle.size();
    }
  }

  private static void check(String tag, RuntimeValue[] in, Memory memory) {
    boolean defined = Arrays.stream(in).allMatch(v -> v instanceof Bits || v instanceof Pointer);
    if (!(tag.equals("noundef") ? Numbers.isDefined(in[0]) : (defined && holds(tag, in, memory)))) {
      throw StopException.undefined("the assumption '%s' does not hold", tag);
    }
  }

  private static boolean holds(String tag, RuntimeValue[] in, Memory memory) {
    long second = in.length > 1 ? Numbers.low(in[1]) : 0;
    return switch (tag) {
      case "nonnull" -> Numbers.low(in[0]) != 0;
      case "align" ->
          second <= 1
              || (Numbers.low(in[0]) - (in.length > 2 ? Numbers.low(in[2]) : 0)) % second == 0;
      case "dereferenceable" ->
          second == 0
              || memory.locate(in[0], second, 1, "promise").contents().state()
                  == ObjectBytes.State.LIVE;
      default ->
          !(in[0] instanceof Pointer left
              && in[in.length - 1] instanceof Pointer right
              && left.object() != null
              && left.object() == right.object());
    };
  }
}
