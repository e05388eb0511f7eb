package dev.stride.core.text.mlir;

import dev.stride.core.ir.Context;
import dev.stride.core.support.Diagnostics;

/** The mutually recursive parsers of one file, and the state that they share. */
final class ParserState {
  final MlirLexer in;
  final Diagnostics diagnostics;
  final FileTables tables;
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

  ParserState(MlirLexer in, Diagnostics diagnostics, FileTables tables) {
    this.in = in;
    this.diagnostics = diagnostics;
    this.tables = tables;
    nesting = new NestingGuard(in);
    aliases = new AliasDefinitions(in, nesting, tables);
    numbers = new NumberParser(in);
    types = new TypeParser(this);
    llvmTypes = new LlvmTypeParser(this);
    attributes = new AttributeParser(this);
    symbols = new DialectSymbolParser(this);
    locations = new LocationParser(this);
    custom = new CustomSyntaxReader(this);
    operations = new OperationParser(this);
  }

  /** Returns parsers for another thread. */
  ParserState fork(Context fork) {
    return new ParserState(in.fork(fork), new Diagnostics(in.source), tables);
  }
}
