package dev.stride.core.text.mlir;

import dev.stride.core.dialect.builtin.attribute.Location;
import dev.stride.core.dialect.builtin.attribute.NodeAttribute;
import dev.stride.core.ir.Name;
import dev.stride.core.support.ErrorCode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds the attribute aliases ({@code #name}) and type aliases ({@code !name}) of the input. */
final class AliasDefinitions {
  private static final int MAX_LOCATION_LENGTH = 1 << 20;

  private final MlirLexer in;
  private final NestingGuard nesting;
  private final Map<Name, NestingGuard.Measured> definitions;
  private final Set<String> pinned;

  AliasDefinitions(MlirLexer in, NestingGuard nesting, FileTables tables) {
    this.definitions = tables.aliases;
    this.pinned = tables.pinnedAliases;
    this.in = in;
    this.nesting = nesting;
  }

  /** Parses one alias definition, whose value {@code parser} reads. */
  void define(Supplier<Object> parser) {
    int position = in.at;
    in.readSigilName(in.peek(), "the name of an alias");
    Name name = in.intern(position, in.previousEnd);
    if (name.toString().contains(".")) {
      throw in.syntaxError(
          position, "'%s' cannot be an alias: names with a '.' belong to dialects", name);
    }
    in.expect('=');
    NestingGuard.Measured value = nesting.measure(parser);
    if (value.value() instanceof NodeAttribute
        && AliasInitializer.prefixOf(value.value()) != null) {
      value = new NestingGuard.Measured(value.value(), 0, 1);
    } else if (value.value() instanceof Location && value.length() > MAX_LOCATION_LENGTH) {
      throw in.errorAt(
          position, ErrorCode.TOO_LARGE, "written out, this location is longer than 1 MiB");
    }
    if (definitions.put(name, value) != null) {
      throw in.redefinition(position, "the alias '%s' is defined twice", name);
    }
  }

  boolean isDefined(Name name) {
    return definitions.containsKey(name);
  }

  /** Returns the type or attribute for an alias with its sigil, or null if not yet defined. */
  @Nullable Object find(String name) {
    NestingGuard.Measured alias = definitions.get(in.context.names().intern(name));
    return alias == null ? null : alias.value();
  }

  Object use(Name name, int position) {
    NestingGuard.Measured alias = definitions.get(name);
    if (alias == null) {
      throw in.undefined(position, "the alias '%s' is not defined before this use", name);
    }
    return nesting.expand(alias);
  }

  /** Pins the aliases that a range of verbatim text uses, so that they keep their names. */
  void pinThoseIn(int from, int to) {
    int at = from;
    while (at < to) {
      char character = in.charAt(at);
      int next = character == '"' ? in.stringEnd(at) : at + 1;
      if (character == '#' || character == '!') {
        next = in.suffixEnd(next);
        String name = in.slice(at, next);
        if (!name.contains(".")) {
          pinned.add(name);
        }
      }
      at = next;
    }
  }

  PinnedAliases pinned() {
    if (pinned.isEmpty()) {
      return PinnedAliases.NONE;
    }
    Map<String, Object> kept = new LinkedHashMap<>();
    definitions.forEach(
        (name, alias) -> {
          if (pinned.contains(name.toString())) {
            kept.put(name.toString(), alias.value());
          }
        });
    return new PinnedAliases(pinned, kept);
  }
}
