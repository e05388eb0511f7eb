package dev.stride.core.dialect.llvm.constant;

import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.ir.TypedAttribute;
import java.nio.ByteBuffer;

/** A constant array of i8, written {@code c"..."}. */
public record ByteString(ArrayType type, ByteBuffer bytes) implements TypedAttribute {}
