package dev.stride.service.http;

import dev.stride.api.command.ShellRequest;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;

/** The fields of a request of the shell command. Each {@code name} is followed by its content. */
final class ShellFields implements FieldSink {
  private static final List<String> FIELDS =
      List.of(
          "arguments",
          "step",
          "directory",
          "name",
          "relative",
          "input",
          "error",
          "files",
          "outcomes");

  /** Linux allows no longer argument of curl, and more would only keep the parser busy. */
  private static final int MAX_ARGUMENT_BYTES = 128 << 10;

  private static final Pattern QUOTED = Pattern.compile("\"((?:[^\"\\\\]++|\\\\[\"\\\\])*+)\"");
  private static final Pattern ESCAPED = Pattern.compile("\\\\(.)");

  private final List<String> arguments = new ArrayList<>();
  private final List<ShellRequest.Source> inputs = new ArrayList<>();
  private final List<String> relativeNames = new ArrayList<>();
  private ShellRequest.Step step = ShellRequest.Step.CHECK;
  private String directory = "/";
  private String name = "-";
  private String outcomes = "";

  @Override
  public void set(String field, byte[] value) {
    switch (field) {
      case "arguments" -> addArguments(value);
      case "step" -> step = parseStep(text(value));
      case "directory" -> directory = text(value);
      case "name" -> name = text(value);
      case "relative" -> relativeNames.add(text(value));
      case "input" -> inputs.add(new ShellRequest.Source(name, reportedName(), value, null));
      case "error" ->
          inputs.add(new ShellRequest.Source(name, reportedName(), new byte[0], text(value)));
      case "files" -> relativeNames.addAll(strings(value));
      case "outcomes" -> outcomes = text(value);
      default -> throw RefusalException.unknown("field", field, FIELDS);
    }
  }

  @Override
  public void setFromJson(byte[] body) {
    throw RefusalException.badRequest("the shell command's request is a multipart form");
  }

  /** A file's name need not be UTF-8. It is only shown, since the script opens the file. */
  private static String text(byte[] value) {
    return new String(value, StandardCharsets.UTF_8);
  }

  private static List<String> strings(byte[] value) {
    List<String> all = List.of(text(value).split("\0", -1));
    return all.subList(0, all.size() - 1);
  }

  /** Each argument stands in double quotes, with a backslash before a quote or a backslash. */
  private void addArguments(byte[] value) {
    if (value.length > MAX_ARGUMENT_BYTES || !arguments.isEmpty()) {
      throw RefusalException.badRequest(
          "'arguments' may come once, with at most " + MAX_ARGUMENT_BYTES + " bytes");
    }
    String all = text(value);
    Matcher next = QUOTED.matcher(all);
    for (int at = 0; at < all.length(); at = next.end()) {
      if (!next.region(at, all.length()).lookingAt()) {
        throw RefusalException.badRequest("each of the 'arguments' must stand in double quotes");
      }
      arguments.add(ESCAPED.matcher(next.group(1)).replaceAll("$1"));
    }
  }

  private static ShellRequest.Step parseStep(String word) {
    List<String> known =
        Stream.of(ShellRequest.Step.values())
            .map(each -> each.name().toLowerCase(Locale.ROOT))
            .toList();
    if (!known.contains(word)) {
      throw RefusalException.unknown("step", word, known);
    }
    return ShellRequest.Step.values()[known.indexOf(word)];
  }

  /** Returns the name from the user's working directory, where a CI system looks for the file. */
  private String reportedName() {
    if (name.equals("-")) {
      return "<stdin>";
    }
    String here = directory.endsWith("/") ? directory : directory + "/";
    String whole = StringUtils.cleanPath(name.startsWith("/") ? name : here + name);
    return whole.startsWith(here) ? whole.substring(here.length()) : whole;
  }

  ShellRequest toRequest() {
    return new ShellRequest(arguments, step, inputs, relativeNames, outcomes);
  }
}
