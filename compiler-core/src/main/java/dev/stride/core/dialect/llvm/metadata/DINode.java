package dev.stride.core.dialect.llvm.metadata;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A debug info node, such as {@code !DILocation(line: 3, scope: !7)}. These make up most of a
 * module with debug information and are rarely queried, so nearly all remain unparsed text.
 */
public sealed interface DINode extends MDNode.Body {
  record Field(String name, Metadata value) {}

  List<Field> fields();

  default @Nullable Metadata field(String name) {
    return fields().stream()
        .filter(field -> field.name().equals(name))
        .map(Field::value)
        .findFirst()
        .orElse(null);
  }

  /** A node that is held as fields, because it is inline or prints differently than written. */
  record Parsed(String kind, List<Field> fields) implements DINode {}

  /** A node that is printed by copying a checked range of the input, which starts at its '!'. */
  record Verbatim(Source source, int from, int to) implements DINode {
    @Override
    public List<Field> fields() {
      return source.fieldsAt(from);
    }
  }

  /** The input that verbatim nodes refer to, which can parse their fields on demand. */
  interface Source {
    byte[] bytes();

    List<Field> fieldsAt(int position);
  }
}
