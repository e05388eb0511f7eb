package dev.stride.core.text.mlir;

import dev.stride.core.dialect.builtin.attribute.Location;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Name;
import dev.stride.core.support.ErrorCode;
import org.jspecify.annotations.Nullable;

/** Parses locations. */
final class LocationParser extends Parser {
  private static final long MAX_LINE = 0xFFFFFFFFL;

  /** A location alias that may be defined after the operation or argument that uses it. */
  record Deferred(Name alias, int position) implements Attribute {}

  LocationParser(ParserState state) {
    super(state);
  }

  /** Parses an optional {@code loc(...)}. Returns a location, a {@link Deferred} or null. */
  @Nullable Attribute parseTrailing() {
    if (in.peek() != 'l' || !in.accept("loc")) {
      return null;
    }
    in.expect('(');
    int position = in.at;
    Attribute location;
    if (in.peek() == '#' && !in.slice(position, in.suffixEnd(position + 1)).contains(".")) {
      in.moveTo(in.suffixEnd(position + 1));
      location = new Deferred(in.intern(position, in.previousEnd), position);
    } else {
      location = parse();
    }
    in.expect(')');
    return location;
  }

  Location resolve(Deferred deferred) {
    if (!state.aliases.isDefined(deferred.alias)) {
      throw in.undefined(deferred.position, "the location '%s' is not defined", deferred.alias);
    }
    return requireLocation(state.aliases.use(deferred.alias, deferred.position), deferred.position);
  }

  private Location requireLocation(Object attribute, int position) {
    if (attribute instanceof Location location) {
      return location;
    }
    throw in.errorAt(position, ErrorCode.INVALID_ATTRIBUTE, "this attribute is not a location");
  }

  Location parenthesized() {
    in.expect('(');
    Location location = parse();
    in.expect(')');
    return location;
  }

  private Location parse() {
    int position = in.at;
    if (in.peek() == '#') {
      return requireLocation(state.symbols.parseAttribute(), position);
    }
    state.nesting.enter();
    Location location = parseInline();
    state.nesting.leave();
    return location;
  }

  private Location parseInline() {
    if (in.peek() == '"') {
      return parseNameOrFile(in.readString());
    } else if (in.accept("callsite")) {
      return parseCallSite();
    } else if (in.accept("fused")) {
      return parseFused();
    } else if (in.accept("unknown")) {
      return Location.Unknown.UNKNOWN;
    }
    throw in.expected("a location");
  }

  private Location parseNameOrFile(String text) {
    if (!in.accept(':')) {
      return new Location.Named(
          text, in.peek() == '(' ? parenthesized() : Location.Unknown.UNKNOWN);
    }
    long line = state.numbers.parseUnsigned(MAX_LINE);
    long column = in.accept(':') ? state.numbers.parseUnsigned(MAX_LINE) : 0;
    if (!in.accept("to")) {
      return new Location.FileLineCol(text, line, column, line, column);
    }
    long endLine = in.peek() == ':' ? line : state.numbers.parseUnsigned(MAX_LINE);
    in.expect(':');
    return new Location.FileLineCol(
        text, line, column, endLine, state.numbers.parseUnsigned(MAX_LINE));
  }

  private Location parseCallSite() {
    in.expect('(');
    Location callee = parse();
    in.expect("at");
    Location caller = parse();
    in.expect(')');
    return new Location.CallSiteLoc(callee, caller);
  }

  private Location parseFused() {
    Attribute metadata = in.peek() == '<' ? bracketed(state.attributes::parse) : null;
    return Location.fuse(metadata, in.list('[', this::parse, ']'));
  }
}
