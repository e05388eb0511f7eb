package dev.stride.core.dialect.llvm.metadata;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Constant;

/** An operand of a metadata node. */
public sealed interface Metadata extends Attribute
    permits MetadataNode, Metadata.Text, Metadata.OfConstant, Metadata.Token {

  Token NULL = new Token("null");

  /** A string, as it is written between the quotes. */
  record Text(String escaped) implements Metadata {}

  /** A constant or a global. */
  record OfConstant(Constant constant) implements Metadata {}

  /** Something that is only ever copied: {@code null}, or a number or keyword in a descriptor. */
  record Token(String spelling) implements Metadata {}
}
