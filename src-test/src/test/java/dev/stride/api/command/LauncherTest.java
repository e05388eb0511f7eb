package dev.stride.api.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.stride.http.RunningService;
import dev.stride.testing.Llvm;
import dev.stride.testing.Programs;
import dev.stride.testing.Resources;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Builds the programs under {@code /launcher} with {@code stride-opt cc}, as a user would. */
class LauncherTest {
  /** A program prints this at exit if loops of ours have run. */
  private static final String RAN = "check ran 1, passed 1";

  private static final String JAR = "java -XX:TieredStopAtLevel=1 dev.stride.api.command.StrideOpt";

  private static RunningService service;
  private static Path home;

  @TempDir Path folder;

  @BeforeAll
  static void start(@TempDir Path shared) throws IOException {
    Llvm.require();
    home = shared;
    service = new RunningService("stride.access.keys.ci=sesame");
    assertThat(Shell.download(service, home.resolve("stride-opt")).toFile().setExecutable(true))
        .isTrue();
  }

  @AfterAll
  static void stop() {
    if (service != null) {
      service.close();
    }
  }

  @BeforeEach
  void copySources() throws IOException {
    for (Path file : Resources.files("launcher")) {
      Files.copy(file, folder.resolve(file.getFileName()));
    }
  }

  /** Runs shell text in which {@code $LAUNCH} is the command in dash, bash or Java. */
  private Invocation run(String client, String text) throws Exception {
    Path temporary = Files.createTempDirectory(home, "tmp");
    Path out = home.resolve("out");
    Path err = home.resolve("err");
    ProcessBuilder builder = new ProcessBuilder("bash", "-ec", text).directory(folder.toFile());
    Map<String, String> environment = builder.environment();
    environment.put(
        "PATH",
        String.join(
            File.pathSeparator,
            home.toString(),
            Path.of(Llvm.executable("clang")).getParent().toString(),
            System.getenv("PATH")));
    environment.put("LAUNCH", client.equals("jar") ? JAR : client + " " + home + "/stride-opt");
    environment.put("CLASSPATH", System.getProperty("java.class.path"));
    environment.put("TMPDIR", temporary.toString());
    environment.put("STRIDE_SERVER", service.address().toString());
    environment.put("STRIDE_API_KEY", "sesame");
    environment.put("STRIDE_PASSES", "polly-canonicalize,polly-opt<report-checks>");
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("%s ends", text).isTrue();
    } finally {
      process.destroyForcibly();
    }
    return new Invocation(process.exitValue(), Files.readString(out), Files.readString(err));
  }

  private Invocation run(String text) throws Exception {
    return run("dash", text).exits(0);
  }

  /** Returns the block of a page that holds some words. */
  private static String block(String page, String words) {
    return Pattern.compile("(?s)```sh\n(.*?)```")
        .matcher(Resources.read(Path.of("..", page)))
        .results()
        .map((MatchResult match) -> match.group(1))
        .filter(text -> text.contains(words))
        .findFirst()
        .orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(strings = {"dash", "bash", "jar"})
  void severalSourcesAreCompiledAndLinked(String client) throws Exception {
    Invocation built =
        run(
                client,
                """
                mv sum.c 'a "b"; $c.txt'
                touch empty.h && clang -O3 empty.h -o empty.h.pch
                $LAUNCH cc clang -O3 -Werror -include empty.h -x c 'a "b"; $c.txt' main.c
                ./a.out
                """)
            .exits(0);
    assertThat(built.out()).isEqualTo("12\n");
    assertThat(built.err()).contains(RAN).doesNotContain("stride-opt");
  }

  @ParameterizedTest
  @ValueSource(strings = {"dash", "jar"})
  void allButTheImprovedObjectIsTheCompilersOwn(String client) throws Exception {
    Invocation built =
        run(
                client,
                """
                flags='-O3 -g -Wall -DUNUSED -MMD -MP -c sum.c main.c'
                clang $flags 2>warnings
                mkdir plain && mv *.o *.d plain
                $LAUNCH cc clang $flags
                for file in main.o main.d sum.d; do cmp $file plain/$file; done
                llvm-dwarfdump --verify --quiet sum.o
                llvm-dwarfdump --name=sum sum.o && llvm-strings sum.o
                """)
            .exits(0);
    assertThat(built.err())
        .containsOnlyOnce("warning: unused")
        .isEqualTo(Files.readString(folder.resolve("warnings")));
    assertThat(built.out()).contains("DW_TAG_subprogram", "sum.c", "check ran");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-c -MD -MF x.d -MT 'a b' -MQ '$c' -o y.o",
        "-S -Wp,-MD,x.d -o x.s",
        "-MD main.c -o x"
      })
  void dependencyFilesAreKept(String flags) throws Exception {
    String command = "clang -O2 sum.c " + flags;
    String plain = run(command + " && cat x.d && rm x.d").out();
    Invocation launched = run("$LAUNCH cc " + command + " && cat x.d && grep -l 'check ran' [xy]*");
    assertThat(launched.out()).startsWith(plain);
    assertThat(launched.err()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"dash", "jar"})
  void failuresAreTheCompilersOwn(String client) throws Exception {
    String command = "clang -O2 -Wall -Werror -DUNUSED -c sum.c";
    assertThat(run(client, "$LAUNCH cc " + command)).isEqualTo(run(client, command).exits(1));
    assertThat(folder.resolve("sum.o")).doesNotExist();
    run(client, "$LAUNCH cc ./no-such-compiler -c sum.c").exits(127);
  }

  @Test
  void standardOutputGetsOneResult() throws Exception {
    assertThat(run("$LAUNCH cc clang -O2 -S sum.c -o -").out())
        .containsOnlyOnce("\nsum:")
        .contains("check ran");
  }

  @ParameterizedTest
  @ValueSource(strings = {"dash", "jar"})
  void aBuildGoesOnWithoutTheService(String client) throws Exception {
    int closed;
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      closed = socket.getLocalPort();
    }
    Invocation built =
        run(
                client,
                """
                export STRIDE_SERVER=http://127.0.0.1:%d
                $LAUNCH cc clang -O2 -c sum.c main.c
                $LAUNCH cc clang -O2 sum.o main.o
                ./a.out
                """
                    .formatted(closed))
            .exits(0);
    assertThat(built.out()).isEqualTo("12\n");
    assertThat(built.err()).hasLineCount(1).contains("without Stride: no answer from 127.0.0.1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"dash", "jar"})
  void aCompilerThatCannotReadTheResultKeepsItsOwn(String client) throws Exception {
    Invocation built =
        run(
                client,
                """
                echo 'case "$*" in *-emit-llvm*) ;; *.ll*) rm sum.o; exit 1 ;; esac; clang "$@"' >old
                $LAUNCH cc sh old -O2 -c sum.c
                clang -O2 -c sum.c -o plain.o && cmp sum.o plain.o
                """)
            .exits(0);
    assertThat(built.err()).hasLineCount(1).contains("cannot build the result");
  }

  @Test
  void eachOtherReasonToGoWithoutTakesOneLine() throws Exception {
    Programs.require("gcc");
    Invocation built =
        run(
            """
            $LAUNCH cc gcc -O2 -c sum.c && rm sum.o
            $LAUNCH --api-key wrong cc clang -O2 -c sum.c && rm sum.o
            STRIDE_PASSES=throws $LAUNCH cc clang -O2 -c sum.c && rm sum.o
            STRIDE_PASSES=poly $LAUNCH cc clang -O2 -c sum.c && rm sum.o
            """);
    assertThat(built.err())
        .hasLineCount(4)
        .containsSubsequence("does not emit LLVM IR", "API key", "sum.c without Stride", "'poly'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"source 0", "source 1", "source 6", "language 6\nsource 4", "$(touch x) 1"})
  void aFalsePlanReplacesNoProgramAndNoOutput(String lines) throws Exception {
    byte[] plan = ("plan 1\n" + lines + "\nend 0\n").getBytes(UTF_8);
    HttpServer mock =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    mock.createContext(
        "/",
        exchange -> {
          exchange.getRequestBody().readAllBytes();
          exchange.sendResponseHeaders(200, plan.length);
          exchange.getResponseBody().write(plan);
          exchange.close();
        });
    mock.start();
    try {
      String text =
          """
          echo 'echo "$@" >>calls' >compiler && touch out.c
          $LAUNCH --server http://127.0.0.1:%d cc sh compiler -O2 -c sum.c -o out.c && cat calls
          """;
      assertThat(run(text.formatted(mock.getAddress().getPort())).out())
          .isEqualTo("-O2 -c sum.c -o out.c\n");
    } finally {
      mock.stop(0);
    }
    assertThat(folder.resolve("x")).doesNotExist();
  }

  @Test
  void theReadmeMakesAProgramOfNewLoops() throws Exception {
    String steps = block("README.md", "stride-opt cc").replace("localhost:8080", "$STRIDE_SERVER");
    assertThat(run("cat sum.c main.c >a.c\n" + steps + "./a").err()).contains(RAN);
  }

  @Test
  void threadsNeedOnlyAPipelineAndALibrary() throws Exception {
    String steps = block("docs/builds.md", "<parallel>");
    assertThat(run("cat sum.c main.c >a.c\n" + steps + "./a && llvm-nm a").out())
        .startsWith("12\n")
        .contains("GOMP_parallel");
  }

  @Test
  void makeBuildsWithIt() throws Exception {
    Programs.require("make");
    assertThat(run(block("docs/builds.md", "make CC=") + "./main").err()).contains(RAN);
  }

  @Test
  void cmakeBuildsThreeLanguagesAndFollowsHeaders() throws Exception {
    Programs.require("cmake");
    Programs.require("make");
    Programs.require("flang-22");
    Invocation first = run(block("docs/builds.md", "cmake") + "build/c; build/cxx; build/fortran");
    assertThat(first.out()).endsWith("12\n12\n12\n");
    assertThat(first.err().lines()).hasSize(3).allMatch(line -> line.contains(RAN));
    assertThat(folder.resolve("build/sums.mod")).exists();

    Invocation second = run("sed -i 's/SCALE 2/SCALE 3/' sum.h; cmake --build build; build/c");
    assertThat(second.out()).endsWith("18\n").doesNotContain("Building Fortran");
    assertThat(second.err()).contains(RAN);
  }

  @Test
  void cargoBuildsAProgramWithADependency() throws Exception {
    Programs.require("cargo");
    Files.copy(Resources.path("recipe/k.rs"), folder.resolve("k.rs"));
    String steps =
        block("docs/builds.md", "cargo").replace("polly-opt ", "'polly-opt<report-checks>' ");
    Invocation built =
        run(
            """
            cargo new -q --vcs none --edition 2021 app && cargo new -q --vcs none --lib app/dep && cd app
            echo 'dep = { path = "dep" }' >>Cargo.toml
            echo '#[inline(never)] pub fn greet() { println!("hello") }' >dep/src/lib.rs
            sed 's/^fn main() {/& dep::greet();/' ../k.rs >src/main.rs
            """
                + steps
                + "./app >fast && target/release/app | cmp - fast && cat fast");
    assertThat(built.out()).startsWith("hello\n[");
    assertThat(built.err()).contains(RAN);
  }
}
