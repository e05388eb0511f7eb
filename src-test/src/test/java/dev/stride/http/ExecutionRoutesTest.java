package dev.stride.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.api.Problem;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Running, comparing and validating over HTTP. */
class ExecutionRoutesTest {
  private static final String SCALE =
      """
      @format = constant [4 x i8] c"%d\\0A\\00"
      declare i32 @printf(ptr, ...)
      define i32 @scale(ptr %a, i32 %by) {
        %v = load i32, ptr %a
        %w = sdiv i32 %v, %by
        store i32 %w, ptr %a
        call i32 (ptr, ...) @printf(ptr @format, i32 %v)
        ret i32 %w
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

  private static Answer run(Object... arguments) {
    return service.postFields(
        "/v1/run", "ir", SCALE, "function", "scale", "arguments", arguments, "trace", true);
  }

  @Test
  void aRunGivesResultsBuffersTextAndATrace() {
    JsonNode reply = run(List.of(12, 5), 4).json();
    assertThat(reply.get("outcome").asString()).isEqualTo("returned");
    assertThat(reply.get("results")).hasToString("[3]");
    assertThat(reply.at("/buffers/0/values")).hasToString("[3,5]");
    assertThat(reply.get("output").asString()).isEqualTo("12\n");
    assertThat(reply.at("/trace/accesses/1"))
        .hasToString("{\"kind\":\"write\",\"buffer\":\"%a\",\"offset\":0,\"size\":4,\"line\":6}");
  }

  @Test
  void theModuleMayBeTheBodyHoweverItWasSaved() {
    byte[] saved =
        ("\uFEFF; größer\n" + SCALE).replace("\n", "\r\n").strip().getBytes(StandardCharsets.UTF_8);
    assertThat(
            service
                .send("/v1/run?function=scale&arguments=%5B%5B8%5D,2%5D", saved)
                .join()
                .json()
                .get("results"))
        .hasToString("[4]");
  }

  @Test
  void undefinedBehaviourIsAnOutcomeWithAPosition() {
    Answer answer = run(List.of(1), 0);
    assertThat(answer.status()).isEqualTo(200);
    assertThat(answer.json().get("outcome").asString()).isEqualTo("undefined");
    assertThat(answer.json().at("/diagnostics/0/line").asInt()).isEqualTo(5);
  }

  @Test
  void wrongRequestsNameTheirCause() {
    assertThat(run(1).problem(400, "bad-request").detail()).contains("takes 2 arguments");
    assertThat(run(List.of(1), 1.5).problem(400, "bad-request").detail())
        .contains("argument 2", "i32");
    assertThat(
            service
                .postFields("/v1/run", "ir", SCALE, "function", "scal")
                .problem(400, "bad-request")
                .detail())
        .contains("'scale'");
    assertThat(
            service.postFields("/v1/compare", "before", SCALE).problem(400, "bad-request").detail())
        .contains("'after'");
    assertThat(
            service
                .postFields("/v1/compare", "before", SCALE, "after", "func.func @f() { return }")
                .problem(400, "bad-request")
                .detail())
        .contains("language");
    assertThat(
            service
                .postFields("/v1/compare", "before", SCALE, "after", SCALE.replace("load", "lod"))
                .problem(422, "invalid-ir")
                .detail())
        .startsWith("in 'after'");
  }

  @Test
  void anEndlessRunEndsAtTheDeadline() {
    service
        .postFields(
            "/v1/run",
            "ir",
            "define void @f() { br label %l l: br label %l }",
            "function",
            "f",
            "timeoutMs",
            200)
        .problem(504, "timeout");
  }

  @Test
  void theInputOfADifferenceCanBeRun() {
    String wrong = SCALE.replace("sdiv", "udiv");
    JsonNode reply = service.postFields("/v1/compare", "before", SCALE, "after", wrong).json();
    assertThat(reply.get("verdict").asString()).isEqualTo("differs");
    JsonNode input = reply.at("/functions/0/input");
    Function<String, JsonNode> results =
        ir ->
            service
                .postFields(
                    "/v1/run",
                    "ir",
                    ir,
                    "function",
                    "scale",
                    "arguments",
                    input.get("arguments"),
                    "buffers",
                    input.get("buffers"))
                .json()
                .get("results");
    assertThat(results.apply(SCALE)).hasSize(1).isNotEqualTo(results.apply(wrong));
  }

  @Test
  void modulesThatShareNoFunctionAreInconclusive() {
    String local =
        SCALE.replace("define", "define internal").replace("= constant", "= private constant");
    JsonNode reply =
        service.postFields("/v1/compare", "before", local, "after", RunningService.SMALL).json();
    assertThat(reply.get("verdict").asString()).isEqualTo("inconclusive");
    assertThat(reply.get("onlyBefore") + " " + reply.get("onlyAfter"))
        .isEqualTo("[\"scale\"] [\"f\"]");
  }

  @Test
  void validationAgreesOrNamesThePassAtFault() {
    assertThat(
            service
                .post("passes=mem2reg&validate", RunningService.SMALL)
                .success()
                .validation()
                .verdict())
        .isEqualTo("agreed");
    String ir = SCALE.replace("%v = load", "%unused = add i32 1, 1 %v = load");
    Problem problem =
        service.post("passes=dce,forgetful,early-cse&validate", ir).problem(500, "internal-error");
    assertThat(problem.validation().pass()).isEqualTo("forgetful");
    assertThat(problem.diagnostics().get(0).code()).isEqualTo("validation-failed");
    assertThat(service.metrics()).contains("stride_validations_total{verdict=\"differs\"}");
  }
}
