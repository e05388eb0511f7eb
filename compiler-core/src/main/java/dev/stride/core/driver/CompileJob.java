package dev.stride.core.driver;

import dev.stride.core.ir.Language;
import dev.stride.core.pass.PassManager;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.pass.RemarkKind;
import dev.stride.core.pass.RemarkSelection;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.Lists;
import dev.stride.core.support.SourceText;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The input of a request, and what to do with it.
 *
 * @param name the module's name in the output
 * @param language the input's language, or null to detect it
 * @param printFunction the only function that printing passes look at, or null for all
 */
public record CompileJob(
    SourceText source,
    String name,
    @Nullable Language language,
    Pipeline pipeline,
    Set<Option> options,
    @Nullable String printFunction,
    JobSettings settings) {

  public CompileJob(
      SourceText source,
      String name,
      @Nullable Language language,
      Pipeline pipeline,
      Set<Option> options) {
    this(source, name, language, pipeline, options, null, JobSettings.DEFAULT);
  }

  boolean has(Option option) {
    return options.contains(option);
  }

  /** Returns true if an error spoils only its own chunk. All chunks share the memory. */
  boolean keepsGoingAfter(InvalidInputException error, Language detected) {
    return has(Option.KEEP_GOING)
        && detected == Language.MLIR
        && error.code() != ErrorCode.TOO_LARGE;
  }

  PassManager.Options passOptions() {
    // A snapshot is printed, and printing needs valid IR.
    boolean verifyEach =
        has(Option.VERIFY_EACH)
            || has(Option.SNAPSHOTS)
            || !settings.printBefore().isEmpty()
            || !settings.printAfter().isEmpty();
    return new PassManager.Options(
        has(Option.IGNORE_OPTNONE), verifyEach, remarks(), has(Option.STRUCTURED), printFunction);
  }

  /** The option {@code remarks} asks for those of all passes, unless a pattern chooses some. */
  private RemarkSelection remarks() {
    RemarkSelection chosen = settings.remarks();
    return has(Option.REMARKS) && chosen.passes().isEmpty()
        ? chosen.with(
            Set.copyOf(Lists.map(pipeline.steps(), step -> step.pass().name())),
            RemarkKind.values())
        : chosen;
  }
}
