package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.metadata.DINode;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.dialect.llvm.metadata.MetadataNode;
import dev.stride.core.support.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Reads debug-information nodes. Most are only checked, and stay slices of the input. */
final class DINodeReader implements DINode.Source {
  private final Tokens tokens;
  private final MetadataReader metadata;

  DINodeReader(Tokens tokens, MetadataReader metadata) {
    this.tokens = tokens;
    this.metadata = metadata;
  }

  /** Reads the body of a numbered node, as a slice if that prints the same. */
  DINode skim() {
    int from = tokens.start;
    int irregularities = tokens.irregularities;
    readUpToEnd(null);
    if (tokens.irregularities != irregularities) {
      tokens.seek(from);
      return parse();
    }
    DINode descriptor = new DINode.Verbatim(this, from, tokens.end);
    tokens.advance();
    return descriptor;
  }

  DINode parse() {
    List<DINode.Field> fields = new ArrayList<>();
    String kind = readUpToEnd(fields);
    tokens.advance();
    return new DINode.Parsed(kind, fields);
  }

  @Override
  public byte[] bytes() {
    return tokens.text;
  }

  @Override
  public List<DINode.Field> fieldsAt(int position) {
    int resume = tokens.start;
    tokens.seek(position);
    List<DINode.Field> fields = parse().fields();
    tokens.seek(resume);
    return fields;
  }

  /**
   * Stops on the closing bracket and returns the kind. Fields go to {@code kept} if it is given.
   */
  private String readUpToEnd(@Nullable List<DINode.Field> kept) {
    int position = tokens.start;
    DINodeSchema schema = tokens.findName(DINodeSchema.ALL);
    if (schema == null) {
      throw tokens.expected("a kind of metadata node", DINodeSchema.ALL.spellings());
    }
    tokens.advance();
    tokens.expect('(');
    long seen = 0;
    for (boolean more = !tokens.is(')'); more; more = tokens.accept(',')) {
      DINodeSchema.Slot slot = label(schema, seen);
      seen |= slot.bit();
      if (kept == null) {
        skip(slot.shape());
      } else {
        kept.add(new DINode.Field(slot.name(), value(slot.shape())));
      }
    }
    tokens.require(')', "',' or ')'");
    long missing = schema.required() & ~seen;
    if (missing != 0) {
      String field = schema.names().get(Long.numberOfTrailingZeros(missing));
      throw tokens.errorAt(
          position, ErrorCode.SYNTAX, "'!%s' needs the field '%s'", schema.kind(), field);
    }
    return schema.kind();
  }

  private DINodeSchema.Slot label(DINodeSchema schema, long seen) {
    DINodeSchema.Slot slot = tokens.is(Token.LABEL) ? tokens.findName(schema.slots()) : null;
    if (slot == null) {
      throw tokens.expected(
          "a field of '!" + schema.kind() + "'",
          schema.names().stream().map(name -> name + ":").toList());
    } else if ((seen & slot.bit()) != 0) {
      throw tokens.error(ErrorCode.SYNTAX, "the field '%s' is given twice", slot.name());
    }
    tokens.advance();
    return slot;
  }

  /** Checks a value and passes over it. */
  private void skip(DINodeSchema.Shape shape) {
    switch (shape) {
      case STRING -> tokens.pass(Token.STRING, "a string in double quotes");
      case INTEGER -> tokens.pass(Token.INTEGER, "an integer");
      case BOOLEAN -> pass(tokens.is("true") || tokens.is("false"), "'true' or 'false'");
      case KEYWORDS -> {
        do {
          passKeyword();
        } while (tokens.accept('|'));
      }
      case METADATA, METADATA_OR_INTEGER, LIST -> {
        if (tokens.is(Token.METADATA_NUMBER) && shape != DINodeSchema.Shape.LIST) {
          metadata.node();
        } else if (!printsAsWritten(value(shape))) {
          tokens.irregularities++;
        }
      }
    }
  }

  private void pass(boolean fits, String expected) {
    if (!fits) {
      throw tokens.expected(expected);
    }
    tokens.advance();
  }

  private void passKeyword() {
    pass(tokens.is(Token.WORD) || tokens.is(Token.INTEGER), "a DWARF constant or a flag");
  }

  private static boolean printsAsWritten(Metadata value) {
    if (value instanceof MetadataNode node) {
      return node.body() instanceof MetadataNode.Expression;
    }
    return !(value instanceof Metadata.OfConstant wrapped)
        || Constants.isNumber(wrapped.constant());
  }

  private Metadata value(DINodeSchema.Shape shape) {
    return switch (shape) {
      case STRING -> new Metadata.Text(tokens.string());
      case METADATA -> metadata.operand();
      case METADATA_OR_INTEGER ->
          tokens.is(Token.INTEGER) ? value(DINodeSchema.Shape.INTEGER) : metadata.operand();
      case LIST -> MetadataNode.unnumbered(metadata.tuple());
      case KEYWORDS -> keywords();
      case INTEGER, BOOLEAN -> {
        Metadata token = new Metadata.Token(tokens.spelling());
        skip(shape);
        yield token;
      }
    };
  }

  private Metadata keywords() {
    StringJoiner words = new StringJoiner(" | ");
    do {
      words.add(tokens.spelling());
      passKeyword();
    } while (tokens.accept('|'));
    return new Metadata.Token(words.toString());
  }
}
