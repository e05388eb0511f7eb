package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.attribute.LlvmAttribute;
import dev.stride.core.support.DenseMap;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.WordTable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads attribute lists, and interns the resulting sets. */
final class AttributeReader {
  static final WordTable<AttributeKind> KINDS =
      WordTable.of(EnumSet.complementOf(EnumSet.of(AttributeKind.STRING)), AttributeKind::spelling);

  private final TokenStream tokens;
  private final AttributeArgumentReader arguments;
  private final List<LlvmAttribute> buffer = new ArrayList<>();

  /** Keyed by the id of the list's interned text, which is much faster than hashing the set. */
  private final DenseMap<AttributeSet> sets = new DenseMap<>();

  AttributeReader(TokenStream tokens, TypeReader types) {
    this.tokens = tokens;
    this.arguments = new AttributeArgumentReader(tokens, types);
  }

  /** Reads the attributes of a parameter or result, which may be none. */
  AttributeSet read(AttributeKind.Place place) {
    int position = tokens.start;
    LlvmAttribute attribute = accept(place);
    if (attribute == null) {
      return AttributeSet.EMPTY;
    }
    buffer.clear();
    for (; attribute != null; attribute = accept(place)) {
      buffer.add(attribute);
    }
    int spelling = tokens.internSince(position).id();
    AttributeSet set = sets.get(spelling);
    if (set == null) {
      set = checkedSet(buffer, position);
      sets.put(spelling, set);
    }
    return set;
  }

  AttributeSet checkedSet(List<LlvmAttribute> attributes, int position) {
    tokens.budget.tick(16 * attributes.size());
    AttributeSet set = AttributeSet.of(attributes);
    List<AttributeKind> conflict = set.conflict();
    if (!conflict.isEmpty()) {
      String format = "the attributes '%s' and '%s' exclude each other";
      Object[] names = conflict.stream().map(AttributeKind::spelling).toArray();
      throw tokens.errorAt(position, ErrorCode.INVALID_ATTRIBUTE, format, names);
    }
    return set;
  }

  /** Reads one attribute, or returns null if none comes next. */
  @Nullable LlvmAttribute accept(AttributeKind.Place place) {
    if (tokens.is(Token.STRING)) {
      return readStringAttribute();
    }
    AttributeKind kind = tokens.find(KINDS);
    if (kind == null) {
      return null;
    } else if (!kind.appliesTo(place)) {
      String format = "attribute '%s' does not apply to a %s";
      String where = place.name().toLowerCase(Locale.ROOT);
      throw tokens.error(ErrorCode.INVALID_ATTRIBUTE, format, kind.spelling(), where);
    }
    tokens.advance();
    return arguments.read(kind);
  }

  private LlvmAttribute readStringAttribute() {
    String key = '"' + tokens.readString() + '"';
    String value = tokens.accept('=') ? tokens.readString() : "";
    return LlvmAttribute.of(
        AttributeKind.STRING, value.isEmpty() ? key : key + "=\"" + value + '"');
  }
}
