package dev.stride.campaign;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.Compilation;
import dev.stride.core.driver.CompileJob;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.core.driver.PassRegistry;
import dev.stride.core.ir.Language;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.pass.PipelineException;
import dev.stride.core.support.SourceText;
import dev.stride.filecheck.IrCase;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Runs the pipeline in the first line on the module in the others, and validates the result. A
 * language in place of the pipeline stands for random passes, so that each change to such an input
 * tries new ones.
 */
final class FuzzingPipeline implements FuzzingTarget {
  private static final Set<Option> OPTIONS =
      Set.of(Option.VERIFY_EACH, Option.REMARKS, Option.STRUCTURED, Option.VALIDATE);

  private static final List<String> GROUPS =
      List.of(
          "builtin.module(func.func(cse,canonicalize{top-down=false}))", "function(loop(licm))");

  @Override
  public List<String> seeds() {
    Stream<String> ownPasses =
        IrCase.all().stream()
            .filter(test -> !test.fails())
            .map(test -> test.passes() + "\n" + FuzzingSeeds.withoutComments(test.ir()));
    Stream<String> randomPasses =
        Stream.of(Language.values())
            .flatMap(
                language ->
                    FuzzingSeeds.modules(language).stream()
                        .map(module -> language.spelling() + "\n" + module));
    return Stream.of(ownPasses, randomPasses, GROUPS.stream())
        .flatMap(seeds -> seeds)
        .filter(seed -> seed.length() <= FuzzingSeeds.LONGEST)
        .toList();
  }

  @Override
  public Stream<String> dictionary() {
    return Stream.concat(
        PassRegistry.STANDARD.all().stream().flatMap(FuzzingPipeline::words),
        Stream.of(Language.values()).flatMap(FuzzingSeeds::words));
  }

  private static Stream<String> words(PassDefinition pass) {
    return Stream.concat(
        Stream.of("," + pass.name()),
        pass.parameters().stream().map(parameter -> "<" + parameter.name() + ">"));
  }

  @Override
  public boolean check(byte[] input) {
    int end = 0;
    while (end < input.length && input[end] != '\n') {
      end++;
    }
    SourceText module = new SourceText(Arrays.copyOfRange(input, end, input.length));
    Pipeline pipeline;
    try {
      pipeline = Pipeline.parse(List.of(passesOf(input, end)), PassRegistry.STANDARD);
    } catch (PipelineException refusal) {
      assertThat(refusal.getMessage()).isNotBlank();
      return false;
    }
    CompileJob job = new CompileJob(module, "input", null, pipeline, OPTIONS);
    return FuzzingRuns.run(budget -> new Compilation(job, FuzzingRuns.VALIDATION, budget))
        instanceof CompileResult.Success;
  }

  /** Returns the text of the pipeline for an input whose first line has this length. */
  static String passesOf(byte[] input, int length) {
    String line = new String(input, 0, length, UTF_8);
    return Stream.of(Language.values())
        .filter(language -> language.spelling().equals(line))
        .map(language -> RandomPipelines.draw(language, new Random(Arrays.hashCode(input))))
        .findAny()
        .orElse(line);
  }
}
