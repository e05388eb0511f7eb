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

/** Reads what follows an attribute's keyword, and puts it in the form that opt prints. */
final class AttributeArguments {
  private static final List<String> CAPTURES =
      List.of("none", "address_is_null", "address", "read_provenance", "provenance");
  private static final List<String> ALLOCATION_KINDS =
      List.of("alloc", "realloc", "free", "uninitialized", "zeroed", "aligned");

  private final Tokens tokens;
  private final TypeReader types;

  AttributeArguments(Tokens tokens, TypeReader types) {
    this.tokens = tokens;
    this.types = types;
  }

  LlvmAttribute read(AttributeKind kind) {
    return switch (kind) {
      case ALIGN, ALIGNSTACK -> LlvmAttribute.of(kind, alignment());
      case DEREFERENCEABLE, DEREFERENCEABLE_OR_NULL -> LlvmAttribute.of(kind, byteCount());
      case BYREF, BYVAL, ELEMENTTYPE, INALLOCA, PREALLOCATED, SRET ->
          new LlvmAttribute(kind, 0, "", tokens.parenthesized(types::type));
      case MEMORY -> LlvmAttribute.of(kind, memoryEffects());
      case RANGE -> tokens.parenthesized(this::range);
      case NOCAPTURE -> LlvmAttribute.of(AttributeKind.CAPTURES, "none");
      case CAPTURES -> withText(kind, this::captures);
      case NOFPCLASS -> withText(kind, this::floatClasses);
      case ALLOCKIND -> withText(kind, this::allocationKind);
      case ALLOCSIZE -> withText(kind, () -> oneOrTwoNumbers(false));
      case VSCALE_RANGE -> withText(kind, () -> oneOrTwoNumbers(true));
      case INITIALIZES -> withText(kind, this::byteRanges);
      case UWTABLE -> tokens.is('(') ? withText(kind, this::unwindTable) : LlvmAttribute.of(kind);
      default -> LlvmAttribute.of(kind);
    };
  }

  private LlvmAttribute withText(AttributeKind kind, Supplier<String> argument) {
    return LlvmAttribute.of(kind, tokens.parenthesized(argument));
  }

  private long alignment() {
    if (tokens.is('(')) {
      return tokens.parenthesized(tokens::alignment);
    }
    tokens.accept('=');
    return tokens.alignment();
  }

  private long byteCount() {
    tokens.expect('(');
    if (tokens.is(Token.INTEGER) && tokens.number == 0 && tokens.isShortInteger()) {
      throw tokens.expected("a positive number of bytes");
    }
    long count = tokens.unsignedInteger();
    tokens.expect(')');
    return count;
  }

  /** Accepts {@code name:}, also with a space before the colon. */
  private boolean acceptLabel(String name) {
    if (tokens.accept(name)) {
      tokens.expect(':');
      return true;
    }
    return tokens.is(Token.LABEL) && tokens.isNamed(name) && tokens.accept(Token.LABEL);
  }

  private long memoryEffects() {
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

  private LlvmAttribute range() {
    int position = tokens.start;
    if (!(types.type() instanceof IntegerType type)) {
      throw tokens.errorAt(position, ErrorCode.TYPE_MISMATCH, "a range needs an integer type");
    }
    BigInteger from = IntegerAttribute.of(type, tokens.integer()).signedValue();
    tokens.expect(',');
    BigInteger to = IntegerAttribute.of(type, tokens.integer()).signedValue();
    if (from.equals(to) && from.signum() != 0) {
      throw tokens.errorAt(
          position, ErrorCode.INVALID_ATTRIBUTE, "the bounds of a range must differ");
    }
    return new LlvmAttribute(AttributeKind.RANGE, 0, from + ", " + to, type);
  }

  private String captures() {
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

  private String floatClasses() {
    long bits = tokens.is(Token.INTEGER) ? tokens.unsignedInteger(FloatClasses.parse("all")) : 0;
    while (bits == 0 || !tokens.is(')')) {
      bits |= FloatClasses.parse(tokens.expectOneOf(FloatClasses.WORDS));
    }
    return FloatClasses.describe(bits);
  }

  private String allocationKind() {
    int position = tokens.start;
    List<String> kinds = List.of(tokens.string().split(",", -1));
    if (!ALLOCATION_KINDS.containsAll(kinds)) {
      String format = "'allockind' takes a list of %s";
      throw tokens.errorAt(
          position, ErrorCode.INVALID_ATTRIBUTE, format, String.join(", ", ALLOCATION_KINDS));
    }
    return ALLOCATION_KINDS.stream()
        .filter(kinds::contains)
        .collect(Collectors.joining(",", "\"", "\""));
  }

  private String oneOrTwoNumbers(boolean repeatsSingle) {
    long first = tokens.unsignedInteger(Integer.MAX_VALUE);
    if (tokens.accept(',')) {
      return first + "," + tokens.unsignedInteger(Integer.MAX_VALUE);
    }
    return repeatsSingle ? first + "," + first : Long.toString(first);
  }

  private String byteRanges() {
    StringJoiner ranges = new StringJoiner(", ");
    do {
      tokens.expect('(');
      BigInteger from = tokens.integer();
      tokens.expect(',');
      ranges.add("(" + from + ", " + tokens.integer() + ")");
      tokens.expect(')');
    } while (tokens.accept(','));
    return ranges.toString();
  }

  private String unwindTable() {
    return tokens.expectOneOf(List.of("sync", "async")).equals("sync") ? "sync" : "";
  }
}
