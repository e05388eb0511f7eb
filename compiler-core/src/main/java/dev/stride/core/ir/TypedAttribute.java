package dev.stride.core.ir;

/** An attribute that can be the value of a constant. Equal attributes are the same constant. */
public interface TypedAttribute extends Attribute {
  Type type();
}
