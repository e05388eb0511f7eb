package dev.stride.core.dialect.tensor;

import dev.stride.core.dialect.declare.Dialect;
import java.util.List;

/** Lists the operations of the {@code tensor} dialect. */
public final class TensorDialect {
  public static final Dialect DIALECT = Dialect.partial("tensor", List.of(), (name, in) -> null);

  private TensorDialect() {}
}
