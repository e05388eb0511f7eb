package dev.stride.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.api.CompileResponse;
import dev.stride.api.Example;
import dev.stride.core.driver.PassRegistry;
import dev.stride.core.pass.PassDefinition;
import java.net.URLEncoder;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The routes and fields that the playground is built on. */
class PlaygroundRoutesTest {
  private static final String TWO_NESTS =
      """
      func.func @other() { return }
      func.func @f(%A: memref<8xi32>, %n: index, %v: i32) {
        affine.for %i = 0 to %n {
          affine.store %v, %A[%i] : memref<8xi32>
        }
        affine.for %j = 1 to %n {
          affine.store %v, %A[0] : memref<8xi32>
        }
        return
      }
      """;

  private static RunningService service;

  @BeforeAll
  static void start() {
    service = new RunningService();
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  @Test
  void theExamplesCompileAndBetweenThemUseEveryPass() {
    Set<String> used = new HashSet<>();
    for (Example example :
        JsonMapper.shared().readValue(service.get("/v1/examples").text(), Example[].class)) {
      CompileResponse reply =
          service
              .post("validate&passes=" + URLEncoder.encode(example.passes(), UTF_8), example.ir())
              .success();
      assertThat(reply.validation().verdict()).as(example.title()).isEqualTo("agreed");
      assertThat(reply.diagnostics()).as(example.title()).isEmpty();
      assertThat(example.description()).endsWith(".");
      reply.metrics().passes().stream()
          .filter(run -> run.changed() || roleOf(run.name()) != PassDefinition.Role.TRANSFORM)
          .forEach(run -> used.add(run.name()));
    }
    assertThat(used)
        .containsAll(PassRegistry.STANDARD.all().stream().map(PassDefinition::name).toList());
  }

  private static PassDefinition.Role roleOf(String name) {
    return PassRegistry.STANDARD.all().stream()
        .filter(pass -> pass.name().equals(name))
        .findFirst()
        .orElseThrow()
        .role();
  }

  private static JsonNode analysisOfF(String pass) {
    JsonNode analyses =
        service
            .post("structured&printFunction=f&passes=" + URLEncoder.encode(pass, UTF_8), TWO_NESTS)
            .json()
            .get("analyses");
    assertThat(analyses).hasSize(1);
    assertThat(analyses.at("/0/line").asInt()).isEqualTo(2);
    return analyses.at("/0/data");
  }

  @Test
  void dataHasLinesAndMayUseThePostedNames() {
    assertThat(analysisOfF("print<scalar-evolution>").at("/values/1").toString())
        .startsWith("{\"value\":\"%arg3\",\"line\":6,\"expression\":\"{1,+,1}<%arg3>\"");
    assertThat(analysisOfF("print<scalar-evolution><posted-names>").at("/values/1").toString())
        .startsWith("{\"value\":\"%j\",\"line\":6,\"expression\":\"{1,+,1}<%j>\"");
    assertThat(analysisOfF("print<delinearization><posted-names>").at("/accesses/0").toString())
        .contains("\"line\":4", "\"base\":\"%A\"", "{0,+,1}<%i>");
  }

  @Test
  void onlyTheChosenLoopGetsAVerdict() {
    JsonNode all = analysisOfF("print<da>");
    for (int loop = 0; loop < 2; loop++) {
      JsonNode one = analysisOfF("print<da><loop=" + loop + ">");
      assertThat(one.get("accesses")).hasSize(1);
      assertThat(one.get("loops").get(loop).get("parallel"))
          .isEqualTo(all.get("loops").get(loop).get("parallel"));
      assertThat(one.get("loops").get(1 - loop).has("parallel")).isFalse();
    }
    assertThat(analysisOfF("print<da><loop=2>").get("accesses")).isEmpty();
  }

  @Test
  void aLoopThatIsNotThereIsReported() {
    String query = "printFunction=f&passes=print%3Cda%3E%3Cloop%3D";
    assertThat(service.post(query + "1%3E", TWO_NESTS).json().get("diagnostics")).isEmpty();
    JsonNode warnings = service.post(query + "2%3E", TWO_NESTS).json().get("diagnostics");
    assertThat(warnings).hasSize(1);
    assertThat(warnings.get(0).toString())
        .contains("no-such-loop", "this function has no loop 2: loops count from 0, and it has 2");
  }

  @Test
  void aFunctionThatIsNotThereIsReported() {
    assertThat(
            service
                .post("printFunction=g&passes=print%3Cloops%3E", TWO_NESTS)
                .success()
                .diagnostics())
        .singleElement()
        .matches(warning -> warning.code().equals("nothing-printed"));
  }

  @Test
  void pagesHaveAPolicyAndUnknownFilesAreProblems() {
    for (String page : List.of("/", "/docs")) {
      assertThat(service.get(page).header("Content-Security-Policy"))
          .contains("default-src 'none'", "script-src 'self';");
    }
    service.get("/assets/missing.js").problem(404, "not-found");
  }
}
