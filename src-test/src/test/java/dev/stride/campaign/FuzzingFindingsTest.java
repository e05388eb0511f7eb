package dev.stride.campaign;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.api.command.ShellCommand;
import dev.stride.api.command.ShellRequest;
import dev.stride.core.driver.CompileResult;
import dev.stride.service.http.CommandRoute;
import dev.stride.testing.Core;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openjdk.jol.info.GraphLayout;

/** Holds the findings of the fuzzers that no file test can, whose input mlir-opt must read. */
class FuzzingFindingsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"a.b\"() {a = #llvm.di_a.b<>} : () -> ()",
        "\"a.b\"() {a = #llvm.di_a<1>, b = #llvm.di_a<2>, c = #llvm.di_a1<>} : () -> ()",
        "\"a.b\"() {a = #llvm.di_a<1, // ) >\n (a >= b) - >} : () -> ()",
        "func.func private @f(!pto.tile_buf<vec, // rows > (columns\n 8x8xf32 - >)",
        "\"a.b\"() {a = #llvm.di_a<#llvm.di_b<>c>} : () -> ()",
        "pto.new_op <a - >"
      })
  void validMlirSurvivesARoundTrip(String ir) {
    assertThat(FuzzingTarget.named("mlir").check(ir.getBytes(UTF_8))).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "a.b"() {a = #llvm<"di_a b"<>>} : () -> () | the name of an attribute
          func.func private @f(!pto.tile_buf<vec // >) | never closed
          !t = i32 %0 = pto.new_op 1 to !t | ':' before a type
          """)
  void mlirThatCouldNotBePrintedIsRefused(String ir, String message) {
    assertThat(Core.compile(ir, ""))
        .isInstanceOfSatisfying(
            CompileResult.Failure.class,
            failure -> assertThat(failure.message()).contains(message));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "severity":"error" | "severity":null
          "code":"c" | "code":null
          "message":"m" | "message":null
          "file":"a.c" | "file":null
          "name":"dce" | "name":null
          "counters":{"n":1} | "counters":null
          "n":1 | "n":null
          "micros":2} | "micros":2}\\nnull
          """)
  void anOutcomeThatLacksAPartIsWrongUsage(String part, String damaged) {
    String request =
        FuzzingCommand.start("--sarif s --junit j --expect dce.n=1", "finish")
            + """
            ~outcomes={"name":"a","status":"OK","log":"","diagnostics":[{"severity":"error",\
            "code":"c","message":"m","source":{"file":"a.c"}}],"passes":[{"name":"dce","micros":1,\
            "changed":true,"operationsAfter":1,"counters":{"n":1},"declined":{}}],"micros":2}""";
    FuzzingCommand command = new FuzzingCommand();
    assertThat(command.replyTo(request)).endsWith("exit 0\n");
    assertThat(command.replyTo(request.replace(part, damaged.translateEscapes())))
        .contains("the outcomes of the files are damaged")
        .endsWith("exit 2\n");
  }

  @Test
  void cachedFlagsKeepNothingOfTheirFirstRequest() {
    Map<List<String>, ShellCommand.Flags> cache = new HashMap<>();
    List<Long> sizes = new ArrayList<>();
    for (String flag : List.of("-dce", "-sroa")) {
      ShellRequest request =
          new ShellRequest(List.of(flag), ShellRequest.Step.CHECK, List.of(), List.of(), "");
      ShellCommand.run(request, new CommandRoute(), cache).join();
      sizes.add(GraphLayout.parseInstance(cache).totalSize());
    }
    assertThat(sizes.get(1) - sizes.get(0)).isBetween(1L, 2048L);
  }
}
