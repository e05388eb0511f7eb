package dev.stride.http;

import static dev.stride.http.RunningService.SMALL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.api.ComparisonResult;
import dev.stride.api.CompileResponse;
import dev.stride.api.client.StrideClient;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Proofs, assumptions and missing symbols over HTTP. */
class VerdictRoutesTest {
  private static final String TIMES_NINE =
      "define i32 @f(i32 noundef %x) {\n  %r = mul i32 %x, 9\n  ret i32 %r\n}\n";

  private static final String SHIFT_AND_ADD =
      """
      define i32 @f(i32 noundef %x) {
        %s = shl i32 %x, 3
        %r = add i32 %s, %x
        ret i32 %r
      }
      """;

  /** It is wrong for one input, which no constant in it gives away. */
  private static final String RARELY_WRONG =
      """
      define i32 @f(i32 noundef %x) {
        %r = mul i32 %x, 9
        %rare = icmp eq i32 %r, 1111111101
        %wrong = select i1 %rare, i32 0, i32 %r
        ret i32 %wrong
      }
      """;

  private static final String STORE_THEN_LOAD =
      """
      func.func @f(%a: memref<4xi32>, %b: memref<4xi32>, %x: i32) -> i32 {
        %i = arith.constant 0 : index
        memref.store %x, %a[%i] : memref<4xi32>
        %v = memref.load %b[%i] : memref<4xi32>
        return %v : i32
      }
      """;

  private static final String LOAD_THEN_STORE =
      """
      func.func @f(%a: memref<4xi32>, %b: memref<4xi32>, %x: i32) -> i32 {
        %i = arith.constant 0 : index
        %v = memref.load %b[%i] : memref<4xi32>
        memref.store %x, %a[%i] : memref<4xi32>
        return %v : i32
      }
      """;

  private static final String FOLDS =
      "define i32 @f(i32 %x) {\n  %r = add i32 %x, 0\n  ret i32 %r\n}\n";

  private static RunningService service;

  @BeforeAll
  static void start() {
    service = new RunningService();
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  private static JsonNode compare(String before, String after) {
    return service.postFields("/v1/compare", "before", before, "after", after).json();
  }

  @Test
  void aRightRewriteIsProved() {
    JsonNode reply = compare(TIMES_NINE, SHIFT_AND_ADD);
    assertThat(reply.get("verdict").asString()).isEqualTo("agreed");
    assertThat(reply.get("proved").asBoolean()).isTrue();
    assertThat(reply.at("/functions/0/proved").asBoolean()).isTrue();
  }

  @Test
  void aBugThatNeedsOneValueDiffers() {
    JsonNode reply = compare(TIMES_NINE, RARELY_WRONG);
    assertThat(reply.get("verdict").asString()).isEqualTo("differs");
    assertThat(reply.get("proved").asBoolean()).isFalse();
    assertThat(reply.at("/functions/0/input/arguments")).hasToString("[123456789]");
  }

  @Test
  void aValidationIsProvedAloneAndInABatch() {
    assertThat(service.post("passes=instsimplify&validate", FOLDS).success().validation().proved())
        .isTrue();
    Map<String, Object> options = Map.of("validate", true, "distinctMemrefs", true);
    List<?> members = List.of(Map.of("ir", FOLDS, "passes", "instsimplify", "options", options));
    JsonNode line = service.postFields("/v1/batch", "requests", members).lines().get(0);
    assertThat(line.at("/validation/proved").asBoolean()).isTrue();
  }

  @Test
  void aVerdictThatLacksItsSolverIsNotCached(@TempDir Path folder) {
    try (RunningService broken = new RunningService("java.io.tmpdir=" + folder.resolve("absent"))) {
      for (int attempt = 0; attempt < 2; attempt++) {
        CompileResponse reply = broken.post("passes=instsimplify&validate", FOLDS).success();
        assertThat(reply.validation().verdict()).isEqualTo("agreed");
        assertThat(reply.validation().proved()).isFalse();
        assertThat(reply.metrics().cached()).isFalse();
      }
      assertThat(broken.metric("stride_solver_scripts_total{outcome=\"unavailable\"}"))
          .isPositive();
    }
  }

  @Test
  void aRequestMayStateThatMemrefsAreDistinct() throws Exception {
    assertThat(compare(STORE_THEN_LOAD, LOAD_THEN_STORE).get("verdict").asString())
        .isEqualTo("differs");
    Answer json =
        service.postFields(
            "/v1/compare",
            "before",
            STORE_THEN_LOAD,
            "after",
            LOAD_THEN_STORE,
            "distinctMemrefs",
            true);
    assertThat(json.json().get("verdict").asString()).isEqualTo("agreed");
    ComparisonResult form =
        new StrideClient(StrideClient.Settings.of(service.address()))
            .compare(
                STORE_THEN_LOAD.getBytes(UTF_8), LOAD_THEN_STORE.getBytes(UTF_8), null, null, true);
    assertThat(form.verdict()).isEqualTo("agreed");
  }

  @Test
  void anExportThatIsGoneHasAnEntryWithoutAnInput() {
    JsonNode reply = compare(SMALL + SMALL.replace("@f", "@gone"), SMALL);
    assertThat(reply.get("verdict").asString()).isEqualTo("differs");
    assertThat(reply.get("functions").values())
        .filteredOn(entry -> entry.get("name").asString().equals("gone"))
        .singleElement()
        .matches(entry -> entry.has("reason") && !entry.has("input"));
  }
}
