package dev.stride.core.validate;

import dev.stride.core.support.Spelling;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The result of validating two modules.
 *
 * @param pass the first pass that introduced a difference, if our passes produced the target
 */
public record Validation(
    List<FunctionVerdict> functions,
    List<String> onlyBefore,
    List<String> onlyAfter,
    @Nullable String pass) {
  /** Returns the worst verdict of any function, or inconclusive if there are no functions. */
  public Verdict verdict() {
    return worst().map(FunctionVerdict::verdict).orElse(Verdict.INCONCLUSIVE);
  }

  /** Returns the first function with the worst verdict. */
  public Optional<FunctionVerdict> worst() {
    return functions.stream().min(Comparator.comparing(FunctionVerdict::verdict).reversed());
  }

  /** Returns true if the modules agree and every function was proved. */
  public boolean proved() {
    return verdict() == Verdict.AGREED && functions.stream().allMatch(FunctionVerdict::proved);
  }

  public int runs() {
    return functions.stream().mapToInt(FunctionVerdict::runs).sum();
  }

  /** Returns the reason for the verdict, or null if all functions agreed. */
  public @Nullable String reason() {
    FunctionVerdict worst = worst().orElse(null);
    if (worst == null) {
      return "no function is defined in both modules";
    }
    return worst.verdict() == Verdict.AGREED
        ? null
        : "'" + Spelling.abbreviate(worst.name()) + "': " + worst.reason();
  }
}
