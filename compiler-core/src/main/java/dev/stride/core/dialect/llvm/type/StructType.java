package dev.stride.core.dialect.llvm.type;

import dev.stride.core.ir.Type;
import java.util.List;

/** A sequence of members, with or without padding between them. */
public sealed interface StructType extends Type permits LiteralStruct, NamedStruct {
  List<Type> members();

  boolean packed();
}
