package dev.stride.core.dialect.llvm.global;

import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.support.Spelling;
import org.jspecify.annotations.Nullable;

/** The address of a global. It may be mentioned before the operation that defines it is read. */
public final class GlobalSymbol implements TypedAttribute {
  private final PointerType type;
  private final @Nullable Name name;
  private final int postedNumber;
  private final int firstMention;
  private final @Nullable Intrinsic intrinsic;
  private final boolean reserved;
  private @Nullable Operation definition;

  /** A global known by {@code name}, or if that is null by {@code postedNumber}. */
  public GlobalSymbol(PointerType type, @Nullable Name name, int postedNumber, int firstMention) {
    this.type = type;
    this.name = name;
    this.postedNumber = postedNumber;
    this.firstMention = firstMention;
    this.reserved = name != null && name.startsWith("llvm.");
    this.intrinsic = name != null && reserved ? Intrinsics.named(name.toString()) : null;
  }

  /** The global that a value is the address of, if it is one. */
  public static @Nullable GlobalSymbol of(Value value) {
    return value.constantValue() instanceof GlobalSymbol symbol ? symbol : null;
  }

  @Override
  public PointerType type() {
    return type;
  }

  public @Nullable Name name() {
    return name;
  }

  public int postedNumber() {
    return postedNumber;
  }

  public int firstMention() {
    return firstMention;
  }

  /** Whether the name starts with {@code llvm.}, as those of all intrinsics do. */
  public boolean isReserved() {
    return reserved;
  }

  /** The intrinsic of this name, if it is one whose meaning we know. */
  public @Nullable Intrinsic intrinsic() {
    return intrinsic;
  }

  public @Nullable Operation definition() {
    return definition;
  }

  public void define(Operation op) {
    definition = op;
  }

  /** The header of the function that this is the address of, if it is one. */
  public @Nullable FunctionHeader function() {
    return definition != null && definition.properties() instanceof FunctionHeader header
        ? header
        : null;
  }

  /** The name as messages show it. */
  @Override
  public String toString() {
    return "@"
        + (name == null ? Integer.toString(postedNumber) : Spelling.abbreviate(name.toString()));
  }
}
