package dev.stride.core.ir;

/**
 * What an operation carries beyond operands and flags, such as a load's alignment. Each kind of
 * operation declares its own, as an immutable record where it can.
 */
public interface Properties {
  Properties NONE = new Properties() {};
}
