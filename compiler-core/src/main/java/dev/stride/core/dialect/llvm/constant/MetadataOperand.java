package dev.stride.core.dialect.llvm.constant;

import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;

/** Metadata where a value is expected: an argument of an intrinsic or of a debug record. */
public record MetadataOperand(Metadata metadata) implements TypedAttribute {
  @Override
  public Type type() {
    return KeywordType.METADATA;
  }
}
