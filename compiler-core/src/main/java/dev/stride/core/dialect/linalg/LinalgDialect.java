package dev.stride.core.dialect.linalg;

import dev.stride.core.dialect.declare.Dialect;
import java.util.List;

/** Lists the operations of the {@code linalg} dialect. */
public final class LinalgDialect {
  public static final Dialect DIALECT = Dialect.partial("linalg", List.of(), (name, in) -> null);

  private LinalgDialect() {}
}
