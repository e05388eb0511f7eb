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

/** Reads runs of attributes, and interns the sets that they form. */
final class AttributeReader {
  static final WordTable<AttributeKind> KINDS =
      WordTable.of(EnumSet.complementOf(EnumSet.of(AttributeKind.STRING)), AttributeKind::spelling);

  private final Tokens tokens;
  private final AttributeArguments arguments;
  private final List<LlvmAttribute> run = new ArrayList<>();

  /** By the id of the run's text, interned as a name: far quicker than hashing the attributes. */
  private final DenseMap<AttributeSet> sets = new DenseMap<>();

  AttributeReader(Tokens tokens, TypeReader types) {
    this.tokens = tokens;
    this.arguments = new AttributeArguments(tokens, types);
  }

  /** The attributes of a parameter or result. */
  AttributeSet attributes(AttributeKind.Place place) {
    int position = tokens.start;
    LlvmAttribute attribute = accept(place);
    if (attribute == null) {
      return AttributeSet.EMPTY;
    }
    run.clear();
    for (; attribute != null; attribute = accept(place)) {
      run.add(attribute);
    }
    int spelling = tokens.internSince(position).id();
    AttributeSet set = sets.get(spelling);
    if (set == null) {
      set = consistentSet(run, position);
      sets.put(spelling, set);
    }
    return set;
  }

  AttributeSet consistentSet(List<LlvmAttribute> attributes, int position) {
    tokens.budget.tick(16 * attributes.size());
    AttributeSet set = AttributeSet.of(attributes);
    List<AttributeKind> conflict = set.conflict();
    if (!conflict.isEmpty()) {
      throw tokens.errorAt(
          position,
          ErrorCode.INVALID_ATTRIBUTE,
          "the attributes '%s' and '%s' exclude each other",
          conflict.get(0).spelling(),
          conflict.get(1).spelling());
    }
    return set;
  }

  /** Reads one attribute, if one comes next. */
  @Nullable LlvmAttribute accept(AttributeKind.Place place) {
    if (tokens.is(Token.STRING)) {
      return stringAttribute();
    }
    AttributeKind kind = tokens.find(KINDS);
    if (kind == null) {
      return null;
    } else if (!kind.canStandOn(place)) {
      String format = "attribute '%s' does not apply to a %s";
      throw tokens.error(
          ErrorCode.INVALID_ATTRIBUTE,
          format,
          kind.spelling(),
          place.name().toLowerCase(Locale.ROOT));
    }
    tokens.advance();
    return arguments.read(kind);
  }

  private LlvmAttribute stringAttribute() {
    String key = '"' + tokens.string() + '"';
    String value = tokens.accept('=') ? tokens.string() : "";
    return LlvmAttribute.of(
        AttributeKind.STRING, value.isEmpty() ? key : key + "=\"" + value + '"');
  }
}
