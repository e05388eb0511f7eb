package dev.stride.scev;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * On clang's output, nearly all expressions and counts are opt's, up to flags and the order of
 * operands.
 */
class BesideOptTest {
  private static final String PRINT = "print<scalar-evolution>";
  private static final Pattern FACT =
      Pattern.compile(
          "(?m)^Classifying .*|^  (%\\S+) = .*\\n(?: {10}.*\\n)?  -->  (.*?) U: |^Loop (\\S+): (?:<multiple exits> )?backedge-taken count is (.*)");

  private static Set<String> factsOf(String listing) {
    Set<String> facts = new HashSet<>();
    String function = "";
    for (MatchResult match : FACT.matcher(listing).results().toList()) {
      int group = match.group(1) != null ? 1 : 3;
      if (match.group(group) == null) {
        function = match.group();
      } else if (!match.group(group).equals(match.group(group + 1))) {
        Stream<String> words =
            Pattern.compile("(<n[us]?w>|[ ()])+").splitAsStream(match.group(group + 1));
        facts.add(function + group + match.group(group) + words.sorted().toList());
      }
    }
    return facts;
  }

  @ParameterizedTest
  @CsvSource({"control.c, -O0", "numbers.c, -O1", "library.cpp, -O2"})
  void mostFactsAreTheSame(String program, String level) {
    Llvm.require();
    String ir =
        Llvm.opt(
                Llvm.lower(program, level).replace(" optnone", ""),
                "-S",
                "-passes=mem2reg,loop-simplify")
            .clean();
    Set<String> expected = factsOf(Llvm.opt(ir, "-passes=" + PRINT, "-disable-output").err());
    Set<String> found = factsOf(Core.success(ir, PRINT).output().toString());
    assertThat(expected).hasSizeGreaterThan(20);
    assertThat(expected.stream().filter(found::contains).count())
        .isGreaterThan(expected.size() * 92L / 100);
  }
}
