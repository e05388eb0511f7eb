package dev.stride.core.text.mlir;

import dev.stride.core.dialect.builtin.attribute.Location;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Name;
import dev.stride.core.support.ErrorCode;
import org.jspecify.annotations.Nullable;

/** Reads locations. */
final class LocationParser {
  private static final long LAST_LINE = 0xFFFFFFFFL;

  /** An alias that is defined after its use, as the location of an operation or argument may be. */
  record Pending(Name alias, int position) implements Attribute {}

  private final MlirScanner in;
  private final Parsers parsers;

  LocationParser(MlirScanner in, Parsers parsers) {
    this.in = in;
    this.parsers = parsers;
  }

  /** {@code loc(...)} if it comes next: a {@link Location} or a {@link Pending}. */
  @Nullable Attribute trailing() {
    if (in.peek() != 'l' || !in.accept("loc")) {
      return null;
    }
    in.expect('(');
    int position = in.at;
    Attribute location;
    if (in.peek() == '#' && !in.slice(position, in.suffixEnd(position + 1)).contains(".")) {
      in.moveTo(in.suffixEnd(position + 1));
      location = new Pending(in.intern(position, in.previousEnd), position);
    } else {
      location = location();
    }
    in.expect(')');
    return location;
  }

  Location resolve(Pending pending) {
    if (!parsers.aliases.isDefined(pending.alias)) {
      throw in.errorAt(
          pending.position,
          ErrorCode.UNDEFINED_NAME,
          "the location '%s' is not defined",
          pending.alias);
    }
    return requireLocation(parsers.aliases.use(pending.alias, pending.position), pending.position);
  }

  private Location requireLocation(Object attribute, int position) {
    if (attribute instanceof Location location) {
      return location;
    }
    throw in.errorAt(position, ErrorCode.INVALID_ATTRIBUTE, "this attribute is not a location");
  }

  Location parenthesized() {
    in.expect('(');
    Location location = location();
    in.expect(')');
    return location;
  }

  private Location location() {
    int position = in.at;
    if (in.peek() == '#') {
      return requireLocation(parsers.symbols.attribute(), position);
    }
    parsers.nesting.enter();
    Location location;
    if (in.peek() == '"') {
      location = inFileOrNamed(in.string());
    } else if (in.accept("callsite")) {
      location = called();
    } else if (in.accept("fused")) {
      location = fused();
    } else if (in.accept("unknown")) {
      location = Location.Unknown.UNKNOWN;
    } else {
      throw in.expected("a location");
    }
    parsers.nesting.leave();
    return location;
  }

  private Location inFileOrNamed(String text) {
    if (!in.accept(':')) {
      return new Location.Named(
          text, in.peek() == '(' ? parenthesized() : Location.Unknown.UNKNOWN);
    }
    long line = parsers.numbers.count(LAST_LINE);
    long column = in.accept(':') ? parsers.numbers.count(LAST_LINE) : 0;
    if (!in.accept("to")) {
      return new Location.InFile(text, line, column, line, column);
    }
    long endLine = in.peek() == ':' ? line : parsers.numbers.count(LAST_LINE);
    in.expect(':');
    return new Location.InFile(text, line, column, endLine, parsers.numbers.count(LAST_LINE));
  }

  private Location called() {
    in.expect('(');
    Location callee = location();
    in.expect("at");
    Location caller = location();
    in.expect(')');
    return new Location.Called(callee, caller);
  }

  private Location fused() {
    Attribute metadata = null;
    if (in.accept('<')) {
      metadata = parsers.attributes.attribute();
      in.expect('>');
    }
    return Location.fuse(metadata, in.list('[', this::location, ']'));
  }
}
