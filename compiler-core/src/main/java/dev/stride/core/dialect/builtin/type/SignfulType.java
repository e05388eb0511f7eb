package dev.stride.core.dialect.builtin.type;

import dev.stride.core.ir.IntegralType;

/** {@code si32} and {@code ui32}, which say themselves how their bits are read. */
public record SignfulType(int width, boolean signed) implements IntegralType {}
