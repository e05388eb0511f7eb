package dev.stride.core.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stride.core.ir.Language;
import dev.stride.core.pass.PassArguments;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.pass.PassParameter;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.pass.PipelineException;
import dev.stride.core.transform.Verify;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PipelineTest {
  private static final PassParameter.Switch FAST = new PassParameter.Switch("fast", "", true);
  private static final PassParameter.Count SIZE = new PassParameter.Count("size", "", 32, 1, 64);

  private static final PassRegistry REGISTRY =
      PassRegistry.STANDARD.with(
          new PassDefinition(
              "tile",
              PassDefinition.Role.CHECK,
              "",
              Set.of(Language.LLVM),
              List.of(FAST, SIZE),
              List.of(),
              arguments -> new Verify()));

  private static List<Pipeline.Step> parse(String... entries) {
    return Pipeline.parse(List.of(entries), REGISTRY).steps();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mem2reg,print<loops>,dce",
        " mem2reg , print< loops > ,\ndce ",
        "function(mem2reg,print<loops>),function(dce),function()",
        "module(cgscc(function<eager-inv>(mem2reg,loop(print<loops>)))),dce<>",
        "builtin.module(func.func(mem2reg{}, print<loops>), any(dce))"
      })
  void groupsOnlyGroup(String text) {
    assertThat(parse(text))
        .extracting(step -> step.pass().name())
        .containsExactly("mem2reg", "print<loops>", "dce");
  }

  @Test
  void entriesRunTogetherAndBlankOnesAreNothing() {
    assertThat(parse("function(mem2reg", "dce)", "", "verify")).hasSize(3);
    assertThat(parse(" ")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "tile, true, 32",
    "tile<no-fast;size=8>, false, 8",
    "tile{fast=false size=64}, false, 64",
    "tile<no-fast;fast>, true, 32"
  })
  void parametersComeInBothSyntaxes(String text, boolean fast, int size) {
    PassArguments arguments = parse(text).get(0).arguments();
    assertThat(arguments.get(FAST)).isEqualTo(fast);
    assertThat(arguments.get(SIZE)).isEqualTo(size);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          mem2rag          | unknown pass 'mem2rag'; the nearest is 'mem2reg'
          --dce            | the nearest is 'dce'
          print<dom-tree>  | the nearest is 'print<domtree>'
          funtion(dce)     | the nearest is 'function'
          tile<sise=3>     | unknown parameter of tile 'sise'; the nearest is 'size'
          dce<fast>        | unknown parameter of dce 'fast'; there are none
          tile<size=65>    | must be a whole number from 1 to 64
          tile<size>       | must be a whole number from 1 to 64
          tile{fast=maybe} | must be true or false
          function(dce     | expected ',' or ')' at character 13
          dce,,dce         | expected the name of a pass at character 5
          dce verify       | expected ',' or the end at character 5
          print<loops      | expected '>' at character 12
          """)
  void mistakesAreNamed(String text, String message) {
    assertThatThrownBy(() -> parse(text))
        .isInstanceOf(PipelineException.class)
        .hasMessageContaining(message);
  }

  @Test
  void depthAndLengthAreBounded() {
    assertThatThrownBy(() -> parse("module(".repeat(100_000))).hasMessageContaining("256");
    assertThatThrownBy(() -> parse("dce,".repeat(1000) + "dce"))
        .hasMessageContaining("at most 1000");
  }
}
