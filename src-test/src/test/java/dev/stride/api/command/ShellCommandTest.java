package dev.stride.api.command;

import static dev.stride.http.RunningService.SMALL;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.stride.http.RunningService;
import dev.stride.testing.Llvm;
import dev.stride.testing.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The shell command does what the jar does, in each shell. */
@ParameterizedClass
@ValueSource(strings = {"dash", "bash"})
class ShellCommandTest {
  private static final String MLIR =
      "func.func @f(%a: i32) -> i32 {\n  %0 = arith.muli %a, %a : i32\n  return %a : i32\n}\n";

  private static RunningService service;
  private static Map<String, String> environment;
  private static Path script;

  @Parameter String name;
  @TempDir Path folder;
  private Shell shell;

  @BeforeAll
  static void start(@TempDir Path home) throws IOException {
    service = new RunningService("stride.access.keys.ci=sesame", "stride.limits.max-body=100KB");
    environment =
        Map.of(
            "STRIDE_SERVER",
            service.address() + "/",
            "STRIDE_API_KEY",
            " sesame\n",
            "PATH",
            System.getenv("PATH"));
    script = Shell.download(service, home.resolve("stride-opt"));
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  @BeforeEach
  void choose() {
    shell = new Shell(name, script, folder, environment);
  }

  private Path file(String path, String text) throws IOException {
    Files.createDirectories(folder.resolve(path).getParent());
    return Files.writeString(folder.resolve(path), text);
  }

  @Test
  void shellcheckHasNoComplaint() throws Exception {
    Process check =
        new ProcessBuilder(
                Programs.require("shellcheck").toString(),
                "--shell=" + (name.equals("dash") ? "sh" : name),
                script.toString())
            .start();
    assertThat(check.inputReader().lines()).isEmpty();
    assertThat(check.waitFor()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      0 | -S -passes=mem2reg
      0 | --passes mem2reg -o - -
      0 | -p mem2reg --remarks -- -
      0 | -passes=print<scalar-evolution> -disable-output
      0 | --help
      0 | compare -h
      0 | cc --help
      0 | --retry-for 5 cc -h clang
      0 | -mem2reg --expect mem2reg.promoted==2 @/in/a.ll @/in/deep/.b.ll
      0 | --retry-for 5 compare @/in/a.ll -
      1 | -dce @/bad.ll
      1 | -dce -j 2 @/in @/bad.ll -
      1 | compare @/bad.ll -
      2 | --mem2rag
      2 | -o
      2 | --jobs=0 @/in
      2 | @/none.ll
      2 | @/in/a.ll @/none.ll
      2 | @/in -o @/out.ll
      2 | @/in/a.ll @/in/a.ll --output-dir @/out
      2 | @/empty
      2 | - -
      2 | cc
      2 | cc -O2 a.c
      2 | compare -
      2 | compare - -
      2 | --server=nowhere
      2 | --emit-bytecode
      3 | -mem2reg --expect mem2reg.promoted>1
      4 | -forgetful --validate
      4 | compare @/in/a.ll @/other.ll
      5 | compare @/empty.txt -
      6 | -endless --timeout-ms=100
      8 | --api-key wrong
      9 | -throws
      """)
  void itEndsAsTheJarDoes(int code, String line) throws Exception {
    file("in/a.ll", SMALL);
    file("in/deep/.b.ll", SMALL);
    file("in/notes.txt", "not IR");
    file("empty/notes.txt", "not IR");
    file("empty.txt", "declare void @g()");
    file("bad.ll", "define");
    file("other.ll", SMALL.replace("ret i32 %v", "ret i32 1"));
    Object[] arguments = line.replace("@", folder.toString()).split(" ", -1);
    Invocation expected = Invocation.of(environment, false, SMALL, arguments).exits(code);
    Invocation actual =
        new Shell(name, script, script.getParent(), environment).run(SMALL, arguments).exits(code);
    assertThat(actual.out()).isEqualTo(expected.out());
    // The script words this one itself, and does not name a file.
    assertThat(actual.err())
        .isEqualTo(
            code == 8
                ? "stride-opt: error: the service needs a valid API key; set STRIDE_API_KEY or --api-key\n"
                : expected.err());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a b;c,\"d\" $(touch e) `f` \\ *.ll",
        "-dash;type=x.ll",
        "line\nend.ll",
        "@at<.ll"
      })
  void namesStayData(String odd) throws Exception {
    file(odd, SMALL);
    shell.run("", "-mem2reg", "-o", "new/out " + odd, "--", odd).exits(0);
    shell.run("", "-mem2reg", "--output-dir=all", "--", odd, "./new").exits(0);
    assertThat(folder.resolve("all/" + odd)).content().contains("ret i32 %x");
    assertThat(folder.resolve("all/out " + odd)).content().contains("ret i32 %x");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder(odd, "new", "all");
  }

  @Test
  void aFolderGivesResultsAndReports() throws Exception {
    file("in/a.ll", SMALL);
    file("in/deep/b.ll", "define");
    file("in/deep/c.mlir", MLIR);
    file("in/large.ll", SMALL + ";".repeat(200_000));
    Invocation result =
        shell
            .run(
                "",
                "-dce",
                "in/",
                "--output-dir",
                "out",
                "--sarif",
                "r.sarif",
                "--junit=reports/r.xml")
            .exits(1);
    assertThat(result.err())
        .startsWith("in/deep/b.ll:1:")
        .contains("in/large.ll: error: it is larger")
        .endsWith("4 files: 2 ok, 2 bad-ir\n");
    assertThat(folder.resolve("out/deep/c.mlir"))
        .content()
        .contains("func.func @f")
        .doesNotContain("muli");
    assertThat(folder.resolve("r.sarif")).content().contains("\"in/deep/b.ll\"");
    assertThat(folder.resolve("reports/r.xml")).content().contains("tests=\"4\"", "failures=\"2\"");
    Files.createSymbolicLink(folder.resolve("in/deep/up"), Path.of(".."));
    assertThat(shell.run("", "in").exits(2).err()).contains("leads to a folder that holds it");
  }

  @Test
  void everyByteOfAResultArrives() throws Exception {
    String odd = "\"x.y\"() {a = #x.z<\"ā…\u0081\u0088 %s \\n $(a) \\\\ *\">} : () -> ()\n";
    String expected = Invocation.of(environment, false, odd).exits(0).out();
    assertThat(shell.run(odd).exits(0).out()).contains("ā…").isEqualTo(expected);
    assertThat(shell.run(odd, "--sarif=r.sarif").exits(0).out()).isEqualTo(expected);
    assertThat(shell.run(odd.replace("ā", "\0")).exits(2).err()).contains("NUL");
  }

  @Test
  void aFailureLeavesTheOutputAlone() throws Exception {
    Path kept = file("kept.ll", "old");
    shell.run("define nonsense", "-o", kept).exits(1);
    shell.run(SMALL, "-o", kept, "--api-key=wrong").exits(8);
    assertThat(kept).hasContent("old");
    assertThat(shell.run(SMALL, "-o", "kept.ll/below").exits(2).err())
        .contains("cannot write kept.ll/below");
  }

  @Test
  void theKeyIsInNoArgumentOfCurl() throws Exception {
    Path spy =
        file(
            "bin/curl",
            "#!/bin/sh\necho \"$@\" >>seen\nexec '" + Programs.require("curl") + "' \"$@\"\n");
    assertThat(spy.toFile().setExecutable(true)).isTrue();
    Shell watched = shell.with("PATH", spy.getParent() + ":" + System.getenv("PATH"));
    watched.run(SMALL).exits(0);
    watched.with("STRIDE_API_KEY", "").run(SMALL, "--api-key", "sesame").exits(0);
    assertThat(folder.resolve("seen")).content().contains("/v1/command").doesNotContain("sesame");
  }

  /** Runs the jar or the script, with absolute names so that the folder does not matter. */
  private Invocation either(boolean isJar, String path, Object... arguments) throws Exception {
    Shell chosen = shell.with("PATH", path);
    return isJar
        ? Invocation.of(chosen.environment(), false, "", arguments)
        : chosen.run("", arguments);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void binaryFormatsGoThroughTheUsersTools(boolean isJar) throws Exception {
    Llvm.require();
    String path = Path.of(Llvm.executable("llvm-as")).getParent() + ":" + System.getenv("PATH");
    Path bitcode = folder.resolve("a.bc");
    Path bytecode = folder.resolve("a.mlirbc");
    either(isJar, path, file("a.ll", SMALL), "-o", bitcode).exits(0);
    either(isJar, path, file("a.mlir", MLIR), "-o", bytecode).exits(0);
    assertThat(IrFormat.of(Files.readAllBytes(bitcode))).isEqualTo(IrFormat.BITCODE);
    assertThat(IrFormat.of(Files.readAllBytes(bytecode))).isEqualTo(IrFormat.BYTECODE);
    assertThat(either(isJar, path, "-mem2reg", bitcode).exits(0).out()).contains("ret i32 %x");
    assertThat(either(isJar, path, "-cse", bytecode).exits(0).out())
        .contains("func.func @f")
        .doesNotContain("muli");
    either(isJar, path, "compare", bitcode, bitcode).exits(0);
    either(isJar, path, bitcode, "-o", folder.resolve("a.bc.d/bc")).exits(0);
    assertThat(folder.resolve("a.bc.d/bc")).content().contains("define");
    assertThat(either(isJar, path, folder.resolve("a.mlir"), "-o", bitcode).exits(2).err())
        .contains("cannot be written as LLVM bitcode");
    Path damaged =
        Files.write(folder.resolve("b.bc"), Arrays.copyOf(Files.readAllBytes(bitcode), 64));
    assertThat(either(isJar, path, damaged).exits(1).err()).contains("damaged");

    Path bare = Files.createDirectory(folder.resolve("bare"));
    for (String tool : List.of("curl", "mkdir", "rm", "cat", "dd")) {
      Files.createSymbolicLink(bare.resolve(tool), Programs.require(tool));
    }
    assertThat(either(isJar, bare.toString(), bitcode).exits(2).err())
        .contains("needs llvm-dis on the PATH");
    assertThat(either(isJar, bare.toString(), folder.resolve("a.ll"), "-o", bitcode).exits(2).err())
        .contains("needs llvm-as on the PATH");
    assertThat(IrFormat.of(Files.readAllBytes(bitcode))).isEqualTo(IrFormat.BITCODE);
    either(isJar, bare.toString(), "-S", folder.resolve("a.ll"), "-o", bitcode).exits(0);
    assertThat(bitcode).content().contains("define i32 @f");
  }

  /** Runs against a server that gives these answers: a status, a space and the body. */
  private Invocation against(List<String> answers, Object... arguments) throws Exception {
    Iterator<String> next = answers.iterator();
    HttpServer mock =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    mock.createContext(
        "/",
        exchange -> {
          String[] answer = next.next().split(" ", 2);
          byte[] body = answer[1].getBytes(StandardCharsets.UTF_8);
          exchange.getRequestBody().readAllBytes();
          exchange.getResponseHeaders().add("Retry-After", answer[0].equals("429") ? "31" : "1");
          exchange.sendResponseHeaders(Integer.parseInt(answer[0]), body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    mock.start();
    try {
      return shell
          .with("STRIDE_SERVER", "http://127.0.0.1:" + mock.getAddress().getPort())
          .run(SMALL, arguments);
    } finally {
      mock.stop(0);
    }
  }

  @Test
  void onlyOverloadIsTriedAgain() throws Exception {
    assertThat(against(List.of("503 busy", "200 stride-opt 1\ntext 2\nokexit 0\n")).exits(0).out())
        .isEqualTo("ok");
    against(List.of("429 slow down"), "--retry-for=30").exits(7);
    against(List.of("502 gateway")).exits(7);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<html>",
        "stride-opt 1\n",
        "stride-opt 1\ntouch 1\nexit 0\n",
        "stride-opt 1\nexit $(touch made)\n",
        "stride-opt 1\njobs a[$(touch made)]\nexit 0\n",
        "stride-opt 1\ntext 2 made\nokexit 0\n",
        "stride-opt 1\nsarif 2\nokjunit 2\nok"
      })
  void aReplyCanNeitherRunNorWriteWhatTheUserDidNotName(String reply) throws Exception {
    assertThat(against(List.of("200 " + reply)).exits(7).err()).contains("not Stride's");
    assertThat(folder).isEmptyDirectory();
  }
}
