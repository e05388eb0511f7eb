package dev.stride.core.dialect.llvm.type;

import dev.stride.core.ir.Type;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The result and parameter types of a function. */
public record FunctionType(Type result, List<Type> parameters, boolean variadic) implements Type {
  /** Compares the parts by identity first. This is hot, as every intrinsic call is checked. */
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
