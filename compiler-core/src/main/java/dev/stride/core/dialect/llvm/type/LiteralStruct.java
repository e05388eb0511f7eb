package dev.stride.core.dialect.llvm.type;

import dev.stride.core.ir.Type;
import java.util.List;

/** An unnamed struct type, which equals any other with the same members and packing. */
public record LiteralStruct(List<Type> members, boolean packed) implements StructType {}
