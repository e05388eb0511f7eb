package dev.stride.core.dialect.gpu;

import dev.stride.core.dialect.declare.Dialect;
import java.util.List;

/** Lists the operations of the {@code gpu} dialect. */
public final class GpuDialect {
  public static final Dialect DIALECT = Dialect.partial("gpu", List.of(), (name, in) -> null);

  private GpuDialect() {}
}
