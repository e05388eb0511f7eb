package dev.stride.core.dialect.llvm.metadata;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node with named fields, such as {@code !DILocation(line: 3, scope: !7)}. These are most of a
 * module with debug information and few are ever looked at, so nearly all stay posted text.
 */
public sealed interface DINode extends MetadataNode.Body {
  /** A field and its value. */
  record Field(String name, Metadata value) {}

  List<Field> fields();

  default @Nullable Metadata field(String name) {
    return fields().stream()
        .filter(field -> field.name().equals(name))
        .map(Field::value)
        .findFirst()
        .orElse(null);
  }

  /** One that mentions something which is printed differently than it was written. */
  record Parsed(String kind, List<Field> fields) implements DINode {}

  /** One that is printed by copying a checked slice of the input, from its {@code !} on. */
  record Verbatim(Source source, int from, int to) implements DINode {
    @Override
    public List<Field> fields() {
      return source.fieldsAt(from);
    }
  }

  /** The text that verbatim descriptors are slices of. */
  interface Source {
    byte[] bytes();

    List<Field> fieldsAt(int position);
  }
}
