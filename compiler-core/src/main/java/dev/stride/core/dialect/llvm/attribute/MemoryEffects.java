package dev.stride.core.dialect.llvm.attribute;

import dev.stride.core.ir.Effect;
import java.util.List;
import java.util.OptionalLong;
import java.util.StringJoiner;

/** Encodes {@code memory(...)} in two bits per location, like {@code llvm::MemoryEffects}. */
public final class MemoryEffects {
  /** The access keywords, indexed by the bits {@link Effect#READ} and {@link Effect#WRITE}. */
  public static final List<String> ACCESSES = List.of("none", "read", "write", "readwrite");

  /** The named locations. All other memory is one more location after these. */
  public static final List<String> LOCATIONS =
      List.of("argmem", "inaccessiblemem", "errnomem", "target_mem0", "target_mem1");

  private static final int OTHER = LOCATIONS.size();
  private static final int READ_WRITE = Effect.READ | Effect.WRITE;
  private static final long LOW_BIT_OF_EACH = 0b01_01_01_01_01_01;

  private MemoryEffects() {}

  public static long everywhere(int access) {
    return access * LOW_BIT_OF_EACH;
  }

  public static long with(long effects, int location, int access) {
    int shift = 2 * location;
    return (effects & ~((long) READ_WRITE << shift)) | ((long) access << shift);
  }

  /** Adds reads and writes of the memory that is in none of the named locations. */
  public static long withOtherMemory(long effects) {
    return with(effects, OTHER, READ_WRITE);
  }

  private static int at(long effects, int location) {
    return (int) (effects >>> (2 * location)) & READ_WRITE;
  }

  /** Returns the {@link Effect} bits that the function attributes allow on any location. */
  public static int allowedBy(AttributeSet attributes) {
    LlvmAttribute memory = attributes.find(AttributeKind.MEMORY);
    return memory == null ? READ_WRITE : anywhere(memory.number());
  }

  /** Returns the {@link Effect} bits that the function attributes allow on argument memory. */
  public static int onArguments(AttributeSet attributes) {
    return allowedAt(attributes, 0);
  }

  /** Returns the {@link Effect} bits allowed on memory that is in none of the named locations. */
  public static int onOtherMemory(AttributeSet attributes) {
    return allowedAt(attributes, OTHER);
  }

  /** Returns the {@link Effect} bits allowed on memory that the module cannot access itself. */
  public static int onInaccessibleMemory(AttributeSet attributes) {
    return allowedAt(attributes, LOCATIONS.indexOf("inaccessiblemem"));
  }

  /** Returns the {@link Effect} bits that the function attributes allow on {@code errno}. */
  public static int onErrno(AttributeSet attributes) {
    return allowedAt(attributes, LOCATIONS.indexOf("errnomem"));
  }

  private static int allowedAt(AttributeSet attributes, int location) {
    LlvmAttribute memory = attributes.find(AttributeKind.MEMORY);
    return memory == null ? READ_WRITE : at(memory.number(), location);
  }

  private static int anywhere(long effects) {
    return ((effects & everywhere(Effect.READ)) == 0 ? 0 : Effect.READ)
        | ((effects & everywhere(Effect.WRITE)) == 0 ? 0 : Effect.WRITE);
  }

  /** Returns the effects of a legacy attribute such as {@code readonly}, or empty for any other. */
  public static OptionalLong ofLegacyAttribute(AttributeKind kind) {
    return switch (kind) {
      case READNONE -> OptionalLong.of(0);
      case READONLY -> OptionalLong.of(everywhere(Effect.READ));
      case WRITEONLY -> OptionalLong.of(everywhere(Effect.WRITE));
      case ARGMEMONLY -> OptionalLong.of(with(0, 0, READ_WRITE));
      case INACCESSIBLEMEMONLY -> OptionalLong.of(with(0, 1, READ_WRITE));
      case INACCESSIBLEMEM_OR_ARGMEMONLY ->
          OptionalLong.of(with(with(0, 0, READ_WRITE), 1, READ_WRITE));
      default -> OptionalLong.empty();
    };
  }

  /** Returns the argument as opt prints it: the default access, then the locations that differ. */
  public static String describe(long effects) {
    StringJoiner parts = new StringJoiner(", ");
    int defaultAccess = at(effects, OTHER);
    if (defaultAccess != Effect.NONE || effects == 0) {
      parts.add(ACCESSES.get(defaultAccess));
    }
    for (int location = 0; location < OTHER; location++) {
      if (at(effects, location) != defaultAccess) {
        parts.add(LOCATIONS.get(location) + ": " + ACCESSES.get(at(effects, location)));
      }
    }
    return parts.toString();
  }
}
