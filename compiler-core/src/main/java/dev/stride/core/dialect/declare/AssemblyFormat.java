package dev.stride.core.dialect.declare;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns the custom syntax of a declaration, such as {@code " $lhs, $rhs` exact$isExact`$attributes
 * : type($lhs)"}, into the pieces that read and print it.
 *
 * <ul>
 *   <li>Plain text is printed as it stands, and read with any spacing.
 *   <li>{@code $name} is an operand group, slot, region, successor or custom {@link FormatElement},
 *       and {@code type($name)} the types of an operand or result group. A result group without
 *       {@code type} is its types as they follow an arrow.
 *   <li>{@code $attributes} is the dictionary of all that is written nowhere else, {@code
 *       $keyedAttributes} the same after the word {@code attributes}, and {@code $signature} the
 *       function type from all operands to all results.
 *   <li>What stands between backticks is there only if its first {@code $name} has something to
 *       say. A unit attribute prints nothing itself, so the text of its group stands for it.
 * </ul>
 */
final class AssemblyFormat {
  private static final Pattern VARIABLE = Pattern.compile("type\\(\\$(\\w+)\\)|\\$(\\w+)");
  private static final Pattern TOKEN = Pattern.compile("\\w+|->|\\S");

  private final OpSchema layout;
  private final Declaration declaration;
  private final List<InherentAttribute> unwritten;

  AssemblyFormat(String text, OpSchema layout, Declaration declaration) {
    this.layout = layout;
    this.declaration = declaration;
    Set<String> mentioned = new HashSet<>(declaration.spelt);
    VARIABLE.matcher(text).results().forEach(match -> mentioned.add(match.group(2)));
    this.unwritten =
        layout.slots().stream().filter(each -> !mentioned.contains(each.name())).toList();
  }

  List<InherentAttribute> unwritten() {
    return unwritten;
  }

  List<FormatElement> compile(String text) {
    List<FormatElement> parts = new ArrayList<>();
    String[] pieces = text.split("`", -1);
    for (int index = 0; index < pieces.length; index++) {
      List<FormatElement> sequence = sequence(pieces[index]);
      parts.addAll(index % 2 == 0 ? sequence : List.of(group(sequence)));
    }
    return List.copyOf(parts);
  }

  private static FormatElement group(List<FormatElement> parts) {
    return new FormatElements.Group(
        List.copyOf(parts),
        first(
            parts, part -> !(part instanceof FormatElements.Text text && text.tokens().isEmpty())),
        first(parts, part -> !(part instanceof FormatElements.Text)));
  }

  private static FormatElement first(List<FormatElement> parts, Predicate<FormatElement> test) {
    return parts.stream().filter(test).findFirst().orElseThrow();
  }

  private List<FormatElement> sequence(String text) {
    List<FormatElement> parts = new ArrayList<>();
    Matcher match = VARIABLE.matcher(text);
    int done = 0;
    while (match.find()) {
      addText(text.substring(done, match.start()), parts);
      parts.add(
          match.group(1) != null
              ? new FormatElements.Types(layout.port(match.group(1)))
              : variable(match.group(2)));
      done = match.end();
    }
    addText(text.substring(done), parts);
    return parts;
  }

  private static void addText(String text, List<FormatElement> parts) {
    if (!text.isEmpty()) {
      List<String> tokens = TOKEN.matcher(text).results().map(MatchResult::group).toList();
      parts.add(new FormatElements.Text(text, tokens));
    }
  }

  private FormatElement variable(String name) {
    FormatElement custom = declaration.parts.get(name);
    InherentAttribute slot = layout.findSlot(name);
    if (custom != null) {
      return custom;
    } else if (slot != null) {
      return new FormatElements.SlotValue(slot);
    } else if (name.equals("attributes") || name.equals("keyedAttributes")) {
      return new FormatElements.Dictionary(unwritten, name.equals("keyedAttributes"));
    }
    return name.equals("signature") ? FormatElements.Signature.SIGNATURE : structure(name);
  }

  private FormatElement structure(String name) {
    for (int index = 0; index < declaration.regions.size(); index++) {
      if (declaration.regions.get(index).name().equals(name)) {
        return new FormatElements.Body(index, declaration.regions.get(index).style());
      }
    }
    ValueGroup port = layout.port(name);
    int successor = declaration.successors.indexOf(name);
    if (successor >= 0) {
      return new FormatElements.Successor(successor, port);
    }
    return port.isResult ? new FormatElements.Results(port) : new FormatElements.Operands(port);
  }
}
