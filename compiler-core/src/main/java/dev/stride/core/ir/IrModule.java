package dev.stride.core.ir;

import java.util.ArrayList;
import java.util.List;

/** A translation unit. The one block of {@code root} contains its functions and globals. */
public record IrModule(Context context, Operation root) {
  /** Returns the functions that have a body, in order. */
  public List<Operation> functions() {
    return functionsIn(root);
  }

  /** Returns the functions with a body that are {@code op} or are nested in it, in order. */
  public static List<Operation> functionsIn(Operation op) {
    List<Operation> functions = new ArrayList<>();
    collect(op, functions);
    return functions;
  }

  private static void collect(Operation op, List<Operation> functions) {
    if (!(op.kind() instanceof FunctionLike)) {
      for (int index = 0; index < op.regions().size(); index++) {
        op.regions().get(index).forEachOperation(inner -> collect(inner, functions));
      }
    } else if (!op.body().isEmpty()) {
      functions.add(op);
    }
  }
}
