package dev.stride.core.pass;

import static dev.stride.core.pass.PipelineException.requireKnown;
import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.support.Limits;
import dev.stride.core.support.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Parses {@code function(a,b<x;y=1>)} and {@code builtin.module(func.func(a{y=1}))} into a flat
 * list. opt's adaptors are ignored, since each pass knows what it runs on. mlir-opt's nesting
 * becomes the anchors of each step.
 */
final class PipelineParser {
  static final int MAX_PASSES = 1000;

  private static final List<String> GROUPS =
      List.of(
          "module",
          "cgscc",
          "function",
          "loop",
          "loop-mssa",
          "builtin.module",
          "func.func",
          "llvm.func",
          "any");

  /** The options of opt's {@code function} adaptor. They tune its caching, and are ignored. */
  private static final List<String> GROUP_OPTIONS = List.of("eager-inv", "no-rerun");

  /** These steps of opt fill or empty its cache of analyses, and are ignored too. */
  private static final List<String> ANALYSIS_REQUESTS = List.of("require", "invalidate");

  private static final String DELIMITERS = ",()<>{}";

  private final String text;
  private final Map<String, PassDefinition> registry;
  private final List<Pipeline.Step> steps = new ArrayList<>();
  private final List<String> anchors = new ArrayList<>();
  private int position;

  PipelineParser(String text, Map<String, PassDefinition> registry) {
    this.text = text;
    this.registry = registry;
  }

  List<Pipeline.Step> parse() {
    if (!text.isEmpty()) {
      sequence(0);
    }
    if (position < text.length()) {
      throw malformed("',' or the end");
    }
    return List.copyOf(steps);
  }

  private void sequence(int depth) {
    if (depth > Limits.MAX_NESTING) {
      throw new PipelineException(
          "the pipeline nests deeper than " + Limits.MAX_NESTING + " levels");
    }
    do {
      element(depth);
    } while (accept(','));
  }

  private void element(int depth) {
    String name = word();
    if (name.equals("print") && accept('<')) {
      name = "print<" + until('>').strip() + ">";
    }
    List<String> settings = settings();
    if (!accept('(')) {
      addPass(name, settings);
      return;
    }
    int dot = name.indexOf('.');
    // Any operation of a dialect that we do not know may hold functions.
    if (dot <= 0 || Dialects.isComplete(name.substring(0, dot)) || Dialects.findOp(name) != null) {
      if (!GROUPS.contains(name)) {
        UpstreamTool.refuseIfKnown(name, settings);
      }
      requireKnown("group of passes", name, GROUPS);
    }
    settings.forEach(option -> requireKnown("option of a group", option, GROUP_OPTIONS));
    int outer = anchors.size();
    if (dot > 0 || name.equals(PassAnchors.ANY)) {
      anchors.add(name);
    }
    if (!accept(')')) {
      sequence(depth + 1);
      if (!accept(')')) {
        throw malformed("',' or ')'");
      }
    }
    anchors.subList(outer, anchors.size()).clear();
  }

  private List<String> settings() {
    if (accept('<')) {
      return split(until('>'), ";");
    }
    return accept('{') ? split(until('}'), "\\s") : List.of();
  }

  private static List<String> split(String settings, String separator) {
    return Arrays.stream(settings.split(separator, -1))
        .map(String::strip)
        .filter(setting -> !setting.isEmpty())
        .toList();
  }

  private void addPass(String name, List<String> settings) {
    if (ANALYSIS_REQUESTS.contains(name) && settings.size() == 1) {
      return;
    } else if (!registry.containsKey(name)) {
      UpstreamTool.refuseIfKnown(name, settings);
      PipelineException.requirePass(name, registry.keySet());
    } else if (settings.size() == 1) {
      // In opt, verify<loops> is another pass than verify.
      UpstreamTool.refuseIfKnown(name + "<" + settings.get(0) + ">", List.of());
    }
    if (steps.size() == MAX_PASSES) {
      throw new PipelineException("a pipeline can have at most " + MAX_PASSES + " passes");
    }
    PassDefinition pass = requireNonNull(registry.get(name));
    steps.add(new Pipeline.Step(pass, new PassArguments(pass, settings), List.copyOf(anchors)));
  }

  private String word() {
    skipSpace();
    int from = position;
    while (position < text.length()
        && DELIMITERS.indexOf(text.charAt(position)) < 0
        && !Character.isWhitespace(text.charAt(position))) {
      position++;
    }
    if (position == from) {
      throw malformed("the name of a pass");
    }
    return text.substring(from, position);
  }

  private String until(char closing) {
    int from = position;
    int end = text.indexOf(closing, from);
    if (end < 0) {
      position = text.length();
      throw malformed("'" + closing + "'");
    }
    position = end + 1;
    return text.substring(from, end);
  }

  private boolean accept(char punctuation) {
    skipSpace();
    boolean found = position < text.length() && text.charAt(position) == punctuation;
    position += found ? 1 : 0;
    return found;
  }

  private void skipSpace() {
    while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
  }

  private PipelineException malformed(String expected) {
    return new PipelineException(
        "expected %s at character %d of the pipeline '%s'"
            .formatted(expected, position + 1, Spelling.abbreviate(text)));
  }
}
