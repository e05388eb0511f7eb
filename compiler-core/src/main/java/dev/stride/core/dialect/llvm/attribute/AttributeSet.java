package dev.stride.core.dialect.llvm.attribute;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.support.Bytes;
import dev.stride.core.support.ErrorCode;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The attributes of one function, parameter or result, like {@code llvm::AttributeSet}. */
public final class AttributeSet {
  public static final AttributeSet EMPTY = new AttributeSet(List.of());

  /** The pairs of attributes that are mutually exclusive. */
  private static final List<List<AttributeKind>> CONFLICTS =
      List.of(
          List.of(AttributeKind.SIGNEXT, AttributeKind.ZEROEXT),
          List.of(AttributeKind.READNONE, AttributeKind.READONLY),
          List.of(AttributeKind.READNONE, AttributeKind.WRITEONLY),
          List.of(AttributeKind.READONLY, AttributeKind.WRITEONLY),
          List.of(AttributeKind.BYVAL, AttributeKind.SRET),
          List.of(AttributeKind.BYVAL, AttributeKind.BYREF),
          List.of(AttributeKind.BYVAL, AttributeKind.INALLOCA),
          List.of(AttributeKind.SRET, AttributeKind.RETURNED),
          List.of(AttributeKind.NOINLINE, AttributeKind.ALWAYSINLINE),
          List.of(AttributeKind.OPTNONE, AttributeKind.OPTSIZE),
          List.of(AttributeKind.OPTNONE, AttributeKind.MINSIZE));

  private final List<LlvmAttribute> attributes;
  private final Set<AttributeKind> kinds = EnumSet.noneOf(AttributeKind.class);
  private final int hash;
  private final boolean empty;

  /** The last type that {@link #verifyOn} accepted, which is nearly always the next one too. */
  private @Nullable Type verifiedType;

  private AttributeSet(List<LlvmAttribute> sorted) {
    this.attributes = sorted;
    this.empty = sorted.isEmpty();
    long mixed = 0;
    for (LlvmAttribute attribute : sorted) {
      kinds.add(attribute.kind());
      mixed =
          Bytes.mix(mixed + attribute.kind().ordinal())
              + attribute.number()
              + attribute.text().hashCode()
              + Objects.hashCode(attribute.type());
    }
    this.hash = Long.hashCode(mixed);
  }

  /** Returns the set sorted in opt's order. If an attribute is repeated, the last one wins. */
  public static AttributeSet of(List<LlvmAttribute> attributes) {
    if (isSorted(attributes)) {
      return attributes.isEmpty() ? EMPTY : new AttributeSet(List.copyOf(attributes));
    }
    Map<LlvmAttribute, LlvmAttribute> latest = new TreeMap<>(LlvmAttribute.ORDER);
    attributes.forEach(attribute -> latest.put(attribute, attribute));
    return new AttributeSet(List.copyOf(latest.values()));
  }

  private static boolean isSorted(List<LlvmAttribute> attributes) {
    for (int index = 1; index < attributes.size(); index++) {
      if (LlvmAttribute.ORDER.compare(attributes.get(index - 1), attributes.get(index)) >= 0) {
        return false;
      }
    }
    return true;
  }

  public List<LlvmAttribute> list() {
    return attributes;
  }

  public boolean isEmpty() {
    return empty;
  }

  public boolean has(AttributeKind kind) {
    return kinds.contains(kind);
  }

  public @Nullable LlvmAttribute find(AttributeKind kind) {
    for (int index = 0; has(kind) && index < attributes.size(); index++) {
      if (attributes.get(index).kind() == kind) {
        return attributes.get(index);
      }
    }
    return null;
  }

  /**
   * Returns the value of a string attribute, which is "" if it has none, or null if it is absent.
   */
  public @Nullable String findString(String key) {
    String quoted = '"' + key + '"';
    for (LlvmAttribute attribute : attributes) {
      String text = attribute.text();
      if (attribute.kind() == AttributeKind.STRING && text.startsWith(quoted)) {
        return text.equals(quoted) ? "" : text.substring(quoted.length() + 2, text.length() - 1);
      }
    }
    return null;
  }

  public AttributeSet with(LlvmAttribute added) {
    return of(Stream.concat(attributes.stream(), Stream.of(added)).toList());
  }

  public AttributeSet without(AttributeKind kind) {
    return of(attributes.stream().filter(each -> each.kind() != kind).toList());
  }

  /** Returns two mutually exclusive attributes of the set, or an empty list. */
  public List<AttributeKind> conflict() {
    for (List<AttributeKind> pair : CONFLICTS) {
      if (has(pair.get(0)) && has(pair.get(1))) {
        return pair;
      }
    }
    return List.of();
  }

  /** Checks that every attribute applies to a parameter or result of the type. */
  void verifyOn(Type type, Operation op) {
    if (!empty && type != verifiedType) {
      verifyEachOn(type, op);
      verifiedType = type;
    }
  }

  private void verifyEachOn(Type type, Operation op) {
    for (int index = 0; index < attributes.size(); index++) {
      LlvmAttribute attribute = attributes.get(index);
      AttributeKind kind = attribute.kind();
      if (!kind.appliesToType(type)
          || (kind == AttributeKind.RANGE && !type.scalar().equals(attribute.type()))) {
        String format = "attribute '%s' does not apply to type %s";
        throw new VerifierException(op, ErrorCode.INVALID_ATTRIBUTE, format, kind.spelling(), type);
      }
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof AttributeSet set
        && hash == set.hash
        && attributes.equals(set.attributes);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
