package dev.stride.core.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.support.Severity;
import dev.stride.filecheck.IrCase;
import dev.stride.testing.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A code that the catalogue lacks would be refused as a misspelling. */
class RemarkCodesTest {
  private static final Pattern REPORT =
      Pattern.compile(
          "\\b(?:applied|countApplied|declined?|refuse|warn|RewritePattern\\.of)\\(\\s*(?:[\\w.()]+,\\s*)?\"([a-z-]+)\",");
  private static final Pattern TABLE =
      Pattern.compile("(?m)^\\| (?:remark|rule|warning) \\|.*\\n((?:\\|.*\\n)++)");

  private static Stream<String> find(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1));
  }

  private static void assertListed(Stream<String> codes, int least) {
    List<String> found = codes.distinct().toList();
    assertThat(found).hasSizeGreaterThanOrEqualTo(least).isSubsetOf(JobSettings.CODES);
  }

  @Test
  void theCodesThatTheSourceSpellsOut() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("..", "compiler-core", "src", "main", "java"))) {
      assertListed(
          files.filter(Files::isRegularFile).flatMap(file -> find(REPORT, Resources.read(file))),
          80);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "analysis.access.AffineAddresses$Reason",
        "analysis.dependence.Dependence$Reason",
        "analysis.scev.CouldNotCompute",
        "polyhedral.extract.RejectReason$Reason",
        "polyhedral.schedule.AppliedTransform$Kind",
        "transform.flow.CFGChange",
        "transform.postupdate.Refusal",
        "transform.scalar.PromotionObstacle$Reason"
      })
  void theCodesThatAreNamesOfConstants(String type) throws ClassNotFoundException {
    assertListed(
        Stream.of(Class.forName("dev.stride.core." + type).getEnumConstants())
            .map(each -> ((Enum<?>) each).name().toLowerCase(Locale.ROOT).replace('_', '-')),
        5);
  }

  @Test
  void theCodesInTheTablesOfTheManual() {
    assertListed(
        Stream.of("passes.md", "api.md")
            .flatMap(page -> find(TABLE, Resources.read(Path.of("..", "docs", page))))
            .flatMap(String::lines)
            .flatMap(row -> find(Pattern.compile("`([a-z-]+)`"), row.split("\\|", -1)[1])),
        100);
  }

  @Test
  void theCodesThatTheFileTestsProduce() {
    assertListed(
        IrCase.all().stream()
            .flatMap(test -> test.compile().diagnostics().stream())
            .filter(each -> each.severity() != Severity.ERROR)
            .map(each -> each.code()),
        100);
  }
}
