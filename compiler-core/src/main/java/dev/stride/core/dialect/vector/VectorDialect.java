package dev.stride.core.dialect.vector;

import dev.stride.core.dialect.declare.Dialect;
import java.util.List;

/** Lists the operations of the {@code vector} dialect. */
public final class VectorDialect {
  public static final Dialect DIALECT = Dialect.partial("vector", List.of(), (name, in) -> null);

  private VectorDialect() {}
}
