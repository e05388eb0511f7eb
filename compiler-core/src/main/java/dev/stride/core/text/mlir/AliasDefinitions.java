package dev.stride.core.text.mlir;

import dev.stride.core.dialect.builtin.attribute.Location;
import dev.stride.core.dialect.builtin.attribute.NodeAttribute;
import dev.stride.core.ir.Name;
import dev.stride.core.support.ErrorCode;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The {@code #name = ...} and {@code !name = ...} of one file. */
final class AliasDefinitions {
  private static final int LONGEST_LOCATION = 1 << 20;

  private final MlirScanner in;
  private final NestingGuard nesting;

  /** By their names with the sigil. */
  private final Map<Name, NestingGuard.Measured> definitions = new LinkedHashMap<>();

  private final Set<Name> pinned = new HashSet<>();

  AliasDefinitions(MlirScanner in, NestingGuard nesting) {
    this.in = in;
    this.nesting = nesting;
  }

  /** Reads one definition. */
  void define(Supplier<Object> parser) {
    int position = in.at;
    in.sigilName(in.peek(), "the name of an alias");
    Name name = in.intern(position, in.previousEnd);
    if (name.toString().contains(".")) {
      throw in.errorAt(
          position,
          ErrorCode.SYNTAX,
          "'%s' cannot be an alias: names with a '.' belong to dialects",
          name);
    }
    in.expect('=');
    NestingGuard.Measured value = nesting.measure(parser);
    if (value.value() instanceof NodeAttribute && AliasNames.prefixOf(value.value()) != null) {
      value = new NestingGuard.Measured(value.value(), 0, 1);
    } else if (value.value() instanceof Location && value.length() > LONGEST_LOCATION) {
      throw in.errorAt(
          position, ErrorCode.TOO_LARGE, "written out, this location is longer than 1 MiB");
    }
    if (definitions.put(name, value) != null) {
      throw in.errorAt(position, ErrorCode.REDEFINITION, "the alias '%s' is defined twice", name);
    }
  }

  boolean isDefined(Name name) {
    return definitions.containsKey(name);
  }

  /** The type or attribute that a name with its sigil stands for, if it is defined so far. */
  @Nullable Object find(String name) {
    NestingGuard.Measured alias = definitions.get(in.context.names().intern(name));
    return alias == null ? null : alias.value();
  }

  Object use(Name name, int position) {
    NestingGuard.Measured alias = definitions.get(name);
    if (alias == null) {
      throw in.errorAt(
          position,
          ErrorCode.UNDEFINED_NAME,
          "the alias '%s' is not defined before this use",
          name);
    }
    return nesting.expand(alias);
  }

  /** Text that is kept as it stands may mention aliases, which then have to keep their names. */
  void pinThoseIn(int from, int to) {
    int at = from;
    while (at < to) {
      char character = in.charAt(at);
      int next = character == '"' ? in.stringEnd(at) : at + 1;
      if (character == '#' || character == '!') {
        next = in.suffixEnd(next);
        Name name = in.intern(at, next);
        if (isDefined(name)) {
          pinned.add(name);
        }
      }
      at = next;
    }
  }

  /** In the order of their definitions. */
  Map<String, Object> pinned() {
    if (pinned.isEmpty()) {
      return Map.of();
    }
    Map<String, Object> kept = new LinkedHashMap<>();
    definitions.forEach(
        (name, alias) -> {
          if (pinned.contains(name)) {
            kept.put(name.toString(), alias.value());
          }
        });
    return kept;
  }
}
