package dev.stride.core.machine;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function as a flat list of steps over numbered registers, which runs without recursion. */
public final class CompiledFunction {
  private final List<Type> parameterTypes;
  private final List<Type> resultTypes;
  final Step[] steps;

  /** The operation that each step belongs to. */
  final Operation[] owners;

  /** The initial registers, which are null except for constants. */
  final @Nullable RuntimeValue[] template;

  final Map<Value, Integer> registerOf;
  final Registers parameters;
  final long footprint;

  CompiledFunction(
      Assembler code, Registers parameters, List<Type> parameterTypes, List<Type> resultTypes) {
    this.steps = code.steps.toArray(Step[]::new);
    this.owners = code.owners.toArray(Operation[]::new);
    this.template = code.template.toArray(RuntimeValue[]::new);
    this.registerOf = code.registerOf;
    this.footprint = code.footprint;
    this.parameters = parameters;
    this.parameterTypes = parameterTypes;
    this.resultTypes = resultTypes;
  }

  /** Returns true if the types match. A call may pass extra arguments and ignore the results. */
  boolean accepts(CallDescriptor call) {
    return startsWith(call.argLayouts(), parameterTypes)
        && (call.resultLayouts().isEmpty()
            || (call.resultLayouts().size() == resultTypes.size()
                && startsWith(call.resultLayouts(), resultTypes)));
  }

  private static boolean startsWith(List<ValueLayout> layouts, List<Type> types) {
    boolean alike = layouts.size() >= types.size();
    for (int index = 0; alike && index < types.size(); index++) {
      alike = Type.same(layouts.get(index).type(), types.get(index));
    }
    return alike;
  }

  /** Returns the function, or other operation, that this was compiled from. */
  public Operation source() {
    return owners[owners.length - 1];
  }
}
