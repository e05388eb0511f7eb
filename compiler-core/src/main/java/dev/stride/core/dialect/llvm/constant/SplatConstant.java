package dev.stride.core.dialect.llvm.constant;

import dev.stride.core.ir.Constant;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.VectorType;

/** A constant vector whose elements are all the same. */
public record SplatConstant(VectorType type, Constant element) implements TypedAttribute {}
