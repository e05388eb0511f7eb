package dev.stride.core.dialect.linalg;

import dev.stride.core.dialect.arith.ArithDialect;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.index.IndexDialect;
import dev.stride.core.dialect.math.MathDialect;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The operations from which the reader builds the bodies that custom syntax leaves out. */
final class PayloadOps {
  private static final Map<String, DeclaredOp> BY_NAME =
      Dialect.join(
              ArithDialect.dialect().ops(),
              MathDialect.DIALECT.ops(),
              IndexDialect.DIALECT.ops(),
              List.of(StructuredOp.INDEX))
          .stream()
          .collect(Collectors.toUnmodifiableMap(DeclaredOp::name, kind -> kind));

  private PayloadOps() {}

  static @Nullable DeclaredOp find(String name) {
    return BY_NAME.get(name);
  }
}
