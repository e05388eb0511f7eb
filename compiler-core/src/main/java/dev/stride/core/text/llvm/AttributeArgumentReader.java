package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.FloatClasses;
import dev.stride.core.dialect.llvm.attribute.LlvmAttribute;
import dev.stride.core.dialect.llvm.attribute.MemoryEffects;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.support.ErrorCode;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Reads the arguments of an attribute, and normalizes them to the form that opt prints. */
final class AttributeArgumentReader {
  private static final List<String> CAPTURES =
      List.of("none", "address_is_null", "address", "read_provenance", "provenance");
  private static final List<String> ALLOC_KINDS =
      List.of("alloc", "realloc", "free", "uninitialized", "zeroed", "aligned");

  private final TokenStream tokens;
  private final TypeReader types;

  AttributeArgumentReader(TokenStream tokens, TypeReader types) {
    this.tokens = tokens;
    this.types = types;
  }

  LlvmAttribute read(AttributeKind kind) {
    return switch (kind) {
      case ALIGN, ALIGNSTACK -> LlvmAttribute.of(kind, readAlignment());
      case DEREFERENCEABLE, DEREFERENCEABLE_OR_NULL -> LlvmAttribute.of(kind, readByteCount());
      case BYREF, BYVAL, ELEMENTTYPE, INALLOCA, PREALLOCATED, SRET ->
          new LlvmAttribute(kind, 0, "", tokens.parenthesized(types::read));
      case MEMORY -> LlvmAttribute.of(kind, readMemoryEffects());
      case RANGE -> tokens.parenthesized(this::readRange);
      case NOCAPTURE -> LlvmAttribute.of(AttributeKind.CAPTURES, "none");
      case CAPTURES -> withText(kind, this::readCaptures);
      case NOFPCLASS -> withText(kind, this::readNoFPClass);
      case ALLOCKIND -> withText(kind, this::readAllocKind);
      case ALLOCSIZE -> withText(kind, () -> readIntegerPair(false));
      case VSCALE_RANGE -> withText(kind, () -> readIntegerPair(true));
      case INITIALIZES -> withText(kind, this::readByteRanges);
      case UWTABLE ->
          tokens.is('(') ? withText(kind, this::readUWTableKind) : LlvmAttribute.of(kind);
      default -> LlvmAttribute.of(kind);
    };
  }

  private LlvmAttribute withText(AttributeKind kind, Supplier<String> argument) {
    return LlvmAttribute.of(kind, tokens.parenthesized(argument));
  }

  private long readAlignment() {
    if (tokens.is('(')) {
      return tokens.parenthesized(tokens::readAlignment);
    }
    tokens.accept('=');
    return tokens.readAlignment();
  }

  private long readByteCount() {
    tokens.expect('(');
    if (tokens.is(Token.INTEGER) && tokens.number == 0 && tokens.isShortInteger()) {
      throw tokens.expected("a positive number of bytes");
    }
    long count = tokens.readUnsigned();
    tokens.expect(')');
    return count;
  }

  /** Consumes {@code name:} if it comes next. A space may precede the colon. */
  private boolean acceptLabel(String name) {
    if (tokens.accept(name)) {
      tokens.expect(':');
      return true;
    }
    return tokens.is(Token.LABEL) && tokens.isNamed(name) && tokens.accept(Token.LABEL);
  }

  private long readMemoryEffects() {
    tokens.expect('(');
    long effects = 0;
    do {
      int location = MemoryEffects.LOCATIONS.size() - 1;
      while (location >= 0 && !acceptLabel(MemoryEffects.LOCATIONS.get(location))) {
        location--;
      }
      int access = MemoryEffects.ACCESSES.indexOf(tokens.expectOneOf(MemoryEffects.ACCESSES));
      effects =
          location < 0
              ? MemoryEffects.everywhere(access)
              : MemoryEffects.with(effects, location, access);
    } while (tokens.continuesUntil(')'));
    return effects;
  }

  private LlvmAttribute readRange() {
    int position = tokens.start;
    if (!(types.read() instanceof IntegerType type)) {
      throw tokens.typeError(position, "a range needs an integer type");
    }
    BigInteger from = IntegerAttribute.of(type, tokens.readInteger()).signedValue();
    tokens.expect(',');
    BigInteger to = IntegerAttribute.of(type, tokens.readInteger()).signedValue();
    if (from.equals(to) && from.signum() != 0) {
      throw tokens.errorAt(
          position, ErrorCode.INVALID_ATTRIBUTE, "the bounds of a range must differ");
    }
    return new LlvmAttribute(AttributeKind.RANGE, 0, from + ", " + to, type);
  }

  private String readCaptures() {
    List<String> other = new ArrayList<>(2);
    List<String> returned = new ArrayList<>(0);
    do {
      boolean isReturn = acceptLabel("ret") || !returned.isEmpty();
      (isReturn ? returned : other).add(tokens.expectOneOf(CAPTURES));
    } while (tokens.accept(','));
    String elsewhere = describeCaptures(other);
    if (returned.isEmpty() || describeCaptures(returned).equals(elsewhere)) {
      return elsewhere;
    }
    return (elsewhere.equals("none") ? "" : elsewhere + ", ")
        + "ret: "
        + describeCaptures(returned);
  }

  private static String describeCaptures(List<String> parts) {
    String address = strongest(parts, "address", "address_is_null");
    String provenance = strongest(parts, "provenance", "read_provenance");
    if (address.isEmpty()) {
      return provenance.isEmpty() ? "none" : provenance;
    }
    return provenance.isEmpty() ? address : address + ", " + provenance;
  }

  private static String strongest(List<String> parts, String strong, String weak) {
    return parts.contains(strong) ? strong : parts.contains(weak) ? weak : "";
  }

  private String readNoFPClass() {
    long bits = tokens.is(Token.INTEGER) ? tokens.readUnsigned(FloatClasses.parse("all")) : 0;
    while (bits == 0 || !tokens.is(')')) {
      bits |= FloatClasses.parse(tokens.expectOneOf(FloatClasses.WORDS));
    }
    return FloatClasses.describe(bits);
  }

  private String readAllocKind() {
    int position = tokens.start;
    List<String> kinds = List.of(tokens.readString().split(",", -1));
    if (!ALLOC_KINDS.containsAll(kinds)) {
      String format = "'allockind' takes a list of %s";
      throw tokens.errorAt(
          position, ErrorCode.INVALID_ATTRIBUTE, format, String.join(", ", ALLOC_KINDS));
    }
    return ALLOC_KINDS.stream()
        .filter(kinds::contains)
        .collect(Collectors.joining(",", "\"", "\""));
  }

  private String readIntegerPair(boolean repeatsSingle) {
    long first = tokens.readUnsigned(Integer.MAX_VALUE);
    if (tokens.accept(',')) {
      return first + "," + tokens.readUnsigned(Integer.MAX_VALUE);
    }
    return repeatsSingle ? first + "," + first : Long.toString(first);
  }

  private String readByteRanges() {
    StringJoiner ranges = new StringJoiner(", ");
    do {
      tokens.expect('(');
      BigInteger from = tokens.readInteger();
      tokens.expect(',');
      ranges.add("(" + from + ", " + tokens.readInteger() + ")");
      tokens.expect(')');
    } while (tokens.accept(','));
    return ranges.toString();
  }

  private String readUWTableKind() {
    return tokens.expectOneOf(List.of("sync", "async")).equals("sync") ? "sync" : "";
  }
}
