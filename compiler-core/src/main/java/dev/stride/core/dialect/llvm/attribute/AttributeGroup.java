package dev.stride.core.dialect.llvm.attribute;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * The function attributes of a function or call. They are written {@code #0} and defined at the end
 * of the module, so the reader hands out the group first and fills it in last.
 */
public final class AttributeGroup {
  public static final AttributeGroup EMPTY = of(AttributeSet.EMPTY);

  private @Nullable AttributeSet attributes;

  public static AttributeGroup of(AttributeSet attributes) {
    AttributeGroup group = new AttributeGroup();
    group.define(attributes);
    return group;
  }

  public void define(AttributeSet definition) {
    if (attributes != null) {
      throw new IllegalStateException("an attribute group is defined once");
    }
    attributes = definition;
  }

  public AttributeSet attributes() {
    return requireNonNull(attributes);
  }
}
