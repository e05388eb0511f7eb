package dev.stride.core.dialect.builtin.type;

import dev.stride.core.ir.IntegralType;

/** A signed or unsigned integer type such as {@code si32} or {@code ui32}, not a signless one. */
public record SignfulType(int width, boolean signed) implements IntegralType {}
