package dev.stride.core.validate;

import dev.stride.core.ir.Operation;
import dev.stride.core.support.SourceText;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result of comparing one function.
 *
 * @param runs on how many inputs the original was defined and the two agreed
 * @param missed the first of the original's blocks that none of those runs reached
 * @param reason what differs, or why nothing can be said
 * @param input arguments and buffers that show the difference
 * @param position the operation that the reason speaks of, if any
 */
public record FunctionVerdict(
    String name,
    Verdict verdict,
    int runs,
    int blocksCovered,
    int blocks,
    List<String> missed,
    @Nullable String reason,
    @Nullable Map<String, Object> input,
    SourceText.@Nullable Position position) {
  /** For a function of which nothing can be said, because it could not be run at all. */
  public static FunctionVerdict notRun(Operation function, String reason) {
    return new FunctionVerdict(
        TranslationValidator.nameOf(function),
        Verdict.INCONCLUSIVE,
        0,
        0,
        new Coverage(function).total(),
        List.of(),
        reason,
        null,
        null);
  }
}
