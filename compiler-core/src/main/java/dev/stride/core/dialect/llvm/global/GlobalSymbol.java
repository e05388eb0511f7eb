package dev.stride.core.dialect.llvm.global;

import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.support.Spelling;
import org.jspecify.annotations.Nullable;

/** The address of a global. It exists from its first use, which may precede the definition. */
public final class GlobalSymbol implements TypedAttribute {
  private final PointerType type;
  private final @Nullable Name name;
  private final int inputNumber;
  private final int firstUse;
  private final @Nullable Intrinsic intrinsic;
  private final boolean reserved;
  private @Nullable Operation definition;

  /** Creates a symbol with a name, or with a number if the name is null. */
  public GlobalSymbol(PointerType type, @Nullable Name name, int postedNumber, int firstMention) {
    this.type = type;
    this.name = name;
    this.inputNumber = postedNumber;
    this.firstUse = firstMention;
    this.reserved = name != null && name.startsWith("llvm.");
    this.intrinsic = name != null && reserved ? Intrinsics.named(name.toString()) : null;
  }

  /** Returns the global whose address the value is, or null. */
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

  public int inputNumber() {
    return inputNumber;
  }

  public int firstUse() {
    return firstUse;
  }

  /** Returns true if the name starts with {@code llvm.}, as those of all intrinsics do. */
  public boolean isReserved() {
    return reserved;
  }

  /** Returns the intrinsic with this name, or null if {@link Intrinsics} does not list it. */
  public @Nullable Intrinsic intrinsic() {
    return intrinsic;
  }

  public @Nullable Operation definition() {
    return definition;
  }

  public void define(Operation op) {
    definition = op;
  }

  /** Returns the function's header, or null if the global is undefined or not a function. */
  public @Nullable FunctionHeader function() {
    return definition != null && definition.properties() instanceof FunctionHeader header
        ? header
        : null;
  }

  /** Returns the name as diagnostics show it. */
  @Override
  public String toString() {
    return "@"
        + (name == null ? Integer.toString(inputNumber) : Spelling.abbreviate(name.toString()));
  }
}
