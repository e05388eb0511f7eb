package dev.stride.campaign;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.PassRegistry;
import dev.stride.service.http.CommandRoute;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Posts the shell command's form, and checks that the script could follow the reply. Nearly all
 * changes to a form's boundaries and headers break it, so an input may also list its fields as
 * {@code ~name=value}.
 */
final class FuzzingCommand implements FuzzingTarget {
  private static final String CONTENT_TYPE = "multipart/form-data; boundary=b";
  private static final Pattern FIELD = Pattern.compile("~([a-z]+)=");
  private static final Pattern LINE = Pattern.compile("([a-z-]+) (\\d+)\n");
  private static final Pattern FLAG = Pattern.compile("--[a-z][a-z-]+");
  private static final String GREETING = "stride-opt 1\n";
  private static final List<String> ENDS = List.of("exit", "bitcode", "bytecode");
  private static final List<String> PAYLOADS =
      List.of("stdout", "stderr", "text", "llvm-as", "mlir-opt", "sarif", "junit", "outcome");

  private static final String LLVM =
      """
      define i32 @f(i32 %v) {
      %x = alloca i32
      store i32 %v, ptr %x
      %r = load i32, ptr %x
      ret i32 %r
      }""";

  private static final String MLIR =
      """
      func.func @f(%v: i32) -> i32 {
      %a = arith.subi %v, %v : i32
      return %a : i32
      }
      // -----
      // expected-error @+1 {{name}}
      "a.b"(%w) : (i32) -> ()""";

  private static final List<String> LLVM_LINES =
      List.of(
          "-passes=mem2reg,dce -S -mtriple x86_64-linux-gnu",
          "-mem2reg --validate --timeout-ms=500 -o a.bc",
          "-p mem2reg,dce -print-before=dce -print-after-all -filter-print-funcs=f",
          "-p dce,mem2reg -print-changed -print-module-scope -stats -time-passes",
          "-p mem2reg -pass-remarks=m.* -pass-remarks-missed=. --fail-on-remark promoted",
          "-p mem2reg,print<loops> --remarks --expect mem2reg.promoted>=1 --output-dir d -j 2");

  private static final List<String> MLIR_LINES =
      List.of(
          "--split-input-file --verify-diagnostics --canonicalize=top-down=false",
          "--split-input-file --output-split-marker=// --verify-diagnostics=only-expected",
          "--language mlir --pass-pipeline=builtin.module(func.func(cse)) --emit-bytecode",
          "--split-input-file --verify-diagnostics --cse --mlir-print-ir-after-all --mlir-timing");

  private final CommandRoute route = new CommandRoute();

  @Override
  public List<String> seeds() {
    List<String> seeds = new ArrayList<>();
    LLVM_LINES.forEach(line -> seeds.addAll(steps(line, "a.ll", LLVM)));
    MLIR_LINES.forEach(line -> seeds.addAll(steps(line, "../b.mlir", MLIR)));
    flags().forEach(flag -> seeds.add(start("-dce " + flag, "whole") + file("-", LLVM)));
    for (String after : List.of(LLVM, LLVM.replace("i32 %r", "i32 0"), MLIR)) {
      seeds.add(start("compare a b --junit j", "whole") + file("a", LLVM) + file("b", after));
    }
    seeds.add(start("a.bc", "whole") + "~name=a.bc~relative=a.bc~error=no-llvm-dis");
    seeds.add(form(start("-dce", "whole") + file("a.ll", LLVM)));
    return seeds;
  }

  /** Returns the requests for a run on one file, and for a run on several. */
  private List<String> steps(String flags, String name, String ir) {
    String line = flags + " --sarif s --junit j";
    String member = start(line, "member") + file(name, ir);
    // Times would make the seeds differ from run to run.
    String outcome =
        replyTo(member).lines().filter(each -> each.startsWith("{")).findAny().orElse("");
    return List.of(
        start(line, "whole") + file(name, ir),
        start(line, "begin") + "~files=" + name + "\0c.ll\0",
        member,
        start(line, "finish") + "~outcomes=" + outcome.replaceAll("(icros\":)\\d+", "$11"));
  }

  static String start(String line, String step) {
    return "~arguments=\"" + line.replace(" ", "\"\"") + "\"~step=" + step + "~directory=/d";
  }

  private static String file(String name, String ir) {
    return "~name=" + name + "~relative=" + name + "~input=" + ir;
  }

  private Stream<String> flags() {
    return FLAG.matcher(replyTo(start("--help", "check"))).results().map(MatchResult::group);
  }

  String replyTo(String fields) {
    return new String(
        route.answer(CONTENT_TYPE, form(fields).getBytes(UTF_8)).orElseThrow(), UTF_8);
  }

  @Override
  public Stream<String> dictionary() {
    String words =
        """
        ~arguments= ~step= ~directory= ~name= ~relative= ~input= ~error= ~files= ~outcomes=
        missing too-large undecodable "compare" "cc" "--" "-" \\" null true [] {} -1 2147483648
        expected-warning expected-note @above @below @unknown filename= multipart/mixed""";
    return Stream.of(
            Stream.of(words.split("\\s", -1)),
            flags().flatMap(flag -> Stream.of(flag + "\"\"", flag + "=")),
            PassRegistry.STANDARD.all().stream().map(pass -> "," + pass.name()))
        .flatMap(each -> each);
  }

  private static String form(String fields) {
    String header = "\r\n--b\r\nContent-Disposition: form-data; name=\"$1\"\r\n\r\n";
    return FIELD.matcher(fields).replaceAll(header) + "\r\n--b--\r\n";
  }

  @Override
  public boolean check(byte[] input) {
    String text = new String(input, ISO_8859_1);
    Optional<byte[]> reply =
        route.answer(CONTENT_TYPE, text.startsWith("~") ? form(text).getBytes(ISO_8859_1) : input);
    return reply.isPresent() && exitCodeOf(new String(reply.get(), ISO_8859_1)) == 0;
  }

  /** Reads a reply as the script does. */
  private static int exitCodeOf(String reply) {
    // A shell drops a NUL, and picocli prints an exception that it does not expect.
    assertThat(reply).startsWith(GREETING).doesNotContain("\0", "Exception");
    if (reply.startsWith("result\n", GREETING.length())) {
      return 0;
    }
    Matcher line = LINE.matcher(reply);
    for (int at = GREETING.length(); line.region(at, reply.length()).lookingAt(); ) {
      String word = line.group(1);
      int number = Integer.parseInt(line.group(2));
      if (ENDS.contains(word)) {
        return number;
      }
      at = line.end() + (PAYLOADS.contains(word) ? number : 0);
    }
    throw new AssertionError("the script cannot follow this reply: " + reply);
  }
}
