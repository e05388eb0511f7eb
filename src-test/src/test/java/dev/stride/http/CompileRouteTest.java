package dev.stride.http;

import static dev.stride.http.RunningService.SMALL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.api.CompileRequest;
import dev.stride.api.CompileResponse;
import dev.stride.api.Diagnostic;
import dev.stride.api.Metrics;
import dev.stride.api.Problem;
import dev.stride.api.client.StrideClient;
import dev.stride.testing.Core;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

/** The forms of requests, replies and refusals. */
class CompileRouteTest {
  private static final String FORM = "application/x-www-form-urlencoded";
  private static final String PROMOTED = "{\n  ret i32 %x\n}";

  private static RunningService service;

  @BeforeAll
  static void start() {
    service = new RunningService("stride.limits.max-body=1MB", "stride.limits.max-memory=8MB");
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  private static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(zipped)) {
      out.write(bytes);
    }
    return zipped.toByteArray();
  }

  private static String multipart(String... namesAndValues) {
    StringBuilder body = new StringBuilder();
    for (int index = 0; index < namesAndValues.length; index += 2) {
      body.append(
          "--cut\r\nContent-Disposition: form-data; name=\"%s\"\r\n\r\n%s\r\n"
              .formatted(namesAndValues[index], namesAndValues[index + 1]));
    }
    return body + "--cut--\r\n";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "dce; dce",
        "mem; mem2reg",
        ".*; mem2reg dce",
        "^(dce|m.*g)$; mem2reg dce",
        "licm,dce; dce"
      })
  void remarksAreChosenByPass(String pattern, String passes) throws Exception {
    String ir = SMALL.replace("  ret", "  %unused = add i32 %x, 1\n  ret");
    CompileRequest request = CompileRequest.of(ir, "mem2reg,dce").withPassRemarks(pattern);
    Contract.validate(
        Contract.DOCUMENT.at("/components/schemas/CompileRequest"),
        JsonMapper.shared().valueToTree(request));
    StrideClient client = new StrideClient(StrideClient.Settings.of(service.address()));
    String query = "passes=mem2reg,dce&remarks&passRemarks=" + URLEncoder.encode(pattern, UTF_8);
    for (CompileResponse response :
        List.of(
            service.post(query, ir).success(),
            service
                .post(
                    "",
                    JsonMapper.shared().writeValueAsString(request),
                    "Content-Type",
                    "application/json")
                .success(),
            client.compile(ir.getBytes(UTF_8), request))) {
      assertThat(response.diagnostics())
          .extracting(Diagnostic::pass)
          .containsExactly(passes.split(" "));
    }
  }

  @Test
  void aLargeModuleGetsHelpFromIdleProcessorsAndTheSameResult() {
    String ir =
        IntStream.range(0, 4000)
            .mapToObj(index -> SMALL.replace("@f", "@f" + index))
            .collect(Collectors.joining());
    try (RunningService roomy = new RunningService()) {
      assertThat(roomy.post("passes=mem2reg&name=%3Cstdin%3E", ir).success().ir())
          .isEqualTo(Core.ir(ir, "mem2reg"));
      assertThat(
              Thread.getAllStackTraces().keySet().stream()
                  .anyMatch(thread -> thread.getName().startsWith("stride-helper-")))
          .isEqualTo(Runtime.getRuntime().availableProcessors() > 1);
    }
  }

  @Test
  void allThreeFormsMeanTheSameZippedOrNot() throws IOException {
    String ir = SMALL + "; a+b&c=%zz größe\n";
    CompileRequest request =
        new CompileRequest(
            ir, List.of("mem2reg", "dce"), "llvm", "ä.ll", null, 5000L, Map.of("remarks", true));
    Contract.validate(
        Contract.DOCUMENT.at("/components/schemas/CompileRequest"),
        JsonMapper.shared().valueToTree(request));
    Map<String, String> bodies =
        Map.of(
            FORM,
            ir,
            "application/json; charset=utf-8",
            JsonMapper.shared().writeValueAsString(request),
            "multipart/form-data; boundary=cut",
            multipart(
                "passes", "mem2reg", "ir", ir, "passes", "dce", "name", "ä.ll", "remarks", "true"));
    for (Map.Entry<String, String> form : bodies.entrySet()) {
      String query = form.getKey().equals(FORM) ? "passes=mem2reg,dce&name=%C3%A4.ll&remarks" : "";
      byte[] body = form.getValue().getBytes(UTF_8);
      for (Answer answer :
          List.of(
              service.post(query, body, "Content-Type", form.getKey()),
              service.post(
                  query, gzip(body), "Content-Type", form.getKey(), "Content-Encoding", "gzip"))) {
        CompileResponse response = answer.success();
        assertThat(response.ir()).startsWith("; ModuleID = '\\C3\\A4.ll'").contains(PROMOTED);
        assertThat(response.metrics().passes())
            .extracting(Metrics.PassMetrics::name)
            .containsExactly("mem2reg", "dce");
        assertThat(response.diagnostics())
            .containsExactly(
                new Diagnostic(
                    "remark", "promoted", "promoted '%p' to a register", "mem2reg", 2, 3, null));
      }
    }
  }

  @Test
  void everyOptionOfTheContractIsTaken() {
    String query =
        String.join(
            "&",
            Contract.DOCUMENT
                .at("/components/schemas/CompileRequest/properties/options/properties")
                .propertyNames());
    CompileResponse response =
        service.post("passes=mem2reg,print%3Cdomtree%3E&" + query, SMALL).success();
    assertThat(response.version()).isEqualTo(Contract.DOCUMENT.at("/info/version").asString());
    assertThat(response.snapshots()).hasSize(1);
    assertThat(response.analyses()).hasSize(1);
    assertThat(response.output()).startsWith("DominatorTree for function: f");
  }

  @Test
  void bracketsNeedNoEscaping() throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), service.port())) {
      String head =
          "POST /v1/compile?passes=function(dce{},print<loops>) HTTP/1.0\r\nAccept: text/plain\r\nContent-Length: ";
      socket.getOutputStream().write((head + SMALL.length() + "\r\n\r\n" + SMALL).getBytes(UTF_8));
      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
          .endsWith("\r\n\r\nLoop info for function 'f':\n");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          text/plain                         | text/plain
          */*, text/*                        | text/plain
          application/json;q=0.5, text/plain | text/plain
          application/json, text/plain, */*  | application/json
          text/html, */*;q=0.8               | application/json
          nonsense                           | application/json
          """)
  void theAcceptHeaderChoosesTheForm(String accept, String type) {
    assertThat(service.post("", SMALL, "Accept", accept).header("Content-Type")).startsWith(type);
  }

  @Test
  void aTextReplyNamesItsWarningsInAHeader() {
    Answer answer =
        service.post(
            "passes=mem2reg", SMALL.replace(") {", ") noinline optnone {"), "Accept", "text/plain");
    assertThat(answer.text()).startsWith("; ModuleID").contains("alloca");
    assertThat(answer.header("Stride-Warnings")).isEqualTo("optnone-skipped");
  }

  @Test
  void aTextErrorShowsItsLineAndNoControlCharacters() {
    Answer answer =
        service.post(
            "name=a%0A%1B.ll",
            "\uFEFF\r\n\t@\"é\" = globl i8 0 ; \u001B[2J\r\n", "Accept", "text/plain");
    assertThat(answer.status()).isEqualTo(422);
    assertThat(answer.text().lines())
        .containsExactly(
            "a??.ll:2:9: error: expected one of global, constant, found 'globl'; did you mean 'global'?",
            "\t@\"é\" = globl i8 0 ; ?[2J",
            "\t       ^");
  }

  @Test
  void aLargeReplyIsZippedOnRequest() {
    Answer answer =
        service.post(
            "", "@g = global [9000 x i8] c\"" + "a".repeat(9000) + "\"", "Accept-Encoding", "gzip");
    assertThat(answer.header("Content-Encoding")).isEqualTo("gzip");
    assertThat(answer.success().ir()).contains("a".repeat(9000));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          passes=mem2rag    | the nearest is 'mem2reg'
          pases=dce         | the nearest is 'passes'
          ignoreoptnone=1   | the nearest is 'ignoreOptnone'
          remarks=maybe     | must be true or false
          passRemarks=lcim  | the nearest is 'licm'
          passRemarks=      | takes parts of pass names
          passRemarks=(a*)* | takes parts of pass names
          passRemarks=.*.*.* | up to two
          language=c        | unknown language 'c'
          timeoutMs=60001   | from 1 to 60000
          timeoutMs=soon    | from 1 to 60000
          name=a&name=b     | 'name' is given more than once
          ir=x              | 'ir' is given more than once
          """)
  void aWrongQueryIsExplained(String query, String detail) {
    assertThat(service.post(query, SMALL).problem(400, "bad-request").detail()).contains(detail);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"ir":                                   | not valid JSON at line 1
          {"ir": "", "ir": ""}                     | not valid JSON
          {"ir": ""} {}                            | one object
          []                                       | one object
          null                                     | one object
          {}                                       | there is no IR
          {"ir": "", "pass": []}                   | the nearest is 'passes'
          {"ir": "", "remarks": true}              | 'options.remarks'
          {"ir": "", "options": {"snapshot": true}} | the nearest is 'snapshots'
          {"ir": "", "options": {"remarks": []}}   | 'options.remarks' has a value of the wrong type
          {"ir": "", "timeoutMs": 1.5}             | 'timeoutMs' has a value of the wrong type
          """)
  void wrongJsonIsExplained(String json, String detail) {
    assertThat(service.postJson(json).problem(400, "bad-request").detail()).contains(detail);
  }

  @Test
  void aBrokenBodyIsExplained() {
    assertThat(service.post("", "").problem(400, "bad-request").detail()).contains("no IR");
    assertThat(
            service
                .post("", SMALL, "Content-Encoding", "gzip")
                .problem(400, "bad-request")
                .detail())
        .contains("gzip");
    assertThat(
            service.post("", SMALL, "Content-Encoding", "br").problem(400, "bad-request").detail())
        .contains("Content-Encoding");
    for (String type : List.of("multipart/form-data", "multipart/form-data; boundary=cut")) {
      String cutShort = multipart("ir", SMALL).substring(0, 80);
      assertThat(
              service.post("", cutShort, "Content-Type", type).problem(400, "bad-request").detail())
          .contains("multipart");
    }
  }

  @Test
  void theSizeLimitIsExactAndAppliesOnceUnzipped() throws IOException {
    byte[] largest = " ".repeat(1 << 20).getBytes(UTF_8);
    byte[] tooLarge = " ".repeat((1 << 20) + 1).getBytes(UTF_8);
    service.post("", largest).success();
    service.post("", tooLarge).problem(413, "too-large");
    service.post("", gzip(tooLarge), "Content-Encoding", "gzip").problem(413, "too-large");
  }

  @Test
  void whatCannotBeReadIsNamed() throws IOException {
    Map<String, byte[]> bodies =
        Map.of(
            "bitcode", HexFormat.of().parseHex("4243c0de3514"),
            "bytecode", HexFormat.of().parseHex("4d4cef520d"),
            "UTF-16", SMALL.getBytes(StandardCharsets.UTF_16),
            "UTF-8", SMALL.getBytes(StandardCharsets.UTF_16BE),
            "Content-Encoding", gzip(SMALL.getBytes(UTF_8)),
            "--mlir-print-op-generic", "spirv.module Logical GLSL450 {}".getBytes(UTF_8),
            "memory budget of 8 MiB",
                ("define void @f() {" + "ret void ".repeat(100_000) + "}").getBytes(UTF_8));
    bodies.forEach(
        (cause, body) -> {
          Problem problem = service.post("", body).problem(422, "invalid-ir");
          assertThat(problem.detail()).contains(cause);
          assertThat(problem.diagnostics().get(0).line()).isEqualTo(1);
        });
  }

  @Test
  void mlirComesBackInChunksAndInEitherForm() {
    String chunk = "func.func @f() {\n  %0 = arith.constant 1 : i32\n  return\n}\n";
    String ir = chunk + "// -----\n" + chunk;
    CompileResponse reply =
        service.post("passes=canonicalize%7Btop-down=false%7D&splitInputFile", ir).success();
    assertThat(reply.language()).isEqualTo("mlir");
    assertThat(reply.ir().split("// -----\n", -1))
        .containsExactly(
            "module {\n  func.func @f() {\n    return\n  }\n}\n\n",
            "module {\n  func.func @f() {\n    return\n  }\n}\n\n");
    assertThat(reply.metrics().passes().get(0).counters()).containsEntry("removed", 2);
    assertThat(service.post("generic&debugInfo&name=a.mlir", chunk).success().ir())
        .contains("\"func.return\"", "loc(\"a.mlir\":3:3)");
    assertThat(service.post("", ir).problem(422, "invalid-ir").detail()).contains("splitInputFile");
    assertThat(service.post("passes=mem2reg", chunk).problem(400, "bad-request").detail())
        .contains("'mlir'");
    assertThat(service.post("generic", SMALL).success().diagnostics().get(0).code())
        .isEqualTo("option-ignored");
  }

  @Test
  void theOtherRoutesAnswer() {
    assertThat(service.get("/v1/passes").json().findValuesAsString("name"))
        .contains("verify", "mem2reg", "print<loops>");
    assertThat(service.get("/openapi.yaml").text()).startsWith("openapi: ");
    assertThat(service.get("/actuator/health/liveness").status()).isEqualTo(200);
    assertThat(service.get("/actuator/health/readiness").status()).isEqualTo(200);
    service.get("/v2/compile").problem(404, "not-found");
    service.get("/actuator/env").problem(404, "not-found");
    service.get("/v1/compile").problem(405, "method-not-allowed");
  }

  @Test
  void itListensOnLoopback() throws IOException {
    assertThat(InetAddress.getByName(service.setting("server.address")).isLoopbackAddress())
        .isTrue();
  }
}
