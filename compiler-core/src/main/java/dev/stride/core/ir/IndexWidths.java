package dev.stride.core.ir;

import java.util.HashMap;
import java.util.Map;

/**
 * How many bits MLIR's {@code index} has. As in MLIR, that is no part of the type: the data layout
 * of the nearest module that states a width decides.
 */
public final class IndexWidths {
  /** The width where no layout states one. */
  public static final int DEFAULT = Long.SIZE;

  private final Map<Operation, Integer> stated = new HashMap<>();

  /** Records the width that holds inside an operation. */
  public void state(Operation scope, int width) {
    stated.put(scope, width);
  }

  /** The width in and around an operation. One that is in no module has the default. */
  public static int at(Operation op) {
    Region near = op.isAttached() ? op.block().region() : op.regions().isEmpty() ? null : op.body();
    Map<Operation, Integer> stated = near == null ? Map.of() : near.context().indexWidths().stated;
    Operation scope = op;
    while (!stated.isEmpty() && !stated.containsKey(scope) && scope.isAttached()) {
      scope = scope.parent();
    }
    return stated.getOrDefault(scope, DEFAULT);
  }
}
