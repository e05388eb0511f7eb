package dev.stride;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.driver.PassRegistry;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.pass.PassParameter;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.Severity;
import dev.stride.filecheck.IrCase;
import dev.stride.testing.Resources;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What CI jobs may assert on has to be written down. */
class DocumentationTest {
  private static void assertMentioned(String page, Stream<String> names) {
    String text = Resources.read(Path.of("..", "docs", page));
    names.forEach(name -> assertThat(text).as(page).contains("`" + name + "`"));
  }

  @Test
  void passesAndTheirCounters() {
    assertMentioned(
        "passes.md",
        PassRegistry.STANDARD.all().stream()
            .flatMap(pass -> Stream.concat(Stream.of(pass.name()), pass.counters().stream())));
  }

  @Test
  void theArchitectureNamesTheClassOfEachPass() throws ReflectiveOperationException {
    Map<String, String> classes = new HashMap<>();
    Matcher row =
        Pattern.compile("(?m)^\\| (`[a-z].*`) \\| `([\\w.]+)` \\|$")
            .matcher(Resources.read(Path.of("..", "docs", "architecture.md")));
    while (row.find()) {
      Stream.of(row.group(1).split(", "))
          .forEach(name -> classes.put(name.replace("`", ""), row.group(2)));
    }
    for (PassDefinition pass : PassRegistry.STANDARD.all()) {
      assertThat(classes).containsKey(pass.name());
      List<Object> constants = new ArrayList<>();
      for (Field field :
          Class.forName("dev.stride.core.transform." + classes.get(pass.name())).getFields()) {
        constants.add(field.get(null));
      }
      assertThat(constants).as(pass.name()).contains(pass);
    }
  }

  @Test
  void theParametersOfPasses() {
    assertMentioned(
        "passes.md",
        PassRegistry.STANDARD.all().stream()
            .flatMap(pass -> pass.parameters().stream())
            .map(PassParameter::name));
  }

  @Test
  void theTableOfMlirOperationsIsTheRegistry() {
    String rows = Dialects.ALL.stream().map(DocumentationTest::rowOf).collect(Collectors.joining());
    assertThat(Resources.read(Path.of("..", "docs", "mlir.md"))).endsWith("| --- | --- |\n" + rows);
  }

  private static String rowOf(Dialect dialect) {
    return dialect.ops().stream()
        .map(op -> op.name().substring(dialect.name().length() + 1))
        .sorted()
        .collect(Collectors.joining("`, `", "| `" + dialect.name() + "` | `", "` |\n"));
  }

  @Test
  void errorCodes() {
    assertMentioned("api.md", Arrays.stream(ErrorCode.values()).map(ErrorCode::spelling));
  }

  @Test
  void theCodesOfWarningsAndRemarksThatTheFileTestsProduce() {
    IrCase.all().stream()
        .flatMap(test -> test.compile().diagnostics().stream())
        .forEach(
            each ->
                assertMentioned(
                    each.severity() == Severity.REMARK ? "passes.md" : "api.md",
                    Stream.of(each.code())));
  }
}
