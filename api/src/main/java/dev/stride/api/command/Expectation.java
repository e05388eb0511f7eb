package dev.stride.api.command;

import dev.stride.api.Metrics;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A bound on the sum of a counter over all files, such as {@code mem2reg.promoted>=10}. */
record Expectation(String pass, String counter, String relation, long bound) {
  private static final Pattern FORM =
      Pattern.compile("\\s*(\\S+)\\.([\\w-]+)\\s*([<>=!]=|[<>=])\\s*(\\d{1,18})\\s*");

  static Expectation parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw new picocli.CommandLine.TypeConversionException(
          "write PASS.COUNTER>=N, in quotes; the other relations are >, <=, <, == and !=");
    }
    return new Expectation(
        parts.group(1), parts.group(2), parts.group(3), Long.parseLong(parts.group(4)));
  }

  /**
   * A name that means nothing is a mistake, not a count of 0, or {@code <=} would pass for ever.
   */
  Outcome check(List<Metrics.PassMetrics> runs) {
    String name = "--expect " + pass + "." + counter + relation + bound;
    List<Map<String, Integer>> tables =
        runs.stream()
            .filter(run -> run.name().equals(pass))
            .map(Metrics.PassMetrics::counters)
            .toList();
    if (tables.isEmpty()) {
      return Outcome.failed(name, Status.USAGE, "the pipeline has no pass '" + pass + "'");
    } else if (!tables.get(0).containsKey(counter)) {
      return Outcome.failed(
          name, Status.USAGE, "the counters of '" + pass + "' are " + tables.get(0).keySet());
    }
    long total = tables.stream().mapToLong(table -> table.getOrDefault(counter, 0)).sum();
    return holdsFor(total)
        ? new Outcome(name, Status.OK, List.of(), "", List.of(), 0)
        : Outcome.failed(name, Status.EXPECTATION_FAILED, "the count is " + total);
  }

  private boolean holdsFor(long total) {
    return relation.equals("!=")
        ? total != bound
        : relation.contains(total < bound ? "<" : total == bound ? "=" : ">");
  }
}
