package dev.stride.core.dialect.nvvm;

import dev.stride.core.dialect.declare.Dialect;
import java.util.List;

/** Lists the operations of the {@code nvvm} dialect. */
public final class NvvmDialect {
  public static final Dialect DIALECT = Dialect.partial("nvvm", List.of(), (name, in) -> null);

  private NvvmDialect() {}
}
