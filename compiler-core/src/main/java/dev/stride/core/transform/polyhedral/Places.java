package dev.stride.core.transform.polyhedral;

import dev.stride.core.ir.Operation;
import dev.stride.core.pass.PassContext;
import dev.stride.core.support.SourceLocation;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Adds to structured data where something stands: its {@code line} in the input, and its {@code
 * source} if the IR has debug information.
 *
 * @param loopStarts gives the place in the source of the loop at an operation
 */
record Places(PassContext context, Function<Operation, @Nullable SourceLocation> loopStarts) {
  Map<String, Object> at(Operation op, Map<String, Object> data) {
    return put(op, context.notation().sourceOf(op), data);
  }

  Map<String, Object> around(Operation op, Map<String, Object> data) {
    return put(op, loopStarts.apply(op), data);
  }

  private Map<String, Object> put(
      Operation op, @Nullable SourceLocation location, Map<String, Object> data) {
    context.putLine(data, op);
    if (location != null && location.line() > 0) {
      String file = location.file().substring(location.file().lastIndexOf('/') + 1);
      data.put("source", file + ":" + location.line());
    }
    return data;
  }
}
