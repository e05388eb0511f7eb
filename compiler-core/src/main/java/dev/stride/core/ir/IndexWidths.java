package dev.stride.core.ir;

import java.util.HashMap;
import java.util.Map;

/**
 * Records the bit width of MLIR's {@code index}. As in MLIR, the width is not part of the type: it
 * comes from the data layout of the nearest enclosing module that specifies one.
 */
public final class IndexWidths {
  /** The width that applies if no data layout specifies one. */
  public static final int DEFAULT = Long.SIZE;

  private final Map<Operation, Integer> widths = new HashMap<>();

  /** Records the width that applies inside {@code scope}. */
  public synchronized void set(Operation scope, int width) {
    widths.put(scope, width);
  }

  /** Returns the width that applies to an operation, or the default if it is in no module. */
  public static int at(Operation op) {
    Region near = op.isAttached() ? op.block().parent() : op.regions().isEmpty() ? null : op.body();
    Map<Operation, Integer> stated = near == null ? Map.of() : near.context().indexWidths().widths;
    Operation scope = op;
    while (!stated.isEmpty() && !stated.containsKey(scope) && scope.isAttached()) {
      scope = scope.parentOp();
    }
    return stated.getOrDefault(scope, DEFAULT);
  }
}
