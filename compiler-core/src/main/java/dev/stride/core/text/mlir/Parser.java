package dev.stride.core.text.mlir;

import java.util.function.Supplier;

/** The base of the parsers that share a {@link ParserState}. */
abstract class Parser {
  final MlirLexer in;
  final ParserState state;

  Parser(ParserState state) {
    this.in = state.in;
    this.state = state;
  }

  /** Runs a parser one level of nesting deeper. */
  final <T> T nested(Supplier<T> parser) {
    state.nesting.enter();
    T value = parser.get();
    state.nesting.leave();
    return value;
  }

  /** Runs a parser between angle brackets. */
  final <T> T bracketed(Supplier<T> parser) {
    in.expect('<');
    T value = parser.get();
    in.expect('>');
    return value;
  }
}
