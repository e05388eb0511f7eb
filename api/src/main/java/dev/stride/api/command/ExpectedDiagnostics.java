package dev.stride.api.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.api.Diagnostic;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The {@code expected-error} comments of a file, and their kin. They are matched by line and
 * severity. Their text is never read, since Stride's wording is not mlir-opt's.
 */
final class ExpectedDiagnostics {
  private static final Pattern DESIGNATOR =
      Pattern.compile(
          "expected-(error|warning|remark|note)(?:-re)? *+(?:@([+-]\\d{1,9}|above|below|unknown))? *+\\{\\{");

  private static final int MAX_DESIGNATORS = 20_000;

  /** Stands for any line of a chunk. */
  private static final int ANY_LINE = Integer.MIN_VALUE;

  /** Where a diagnostic is, or is expected. */
  private record Place(int chunk, int line, String severity) {
    Place anywhereInChunk() {
      return new Place(chunk, ANY_LINE, severity);
    }
  }

  /** A comment in {@code line} and {@code column}, which expects something at {@code target}. */
  private record Designator(int line, int column, String severity, @Nullable String target) {}

  private final List<Designator> designators = new ArrayList<>();
  private final BitSet designatorLines = new BitSet();
  private final List<Integer> markerLines = new ArrayList<>();

  /** Reads a file whose chunks lie between markers, or that is one chunk if there is no marker. */
  ExpectedDiagnostics(byte[] text, String marker) {
    int[] number = {0};
    new String(text, UTF_8).lines().forEach(line -> read(line, ++number[0], marker));
  }

  private void read(String line, int number, String marker) {
    if (!marker.isEmpty() && line.contains(marker)) {
      markerLines.add(number);
    }
    if (line.contains("expected-") && line.stripTrailing().endsWith("}}")) {
      Matcher found = DESIGNATOR.matcher(line);
      if (designators.size() <= MAX_DESIGNATORS && found.find()) {
        int column = line.codePointCount(0, found.start()) + 1;
        designators.add(new Designator(number, column, found.group(1), found.group(2)));
        designatorLines.set(number);
      }
    }
  }

  /**
   * Returns what is left to report: an error for each mismatch, and the diagnostics that are about
   * the request and not about a line.
   */
  List<Diagnostic> check(List<Diagnostic> diagnostics, boolean allowsUnexpected) {
    if (designators.size() > MAX_DESIGNATORS) {
      String message = "a file may expect at most " + MAX_DESIGNATORS + " diagnostics";
      return List.of(Outcome.error("too-large", message));
    }
    Set<Place> expected = new HashSet<>();
    designators.forEach(each -> expected.add(targetOf(each)));
    Set<Place> seen = new HashSet<>();
    List<Diagnostic> left = new ArrayList<>();
    for (Diagnostic each : diagnostics) {
      if (each.line() == null) {
        left.add(each);
        continue;
      }
      Place place = new Place(chunkOf(each.line()), each.line(), each.severity());
      Place match = expected.contains(place) ? place : place.anywhereInChunk();
      // Stride has no notes. What mlir-opt says in one is a part of the message here.
      seen.addAll(List.of(match, new Place(place.chunk, ANY_LINE, "note")));
      if (!expected.contains(match) && !allowsUnexpected) {
        left.add(unexpected(each));
      }
    }
    designators.stream()
        .filter(each -> !seen.contains(targetOf(each)))
        .forEach(each -> left.add(missing(each)));
    return left;
  }

  private Place targetOf(Designator designator) {
    int line = designator.line;
    String target = designator.severity.equals("note") ? "unknown" : designator.target;
    int targetLine =
        switch (Objects.requireNonNullElse(target, "+0")) {
          case "above" -> designatorLines.previousClearBit(line);
          case "below" -> designatorLines.nextClearBit(line);
          case "unknown" -> ANY_LINE;
          default -> line + (target == null ? 0 : Integer.parseInt(target));
        };
    return new Place(
        chunkOf(targetLine == ANY_LINE ? line : targetLine), targetLine, designator.severity);
  }

  /** The rest of a marker's line belongs to the next chunk. */
  private int chunkOf(int line) {
    int found = Collections.binarySearch(markerLines, line);
    return found >= 0 ? found + 1 : -found - 1;
  }

  private static Diagnostic unexpected(Diagnostic found) {
    String message = "unexpected " + found.severity() + ": " + found.message();
    return new Diagnostic(
        "error", found.code(), message, found.pass(), found.line(), found.column(), found.source());
  }

  private static Diagnostic missing(Designator designator) {
    String message = "expected " + designator.severity + " was not produced";
    return new Diagnostic(
        "error", "not-produced", message, null, designator.line, designator.column, null);
  }
}
