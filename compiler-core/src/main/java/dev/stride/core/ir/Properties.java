package dev.stride.core.ir;

/**
 * Op-specific data such as the alignment of a load, like MLIR's properties. Each kind of operation
 * defines its own, as an immutable record where possible.
 */
public interface Properties {
  Properties NONE = new Properties() {};
}
