package dev.stride.http;

import static dev.stride.http.RunningService.SMALL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stride.api.CompileRequest;
import dev.stride.api.client.StrideClient;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No form of a request replaces or drops a part of the text. */
class EncodingTest {
  private static final String HALF_A_PAIR = "\"\\n@s = constant [1 x i8] c\\\"\\udce9\\\"\"";
  private static RunningService service;

  @BeforeAll
  static void start() {
    service = new RunningService();
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  private static Answer postJson(String route, String json) {
    return service.send(route, json.getBytes(UTF_8), "Content-Type", "application/json").join();
  }

  @Test
  void jsonWithAnUnpairedSurrogateIsRefused() {
    String request = "{\"ir\": " + HALF_A_PAIR + "}";
    assertThat(service.postJson(request).problem(400, "bad-request").detail())
        .contains("\\uDCE9 in line 2");
    assertThat(postJson("/v1/batch", "{\"requests\": [" + request + "]}").text())
        .contains("unpaired surrogate");
    assertThat(postJson("/v1/run", "{\"function\": \"f\", \"ir\": " + HALF_A_PAIR + "}").text())
        .contains("unpaired surrogate");
    assertThat(postJson("/v1/compare", "{\"before\": \"\", \"after\": " + HALF_A_PAIR + "}").text())
        .contains("'after' has the unpaired surrogate");
    service.postJson("{\"ir\": \"; \\ud83d\\ude00\"}").success();
  }

  @Test
  void aQueryHoldsBytes() {
    assertThat(service.post("ir=source_filename+%3D+%22%E9%22", "").success().ir())
        .contains("\"\\E9\"");
    assertThat(service.post("name=%C3%A9", SMALL).success().ir()).contains("'\\C3\\A9'");
    assertThat(service.post("name=%E9", SMALL).problem(400, "bad-request").detail())
        .isEqualTo("'name' is not UTF-8 text");
  }

  private static void zip(String text, ByteArrayOutputStream out) throws IOException {
    try (GZIPOutputStream zipped = new GZIPOutputStream(out)) {
      zipped.write(text.getBytes(UTF_8));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 100_000})
  void allOfAZippedBodyIsRead(int noise) throws IOException {
    byte[] random = new byte[noise];
    new Random(1).nextBytes(random);
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    zip("declare void @f() ; " + HexFormat.of().formatHex(random) + "\n", body);
    zip("declare void @g() ; " + HexFormat.of().formatHex(random) + "\n", body);
    assertThat(service.post("", body.toByteArray(), "Content-Encoding", "gzip").success().ir())
        .contains("@f", "@g");
    body.writeBytes("declare void @h()\n".getBytes(UTF_8));
    Answer mixed = service.post("", body.toByteArray(), "Content-Encoding", "gzip");
    assertThat(mixed.problem(400, "bad-request").detail()).contains("after its gzip data");
  }

  @Test
  void aPartWithoutANameIsRefused() {
    String part = "--b\r\nContent-Disposition: form-data%s\r\n\r\ndeclare void @f()\r\n";
    String body = part.formatted("; name=\"ir\"") + part.formatted("") + "--b--\r\n";
    Answer answer = service.post("", body, "Content-Type", "multipart/form-data; boundary=b");
    assertThat(answer.problem(400, "bad-request").detail()).contains("no name");
  }

  @Test
  void theJavaClientReplacesNothing() {
    StrideClient client = new StrideClient(StrideClient.Settings.of(service.address()));
    CompileRequest request =
        CompileRequest.of("source_filename = \"" + (char) 0xDCE9 + "\"", "dce");
    assertThatThrownBy(() -> client.compile(request)).hasMessageContaining("unpaired surrogate");
  }

  @Test
  void strippedLineEndsAreNoticed() {
    String stripped = ("; ModuleID = 'a.c'\n" + SMALL).replace("\n", "");
    assertThat(service.post("", stripped).problem(422, "invalid-ir").detail())
        .contains("--data-binary");
    assertThat(service.postFields("/v1/compare", "before", SMALL, "after", stripped).text())
        .contains("in 'after'", "missing-line-ends");
  }

  @Test
  void namesThatDifferOnlyInSuchBytesStayApart() {
    String module =
        "define i8 @\"\\E8\"() {\n  ret i8 %d\n}\ndefine i8 @\"\\E9\"() {\n  ret i8 2\n}\n";
    assertThat(
            service
                .postFields(
                    "/v1/compare", "before", module.formatted(0), "after", module.formatted(1))
                .text())
        .contains("\"differs\"", "\\\\E8");
  }
}
