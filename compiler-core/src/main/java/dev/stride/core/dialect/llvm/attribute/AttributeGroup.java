package dev.stride.core.dialect.llvm.attribute;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * The function attributes of a function or call. A group such as {@code #0} is defined at the end
 * of the module, so the reader creates this object first and fills it in later.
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
