package dev.stride.core.ir;

import java.util.ArrayList;
import java.util.List;

/** A whole translation unit: {@code root} has one block, which lists its functions and globals. */
public record IrModule(Context context, Operation root) {
  /** The functions that have a body, in order. */
  public List<Operation> functions() {
    return functionsIn(root);
  }

  /** The functions with a body that an operation is or holds, in order. */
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
