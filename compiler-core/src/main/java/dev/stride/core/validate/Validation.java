package dev.stride.core.validate;

import dev.stride.core.support.Spelling;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The result of comparing two modules.
 *
 * @param pass the one that first made a difference, if passes made the second module
 */
public record Validation(
    List<FunctionVerdict> functions,
    List<String> onlyBefore,
    List<String> onlyAfter,
    @Nullable String pass) {
  /** The worst of the functions', and inconclusive if there are none. */
  public Verdict verdict() {
    return worst().map(FunctionVerdict::verdict).orElse(Verdict.INCONCLUSIVE);
  }

  /** The first function that has the verdict. */
  public Optional<FunctionVerdict> worst() {
    return functions.stream().min(Comparator.comparing(FunctionVerdict::verdict).reversed());
  }

  public int runs() {
    return functions.stream().mapToInt(FunctionVerdict::runs).sum();
  }

  /** Null if all agreed. */
  public @Nullable String reason() {
    FunctionVerdict worst = worst().orElse(null);
    if (worst == null) {
      return "no function is defined in both modules";
    }
    return worst.reason() == null
        ? null
        : "'" + Spelling.abbreviate(worst.name()) + "': " + worst.reason();
  }
}
