package dev.stride.core.dialect.llvm.type;

import dev.stride.core.ir.Type;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a function takes and returns. */
public record FunctionType(Type result, List<Type> parameters, boolean variadic) implements Type {
  /**
   * Spelt out because every call of an intrinsic is compared, and most parts are shared objects.
   */
  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof FunctionType that)
        || variadic != that.variadic
        || parameters.size() != that.parameters.size()) {
      return false;
    }
    for (int index = 0; index < parameters.size(); index++) {
      if (!Type.same(parameters.get(index), that.parameters.get(index))) {
        return false;
      }
    }
    return Type.same(result, that.result);
  }

  @Override
  public int hashCode() {
    return Objects.hash(result, parameters, variadic);
  }
}
