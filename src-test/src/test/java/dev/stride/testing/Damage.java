package dev.stride.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Random slips of the kind that editing IR by hand brings. */
public final class Damage {
  private static final Pattern TOKEN = Pattern.compile("[%@!#$^]?(\"[^\"\\n]*\"|[-\\w.]+):?|\\S");

  private Damage() {}

  /** Drops, repeats or replaces one token, or cuts the text short. */
  public static String anywhere(String ir, Random random) {
    List<java.util.regex.MatchResult> tokens = TOKEN.matcher(ir).results().toList();
    java.util.regex.MatchResult victim = tokens.get(random.nextInt(tokens.size()));
    String before = ir.substring(0, victim.start());
    String after = ir.substring(victim.end());
    return switch (random.nextInt(8)) {
      case 0 -> before + after;
      case 1 -> before + victim.group() + " " + victim.group() + after;
      case 2 -> ir.substring(0, random.nextInt(ir.length()));
      default -> before + similar(victim.group(), tokens, random) + after;
    };
  }

  /** A token that starts alike is more likely to get past the parser and reach the verifier. */
  private static String similar(
      String token, List<java.util.regex.MatchResult> tokens, Random random) {
    String other = "";
    for (int attempt = random.nextInt(30);
        attempt >= 0 && !(other.startsWith(token.substring(0, 1)) && !other.equals(token));
        attempt--) {
      other = tokens.get(random.nextInt(tokens.size())).group();
    }
    return other;
  }

  /** Drops, moves, repeats, retypes or shortens one instruction. */
  public static String toInstruction(String ir, Random random) {
    List<String> lines = new ArrayList<>(ir.lines().toList());
    int[] instructions =
        IntStream.range(0, lines.size())
            .filter(index -> lines.get(index).startsWith("  "))
            .toArray();
    int at = instructions[random.nextInt(instructions.length)];
    String line = lines.remove(at);
    switch (random.nextInt(5)) {
      case 0 -> lines.add(Math.min(lines.size(), at + 1 + random.nextInt(6)), line);
      case 1 -> lines.addAll(at, List.of(line, line));
      case 2 ->
          lines.add(
              at,
              line.replaceFirst(
                  "\\b(i32|i64|ptr|double)\\b", random.nextBoolean() ? "i16" : "float"));
      case 3 -> lines.add(at, line.substring(0, line.length() / 2));
      default -> {}
    }
    return String.join("\n", lines);
  }
}
