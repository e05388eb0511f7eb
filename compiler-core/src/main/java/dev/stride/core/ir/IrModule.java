package dev.stride.core.ir;

import java.util.ArrayList;
import java.util.List;

/** A whole translation unit: {@code root} has one block, which lists its functions and globals. */
public record IrModule(Context context, Operation root) {
  /** The functions that have a body, in order. */
  public List<Operation> functions() {
    List<Operation> functions = new ArrayList<>();
    root.body()
        .forEachOperation(
            op -> {
              if (op.kind() instanceof FunctionLike && !op.body().isEmpty()) {
                functions.add(op);
              }
            });
    return functions;
  }
}
