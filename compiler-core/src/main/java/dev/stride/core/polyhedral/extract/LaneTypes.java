package dev.stride.core.polyhedral.extract;

import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import java.util.List;

/**
 * The types that generated code puts into vectors: those whose vectors lie in memory as their
 * arrays do.
 */
public final class LaneTypes {
  private LaneTypes() {}

  public static boolean contains(Type type) {
    return type == FloatType.FLOAT
        || type == FloatType.DOUBLE
        || (type instanceof IntegerType integer
            && List.of(8, 16, 32, 64).contains(integer.width()));
  }
}
