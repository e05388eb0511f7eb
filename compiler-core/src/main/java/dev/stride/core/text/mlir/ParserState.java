package dev.stride.core.text.mlir;

import dev.stride.core.support.Diagnostics;

/** The mutually recursive parsers of one file, and the state that they share. */
final class ParserState {
  final MlirLexer in;
  final NestingGuard nesting;
  final AliasDefinitions aliases;
  final NumberParser numbers;
  final TypeParser types;
  final LlvmTypeParser llvmTypes;
  final AttributeParser attributes;
  final DialectSymbolParser symbols;
  final LocationParser locations;

  final CustomSyntaxReader custom;

  final OperationParser operations;

  ParserState(MlirLexer in, Diagnostics diagnostics) {
    this.in = in;
    nesting = new NestingGuard(in);
    aliases = new AliasDefinitions(in, nesting);
    numbers = new NumberParser(in);
    types = new TypeParser(this);
    llvmTypes = new LlvmTypeParser(this);
    attributes = new AttributeParser(this);
    symbols = new DialectSymbolParser(this);
    locations = new LocationParser(this);
    custom = new CustomSyntaxReader(this);
    operations = new OperationParser(this, diagnostics);
  }
}
