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
 * Compiles a declarative format, like ODS's {@code assemblyFormat}, such as {@code " $lhs, $rhs`
 * exact$isExact`$attributes : type($lhs)"}, into the elements that read and print it.
 *
 * <ul>
 *   <li>Plain text is printed as it stands, and read with any spacing.
 *   <li>{@code $name} is an operand group, attribute, region, successor or custom {@link
 *       FormatElement}, and {@code type($name)} the types of an operand or result group. A result
 *       group without {@code type} is its types as they follow an arrow.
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

  private final OpSchema schema;
  private final Declaration declaration;
  private final List<InherentAttribute> unwritten;

  AssemblyFormat(String text, OpSchema schema, Declaration declaration) {
    this.schema = schema;
    this.declaration = declaration;
    Set<String> mentioned = new HashSet<>(declaration.elided);
    VARIABLE.matcher(text).results().forEach(match -> mentioned.add(match.group(2)));
    this.unwritten =
        schema.slots().stream().filter(each -> !mentioned.contains(each.name())).toList();
  }

  List<InherentAttribute> unwritten() {
    return unwritten;
  }

  List<FormatElement> compile(String text) {
    List<FormatElement> elements = new ArrayList<>();
    String[] pieces = text.split("`", -1);
    for (int index = 0; index < pieces.length; index++) {
      List<FormatElement> sequence = sequence(pieces[index]);
      elements.addAll(index % 2 == 0 ? sequence : List.of(group(sequence)));
    }
    return List.copyOf(elements);
  }

  private static FormatElement group(List<FormatElement> elements) {
    return new FormatElements.Group(
        List.copyOf(elements),
        first(
            elements,
            element -> !(element instanceof FormatElements.Text text && text.tokens().isEmpty())),
        first(elements, element -> !(element instanceof FormatElements.Text)));
  }

  private static FormatElement first(List<FormatElement> elements, Predicate<FormatElement> test) {
    return elements.stream().filter(test).findFirst().orElseThrow();
  }

  private List<FormatElement> sequence(String text) {
    List<FormatElement> elements = new ArrayList<>();
    Matcher match = VARIABLE.matcher(text);
    int done = 0;
    while (match.find()) {
      addText(text.substring(done, match.start()), elements);
      elements.add(
          match.group(1) != null
              ? new FormatElements.Types(schema.group(match.group(1)))
              : variable(match.group(2)));
      done = match.end();
    }
    addText(text.substring(done), elements);
    return elements;
  }

  private static void addText(String text, List<FormatElement> elements) {
    if (!text.isEmpty()) {
      List<String> tokens = TOKEN.matcher(text).results().map(MatchResult::group).toList();
      elements.add(new FormatElements.Text(text, tokens));
    }
  }

  private FormatElement variable(String name) {
    FormatElement custom = declaration.customElements.get(name);
    InherentAttribute slot = schema.findSlot(name);
    if (custom != null) {
      return custom;
    } else if (slot != null) {
      return new FormatElements.AttributeValue(slot);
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
    ValueGroup group = schema.group(name);
    int successor = declaration.successors.indexOf(name);
    if (successor >= 0) {
      return new FormatElements.Successor(successor, group);
    }
    return group.isResult ? new FormatElements.Results(group) : new FormatElements.Operands(group);
  }
}
