package dev.stride.core.dialect.llvm.type;

import dev.stride.core.ir.Type;
import java.util.List;

/** A struct that is written out where it is used, and equals any other with the same members. */
public record LiteralStruct(List<Type> members, boolean packed) implements StructType {}
