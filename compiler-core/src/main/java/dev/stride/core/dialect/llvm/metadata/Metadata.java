package dev.stride.core.dialect.llvm.metadata;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Constant;

/** An operand of a metadata node. */
public sealed interface Metadata extends Attribute
    permits MDNode, Metadata.Text, Metadata.OfConstant, Metadata.Token {

  Token NULL = new Token("null");

  /** A string, kept escaped, like {@code llvm::MDString}. */
  record Text(String escaped) implements Metadata {}

  /** A constant or a global, like {@code llvm::ConstantAsMetadata}. */
  record OfConstant(Constant constant) implements Metadata {}

  /** Text that is copied verbatim: {@code null}, or a number or keyword in a debug info node. */
  record Token(String spelling) implements Metadata {}
}
