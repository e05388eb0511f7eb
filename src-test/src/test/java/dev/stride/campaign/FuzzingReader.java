package dev.stride.campaign;

import dev.stride.core.driver.Compilation;
import dev.stride.core.driver.CompileJob;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.core.ir.Language;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.support.SourceText;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a module. If it is valid, it must survive being printed and read again. */
record FuzzingReader(Language language) implements FuzzingTarget {
  @Override
  public List<String> seeds() {
    return FuzzingSeeds.modules(language);
  }

  @Override
  public Stream<String> dictionary() {
    return FuzzingSeeds.words(language);
  }

  @Override
  public boolean check(byte[] input) {
    Set<Option> options = Set.of(Option.VERIFY_ROUNDTRIP, Option.OUTPUT_ONLY);
    CompileJob job =
        new CompileJob(new SourceText(input), "input", language, new Pipeline(List.of()), options);
    return FuzzingRuns.run(budget -> new Compilation(job, budget)) instanceof CompileResult.Success;
  }
}
