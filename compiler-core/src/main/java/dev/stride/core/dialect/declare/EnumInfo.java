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

/** Maps keywords to integers, like an ODS enum, or to flags that combine, like a bit enum. */
public final class EnumInfo {
  private final String name;
  private final String opening;
  private final Map<String, Integer> values;
  private final WordTable<Integer> table;
  private final Map<Integer, String> words = new HashMap<>();
  private final @Nullable String separator;
  private final int mask;

  private EnumInfo(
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
   * Creates an enum whose value is exactly one of the keywords.
   *
   * @param name the attribute's name, with its dialect
   * @param words the keywords for 0, 1 and so on, with {@code _} for an unused value
   */
  public static EnumInfo of(String name, String words) {
    Map<String, Integer> values = new LinkedHashMap<>();
    String[] all = words.strip().split("\\s+", -1);
    for (int index = 0; index < all.length; index++) {
      values.put(all[index], index);
    }
    values.remove("_");
    return new EnumInfo(name, "#" + name + "<", values, null);
  }

  /**
   * Creates a bit enum, whose empty set is {@code none}.
   *
   * @param words the keywords in printing order, so a keyword for several bits comes before theirs
   */
  public static EnumInfo flags(
      String name, String separator, String words, ToIntFunction<String> bits) {
    Map<String, Integer> values = new LinkedHashMap<>(Map.of("none", 0));
    Arrays.stream(words.split(" ")).forEach(word -> values.put(word, bits.applyAsInt(word)));
    return new EnumInfo(name, "#" + name + "<", values, separator);
  }

  public String name() {
    return name;
  }

  /** Returns the same enum for an attribute that prints as {@code #dialect<name word>}. */
  public EnumInfo withNameInBrackets() {
    return new EnumInfo(name, "#" + name.replace('.', '<') + " ", values, separator);
  }

  /** Returns the text that the attribute prints before its keywords. */
  public String opening() {
    return opening;
  }

  /** Returns the union of all bits of a bit enum. */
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

  /** Reads one keyword, which may be quoted, or for a bit enum a list of them. */
  public int read(OpAsmParser in) {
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

  /** Stores the value as an {@link EnumAttribute}, and writes the bare keyword. */
  public Coding asWord() {
    return new Coding(null, "", "");
  }

  /** Stores the value as an {@link EnumAttribute}, and writes it in angle brackets. */
  public Coding asBracketed() {
    return new Coding(null, "<", ">");
  }

  /** Stores the value as an integer attribute, and writes the bare keyword. */
  public Coding asInteger(IntegerType type) {
    return new Coding(type, "", "");
  }

  /** Stores the value as an integer attribute, and writes the keyword between delimiters. */
  public Coding asInteger(IntegerType type, String opening, String closing) {
    return new Coding(type, opening, closing);
  }

  /** Says how a value of the enum is stored in an attribute and written in custom syntax. */
  public final class Coding implements AttrConstraint {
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
          ? new EnumAttribute(EnumInfo.this, value)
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
        return attribute instanceof EnumAttribute word && word.kind() == EnumInfo.this;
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
    public Attribute read(OpAsmParser in) {
      if (in.peek() == '#') {
        return in.attribute();
      } else if (!opening.equals("<")) {
        return encode(EnumInfo.this.read(in));
      }
      in.expect('<');
      Attribute value = encode(EnumInfo.this.read(in));
      in.expect('>');
      return value;
    }

    @Override
    public void print(Attribute attribute, OpAsmPrinter out) {
      out.text(opening).text(spell(decode(attribute))).text(closing);
    }

    @Override
    public boolean isNext(OpAsmParser in) {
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
