package dev.stride.core.dialect.declare;

import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Describes an attribute that belongs to an operation's definition, which MLIR stores as a
 * property. Most live in a slot of the operation, {@link Operation#inherentAttr}. Those that LLVM
 * IR has too are stored as the LLVM instruction stores them.
 *
 * @param index its position among the operation's inherent attributes, which are sorted by name
 * @param defaultValue the default value, which custom syntax omits
 */
public record InherentAttribute(
    String name,
    int index,
    AttrConstraint rule,
    Presence presence,
    @Nullable Attribute defaultValue,
    Storage storage) {
  /** Says what happens if the attribute is absent. */
  public enum Presence {
    REQUIRED,
    OPTIONAL,
    /** An absent attribute gets its default value. */
    DEFAULTED
  }

  /** Says where an operation stores the attribute. */
  public sealed interface Storage {}

  /** The attribute is stored in {@link Operation#inherentAttr}. */
  enum InSlot implements Storage {
    IN_SLOT
  }

  /** The attribute is stored as some bits of {@link Operation#flags}. */
  record InFlags(int mask, IntFunction<@Nullable Attribute> get, ToIntFunction<Attribute> bits)
      implements Storage {}

  /** The attribute is computed from the properties or operands of an LLVM instruction. */
  record Derived(Function<Operation, @Nullable Attribute> get) implements Storage {}

  InherentAttribute storedAt(int newIndex, Storage newStorage) {
    return new InherentAttribute(name, newIndex, rule, presence, defaultValue, newStorage);
  }

  public @Nullable Attribute get(Operation op) {
    if (storage == InSlot.IN_SLOT) {
      return op.inherentAttr(index);
    }
    if (storage instanceof InFlags flags) {
      return flags.get.apply(op.flags() & flags.mask);
    }
    Attribute derived = ((Derived) storage).get.apply(op);
    return derived != null ? derived : op.inherentAttr(index);
  }

  /**
   * Returns true if the value goes into a slot. That includes an optional derived 0 or empty
   * string, because LLVM IR cannot tell such an alignment or sync scope from an absent one.
   */
  boolean needsSlot(Attribute value) {
    return storage == InSlot.IN_SLOT
        || (storage instanceof Derived
            && presence == Presence.OPTIONAL
            && ((value instanceof IntegerAttribute number && number.is(0))
                || (value instanceof StringAttribute string && string.value().isEmpty())));
  }

  /** Returns the value, or null if it is absent or the default that custom syntax omits. */
  public @Nullable Attribute nonDefault(Operation op) {
    if (storage instanceof InFlags flags && !op.hasFlag(flags.mask)) {
      return null;
    }
    Attribute value = get(op);
    return defaultValue != null && defaultValue.equals(value) ? null : value;
  }
}
