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
 * An attribute that is part of an operation's meaning, which MLIR calls a property. Most are kept
 * in {@link Operation#slot}; those that LLVM IR has too are kept as it keeps them.
 *
 * @param index its place among the operation's slots, which are sorted by name
 * @param usual the value that custom syntax leaves out
 */
public record InherentAttribute(
    String name,
    int index,
    AttributeRule rule,
    Presence presence,
    @Nullable Attribute usual,
    Home home) {
  /** What it means if the text has none. */
  public enum Presence {
    REQUIRED,
    OPTIONAL,
    /** It gets its usual value. */
    DEFAULTED
  }

  /** Where an operation keeps the attribute. */
  public sealed interface Home {}

  /** In {@link Operation#slot}. */
  enum Own implements Home {
    OWN
  }

  /** As some bits of {@link Operation#flags}. */
  record InFlags(int mask, IntFunction<@Nullable Attribute> get, ToIntFunction<Attribute> bits)
      implements Home {}

  /** In the properties or operands that it shares with LLVM IR. */
  record Shared(Function<Operation, @Nullable Attribute> get) implements Home {}

  InherentAttribute storedAt(int newIndex, Home newHome) {
    return new InherentAttribute(name, newIndex, rule, presence, usual, newHome);
  }

  public @Nullable Attribute get(Operation op) {
    if (home == Own.OWN) {
      return op.slot(index);
    }
    if (home instanceof InFlags flags) {
      return flags.get.apply(op.flags() & flags.mask);
    }
    Attribute derived = ((Shared) home).get.apply(op);
    return derived != null ? derived : op.slot(index);
  }

  /** LLVM IR cannot tell an alignment of 0 or an empty scope from none, so those are kept too. */
  boolean isKeptItself(Attribute value) {
    return home == Own.OWN
        || (home instanceof Shared
            && presence == Presence.OPTIONAL
            && ((value instanceof IntegerAttribute number && number.is(0))
                || (value instanceof StringAttribute string && string.value().isEmpty())));
  }

  /** Its value, unless custom syntax leaves that out. */
  public @Nullable Attribute unusual(Operation op) {
    if (home instanceof InFlags flags && !op.hasFlag(flags.mask)) {
      return null;
    }
    Attribute value = get(op);
    return usual != null && usual.equals(value) ? null : value;
  }
}
