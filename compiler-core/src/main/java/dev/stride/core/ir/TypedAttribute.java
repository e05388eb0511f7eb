package dev.stride.core.ir;

/** An attribute with a type, like {@code mlir::TypedAttr}. It can be the value of a constant. */
public interface TypedAttribute extends Attribute {
  Type type();
}
