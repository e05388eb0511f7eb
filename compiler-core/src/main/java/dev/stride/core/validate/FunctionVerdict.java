package dev.stride.core.validate;

import dev.stride.core.ir.Operation;
import dev.stride.core.support.SourceText;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result of validating one function.
 *
 * @param proved whether a solver showed that no input differs
 * @param runs the number of inputs on which the source was defined and the target refined it
 * @param missed the first few blocks of the source that none of those runs reached
 * @param reason what differs, why the result is inconclusive, or that a proof is vacuous
 * @param input the arguments and buffers of a counterexample
 * @param position the position of the operation that the reason refers to, or null
 */
public record FunctionVerdict(
    String name,
    Verdict verdict,
    boolean proved,
    int runs,
    int blocksCovered,
    int blocks,
    List<String> missed,
    @Nullable String reason,
    @Nullable Map<String, Object> input,
    SourceText.@Nullable Position position) {
  /** Returns the verdict for a symbol whose difference needs no run to be seen. */
  static FunctionVerdict differing(
      String name, String reason, SourceText.@Nullable Position position) {
    return new FunctionVerdict(
        name, Verdict.DIFFERS, false, 0, 0, 0, List.of(), reason, null, position);
  }

  FunctionVerdict asInconclusive(String doubt) {
    return new FunctionVerdict(
        name,
        Verdict.INCONCLUSIVE,
        false,
        runs,
        blocksCovered,
        blocks,
        missed,
        reason + doubt,
        input,
        position);
  }

  /** Returns an inconclusive verdict for a function that could not be run at all. */
  public static FunctionVerdict notRun(Operation function, String reason) {
    return new FunctionVerdict(
        TranslationValidator.nameOf(function),
        Verdict.INCONCLUSIVE,
        false,
        0,
        0,
        new Coverage(function).total(),
        List.of(),
        reason,
        null,
        null);
  }
}
