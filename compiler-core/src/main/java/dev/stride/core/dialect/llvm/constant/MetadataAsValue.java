package dev.stride.core.dialect.llvm.constant;

import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;

/** Metadata that is used as an operand, like {@code llvm::MetadataAsValue}. */
public record MetadataAsValue(Metadata metadata) implements TypedAttribute {
  @Override
  public Type type() {
    return KeywordType.METADATA;
  }
}
