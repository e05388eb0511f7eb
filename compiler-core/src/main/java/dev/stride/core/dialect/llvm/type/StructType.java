package dev.stride.core.dialect.llvm.type;

import dev.stride.core.ir.Type;
import java.util.List;

/** A literal or named struct type. A packed struct has no padding between its members. */
public sealed interface StructType extends Type permits LiteralStruct, NamedStruct {
  List<Type> members();

  boolean packed();
}
