package dev.stride.core.machine;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function as a flat list of steps over numbered registers, which runs without recursion. */
public final class CompiledFunction {
  /** The parameter and result types of the function. */
  record Interface(List<Type> parameters, List<Type> results) {}

  private final Interface types;
  final Step[] actions;

  /** The operation that each step belongs to. */
  final Operation[] owners;

  /** The initial registers, which are null except for constants. */
  final @Nullable RuntimeValue[] template;

  final Map<Value, Integer> registerOf;
  final Registers parameters;
  final long footprint;

  CompiledFunction(
      List<Step> actions,
      List<Operation> owners,
      List<@Nullable RuntimeValue> template,
      Map<Value, Integer> registerOf,
      Registers parameters,
      long footprint,
      Interface types) {
    this.types = types;
    this.actions = actions.toArray(Step[]::new);
    this.owners = owners.toArray(Operation[]::new);
    this.template = template.toArray(RuntimeValue[]::new);
    this.registerOf = registerOf;
    this.parameters = parameters;
    this.footprint = footprint;
  }

  /** Returns true if the types match. A call may pass extra arguments and ignore the results. */
  boolean accepts(CallDescriptor call) {
    return startsWith(call.argumentForms(), types.parameters)
        && (call.resultForms().isEmpty()
            || (call.resultForms().size() == types.results.size()
                && startsWith(call.resultForms(), types.results)));
  }

  private static boolean startsWith(List<ValueLayout> forms, List<Type> types) {
    boolean alike = forms.size() >= types.size();
    for (int index = 0; alike && index < types.size(); index++) {
      alike = Type.same(forms.get(index).type(), types.get(index));
    }
    return alike;
  }

  /** Returns the function, or other operation, that this was compiled from. */
  public Operation source() {
    return owners[owners.length - 1];
  }
}
