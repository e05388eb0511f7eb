package dev.stride.core.driver;

import dev.stride.core.ir.Language;
import dev.stride.core.pass.PassManager;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.support.SourceText;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The input of a request, and what to do with it.
 *
 * @param name the module's name in the output
 * @param language the input's language, or null to detect it
 * @param printFunction the only function that printing passes look at, or null for all
 * @param remarkPasses the only passes that report remarks, or null to let {@link Option#REMARKS}
 *     decide for all
 */
public record CompileJob(
    SourceText source,
    String name,
    @Nullable Language language,
    Pipeline pipeline,
    Set<Option> options,
    @Nullable String printFunction,
    @Nullable Set<String> remarkPasses) {

  public CompileJob(
      SourceText source,
      String name,
      @Nullable Language language,
      Pipeline pipeline,
      Set<Option> options) {
    this(source, name, language, pipeline, options, null, null);
  }

  boolean has(Option option) {
    return options.contains(option);
  }

  PassManager.Options passOptions() {
    // A snapshot is printed, and printing needs valid IR.
    boolean verifyEach = has(Option.VERIFY_EACH) || has(Option.SNAPSHOTS);
    return new PassManager.Options(
        has(Option.IGNORE_OPTNONE),
        verifyEach,
        pass -> remarkPasses == null ? has(Option.REMARKS) : remarkPasses.contains(pass),
        has(Option.STRUCTURED),
        printFunction);
  }
}
