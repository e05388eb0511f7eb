package dev.stride.core.dialect.declare;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import dev.stride.core.support.WordTable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Words that stand for numbers: one of several, or for a set of flags any number of them. */
public final class Enumeration {
  private final String name;
  private final String opening;
  private final Map<String, Integer> values;
  private final WordTable<Integer> table;
  private final Map<Integer, String> words = new HashMap<>();
  private final @Nullable String separator;
  private final int mask;

  private Enumeration(
      String name, String opening, Map<String, Integer> values, @Nullable String separator) {
    this.name = name;
    this.opening = opening;
    this.values = values;
    this.table = new WordTable<>(values);
    this.separator = separator;
    this.mask = values.values().stream().reduce(0, (left, right) -> left | right);
    values.forEach((word, value) -> words.put(value, word));
  }

  /**
   * One of several words.
   *
   * @param name of the attribute, with its dialect
   * @param words in the order of their numbers from 0, with {@code _} for a number that has none
   */
  public static Enumeration of(String name, String words) {
    Map<String, Integer> values = new LinkedHashMap<>();
    String[] all = words.strip().split("\\s+", -1);
    for (int index = 0; index < all.length; index++) {
      values.put(all[index], index);
    }
    values.remove("_");
    return new Enumeration(name, "#" + name + "<", values, null);
  }

  /**
   * A set of flags, or {@code none}.
   *
   * @param words in the order that they print in, so one for several flags comes before those
   */
  public static Enumeration flags(
      String name, String separator, String words, ToIntFunction<String> bits) {
    Map<String, Integer> values = new LinkedHashMap<>(Map.of("none", 0));
    Arrays.stream(words.split(" ")).forEach(word -> values.put(word, bits.applyAsInt(word)));
    return new Enumeration(name, "#" + name + "<", values, separator);
  }

  public String name() {
    return name;
  }

  /** The same words, in an attribute that prints as {@code #dialect<name word>}. */
  public Enumeration withNameInBrackets() {
    return new Enumeration(name, "#" + name.replace('.', '<') + " ", values, separator);
  }

  /** What the attribute prints before its words. */
  public String opening() {
    return opening;
  }

  /** All bits of a set of flags. */
  public int mask() {
    return mask;
  }

  public int valueOf(String word) {
    return table.get(word);
  }

  public EnumAttribute attribute(String word) {
    return new EnumAttribute(this, valueOf(word));
  }

  public String spell(int value) {
    String word = words.get(value);
    if (word != null) {
      return word.contains("-") ? '"' + word + '"' : word;
    }
    StringJoiner joined = new StringJoiner(requireNonNull(separator));
    int rest = value;
    for (Map.Entry<String, Integer> flag : values.entrySet()) {
      if (flag.getValue() != 0 && (rest & flag.getValue()) == flag.getValue()) {
        joined.add(flag.getKey());
        rest &= ~flag.getValue();
      }
    }
    return joined.toString();
  }

  /** Reads a word, which may be in quotes, or for flags several. */
  public int read(OpReader in) {
    int value = 0;
    do {
      int position = in.position();
      Integer one = in.peek() == '"' ? values.get(in.string()) : in.accept(table);
      if (one == null) {
        throw in.error(position, "expected one of " + String.join(", ", values.keySet()));
      }
      value |= one;
    } while (separator != null && in.accept(separator.charAt(0)));
    return value;
  }

  /** As an {@link EnumAttribute}, which custom syntax writes as the bare word. */
  public Coding asWord() {
    return new Coding(null, "", "");
  }

  /** As an {@link EnumAttribute}, which custom syntax writes in angle brackets. */
  public Coding asBracketed() {
    return new Coding(null, "<", ">");
  }

  /** As an integer, which custom syntax writes as the bare word. */
  public Coding asInteger(IntegerType type) {
    return new Coding(type, "", "");
  }

  /** As an integer, which custom syntax writes as the word between two marks. */
  public Coding asInteger(IntegerType type, String opening, String closing) {
    return new Coding(type, opening, closing);
  }

  /** One way to hold the enumeration in an attribute and to write it. */
  public final class Coding implements AttributeRule {
    private final @Nullable IntegerType type;
    private final String opening;
    private final String closing;

    private Coding(@Nullable IntegerType type, String opening, String closing) {
      this.type = type;
      this.opening = opening;
      this.closing = closing;
    }

    public Attribute encode(int value) {
      return type == null
          ? new EnumAttribute(Enumeration.this, value)
          : IntegerAttribute.of(type, value);
    }

    public int decode(Attribute attribute) {
      return attribute instanceof EnumAttribute word
          ? word.value()
          : (int) ((IntegerAttribute) attribute).value();
    }

    public Attribute of(String word) {
      return encode(valueOf(word));
    }

    @Override
    public String description() {
      return (type == null ? "a #" + name : "an i" + type.width() + " that stands")
          + " for one of "
          + String.join(", ", values.keySet());
    }

    @Override
    public boolean accepts(Attribute attribute) {
      if (type == null || attribute instanceof EnumAttribute) {
        return attribute instanceof EnumAttribute word && word.kind() == Enumeration.this;
      }
      return attribute instanceof IntegerAttribute number
          && Type.same(number.type(), type)
          && number.value() == decode(number)
          && (separator == null ? words.containsKey(decode(number)) : isSetOfWords(decode(number)));
    }

    private boolean isSetOfWords(int value) {
      int covered = 0;
      for (int bits : values.values()) {
        covered |= (value & bits) == bits ? bits : 0;
      }
      return covered == value;
    }

    @Override
    public Attribute read(OpReader in) {
      if (in.peek() == '#') {
        return in.attribute();
      } else if (!opening.equals("<")) {
        return encode(Enumeration.this.read(in));
      }
      in.expect('<');
      Attribute value = encode(Enumeration.this.read(in));
      in.expect('>');
      return value;
    }

    @Override
    public void print(Attribute attribute, OpPrinter out) {
      out.text(opening).text(spell(decode(attribute))).text(closing);
    }

    @Override
    public boolean isNext(OpReader in) {
      if (!opening.isEmpty()) {
        return in.peek() == opening.charAt(0);
      }
      if (Character.isLetter(in.peek())) {
        for (String word : values.keySet()) {
          if (in.isNext(word)) {
            return true;
          }
        }
      }
      return false;
    }
  }
}
