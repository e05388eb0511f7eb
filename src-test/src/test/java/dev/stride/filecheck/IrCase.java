package dev.stride.filecheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.core.support.SourceLocation;
import dev.stride.core.support.SourceText;
import dev.stride.core.validate.Validation;
import dev.stride.core.validate.Verdict;
import dev.stride.testing.Core;
import dev.stride.testing.Resources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One case of a test file. Cases are separated by {@code ; -----} or {@code // -----}, and take the
 * first one's passes and options unless they give their own.
 *
 * @param ir the case's lines, after as many empty ones as keep their numbers
 */
public record IrCase(
    String name,
    String ir,
    String passes,
    Set<Option> options,
    boolean fails,
    Optional<String> inconclusive,
    List<Directive> checks) {
  private static final List<String> SEPARATORS = List.of("; -----", "// -----");

  /** Every case of every file under {@code ir}. */
  public static List<IrCase> all() {
    Path root = Resources.path("ir");
    return Resources.files("ir").stream()
        .flatMap(file -> parse(root.relativize(file).toString(), Resources.read(file)).stream())
        .toList();
  }

  /** Throws an {@link IllegalArgumentException} if a case would not test what it seems to. */
  static List<IrCase> parse(String file, String text) {
    List<IrCase> cases = new ArrayList<>();
    List<String> lines = text.lines().toList();
    int from = 0;
    for (int to = 0; to <= lines.size(); to++) {
      if (to == lines.size() || SEPARATORS.contains(lines.get(to))) {
        cases.add(parseOne(file, lines, from, to, cases.isEmpty() ? null : cases.get(0)));
        from = to + 1;
      }
    }
    return cases;
  }

  private static IrCase parseOne(String file, List<String> lines, int from, int to, IrCase first) {
    String name = file + ":" + (from + 1);
    List<Directive> directives =
        IntStream.range(from, to)
            .mapToObj(index -> Directive.parse(lines.get(index), index + 1))
            .flatMap(Optional::stream)
            .toList();
    List<Directive> checks = directives.stream().filter(each -> each.kind().isCheck()).toList();
    if (checks.isEmpty()) {
      throw new IllegalArgumentException(name + " has no check");
    }
    String passes =
        argument(directives, Directive.Kind.PASSES)
            .or(() -> Optional.ofNullable(first).map(IrCase::passes))
            .orElseThrow(() -> new IllegalArgumentException(name + " does not list its passes"));
    Set<Option> options =
        argument(directives, Directive.Kind.OPTIONS)
            .map(IrCase::parseOptions)
            .orElse(first == null ? Set.of() : first.options());
    String ir = "\n".repeat(from) + String.join("\n", lines.subList(from, to)) + "\n";
    return new IrCase(
        name,
        ir,
        passes,
        options,
        argument(directives, Directive.Kind.FAILS).isPresent(),
        argument(directives, Directive.Kind.INCONCLUSIVE),
        checks);
  }

  private static Optional<String> argument(List<Directive> directives, Directive.Kind kind) {
    return directives.stream()
        .filter(each -> each.kind() == kind)
        .map(Directive::argument)
        .reduce(
            (earlier, later) -> {
              throw new IllegalArgumentException(kind + " is given twice");
            });
  }

  private static Set<Option> parseOptions(String names) {
    return Pattern.compile("\\s+")
        .splitAsStream(names)
        .filter(name -> !name.isEmpty())
        .map(name -> Option.valueOf(name.replaceAll("([A-Z])", "_$1").toUpperCase(Locale.ROOT)))
        .collect(Collectors.toSet());
  }

  public boolean isMlir() {
    return name.contains(".mlir:");
  }

  public CompileResult compile() {
    return Core.compile(ir, passes, options.toArray(Option[]::new));
  }

  /** Checks see the diagnostics, then the output if a pass printed, else the IR. */
  void run() {
    CompileResult result = compile();
    StringBuilder text = new StringBuilder();
    result.diagnostics().forEach(diagnostic -> text.append(describe(diagnostic)).append('\n'));
    if (result instanceof CompileResult.Success success) {
      assertThat(fails).as("%s must be refused", name).isFalse();
      text.append(success.output().length() > 0 ? success.output() : success.ir());
    } else {
      assertThat(
              fails
                  && ((CompileResult.Failure) result).cause() == CompileResult.Cause.INVALID_INPUT)
          .as("%s: %s", name, text)
          .isTrue();
    }
    Checker.check(checks, text.toString());
  }

  /** Runs each function before and after the passes, if they change anything. */
  void validate() {
    Option[] all = options.toArray(Option[]::new);
    if (fails || Core.ir(ir, passes, all).equals(Core.ir(ir, "", all))) {
      assertThat(inconclusive).as("%s is not rewritten", name).isEmpty();
      return;
    }
    Option[] validating =
        Stream.concat(options.stream(), Stream.of(Option.VALIDATE))
            .distinct()
            .toArray(Option[]::new);
    Validation validation = Core.success(ir, passes, validating).validation();
    // With no function to compare, the whole validation is inconclusive.
    List<String> doubts =
        validation.functions().isEmpty()
            ? List.of(validation.reason())
            : validation.functions().stream()
                .filter(each -> each.verdict() != Verdict.AGREED)
                .map(each -> each.name() + ": " + each.reason())
                .toList();
    if (inconclusive.isEmpty()) {
      assertThat(doubts).as(name).isEmpty();
    } else {
      assertThat(doubts)
          .as(name)
          .isNotEmpty()
          .allSatisfy(doubt -> assertThat(doubt).containsPattern(inconclusive.get()));
    }
  }

  private static String describe(dev.stride.core.support.Diagnostic diagnostic) {
    SourceText.Position position = diagnostic.position();
    SourceLocation source = diagnostic.source();
    return (position == null ? "" : position.line() + ":" + position.column() + ": ")
        + "%s: %s [%s]"
            .formatted(diagnostic.severity().spelling(), diagnostic.message(), diagnostic.code())
        + (source == null
            ? ""
            : " at %s:%d:%d".formatted(source.file(), source.line(), source.column()));
  }

  @Override
  public String toString() {
    return name;
  }
}
