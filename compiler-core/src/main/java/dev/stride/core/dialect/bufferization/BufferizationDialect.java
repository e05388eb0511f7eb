package dev.stride.core.dialect.bufferization;

import dev.stride.core.dialect.declare.Dialect;
import java.util.List;

/** Lists the operations of the {@code bufferization} dialect. */
public final class BufferizationDialect {
  public static final Dialect DIALECT =
      Dialect.partial("bufferization", List.of(), (name, in) -> null);

  private BufferizationDialect() {}
}
