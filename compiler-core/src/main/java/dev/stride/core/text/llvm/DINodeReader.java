package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.metadata.DINode;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Reads debug info nodes. Most are only checked, and are kept as slices of the input. */
final class DINodeReader implements DINode.Source {
  private final TokenStream tokens;
  private final MetadataReader metadata;
  private final DINode.Source source;

  /** Nodes that another thread has read get their fields from the {@code original} too. */
  DINodeReader(TokenStream tokens, MetadataReader metadata, @Nullable DINodeReader original) {
    this.source = original == null ? this : original;
    this.tokens = tokens;
    this.metadata = metadata;
  }

  /** Reads a numbered node. Keeps it as a slice of the input if it would print the same. */
  DINode readLazily() {
    int from = tokens.start;
    int irregularities = tokens.irregularities;
    readFields(null);
    if (tokens.irregularities != irregularities) {
      tokens.seek(from);
      return parse();
    }
    DINode node = new DINode.Verbatim(source, from, tokens.end);
    tokens.advance();
    return node;
  }

  DINode parse() {
    List<DINode.Field> fields = new ArrayList<>();
    String kind = readFields(fields);
    tokens.advance();
    return new DINode.Parsed(kind, fields);
  }

  @Override
  public byte[] bytes() {
    return tokens.text;
  }

  @Override
  public List<DINode.Field> fieldsAt(int position) {
    return tokens.context.exclusively(() -> parseAt(position));
  }

  private List<DINode.Field> parseAt(int position) {
    int resume = tokens.start;
    tokens.seek(position);
    List<DINode.Field> fields = parse().fields();
    tokens.seek(resume);
    return fields;
  }

  /** Reads up to the closing ')' and returns the kind. Adds the fields to a non-null list. */
  private String readFields(@Nullable List<DINode.Field> fields) {
    int position = tokens.start;
    DINodeSchema schema = tokens.findName(DINodeSchema.ALL);
    if (schema == null) {
      throw tokens.expected("a kind of metadata node", DINodeSchema.ALL.spellings());
    }
    tokens.advance();
    tokens.expect('(');
    long seen = 0;
    for (boolean more = !tokens.is(')'); more; more = tokens.accept(',')) {
      DINodeSchema.Slot field = readLabel(schema, seen);
      seen |= field.bit();
      if (fields == null) {
        skip(field.shape());
      } else {
        fields.add(new DINode.Field(field.name(), readValue(field.shape())));
      }
    }
    tokens.require(')', "',' or ')'");
    long missing = schema.required() & ~seen;
    if (missing != 0) {
      String name = schema.names().get(Long.numberOfTrailingZeros(missing));
      throw tokens.syntaxError(position, "'!%s' needs the field '%s'", schema.kind(), name);
    }
    return schema.kind();
  }

  private DINodeSchema.Slot readLabel(DINodeSchema schema, long seen) {
    DINodeSchema.Slot field = tokens.is(Token.LABEL) ? tokens.findName(schema.slots()) : null;
    if (field == null) {
      throw tokens.expected(
          "a field of '!" + schema.kind() + "'",
          schema.names().stream().map(name -> name + ":").toList());
    } else if ((seen & field.bit()) != 0) {
      throw tokens.syntaxError(tokens.start, "the field '%s' is given twice", field.name());
    }
    tokens.advance();
    return field;
  }

  /** Checks a field's value and skips it. */
  private void skip(DINodeSchema.Shape shape) {
    switch (shape) {
      case STRING -> tokens.skip(Token.STRING, "a string in double quotes");
      case INTEGER -> tokens.skip(Token.INTEGER, "an integer");
      case BOOLEAN -> skipIf(tokens.is("true") || tokens.is("false"), "'true' or 'false'");
      case KEYWORDS -> {
        do {
          skipKeyword();
        } while (tokens.accept('|'));
      }
      case METADATA, METADATA_OR_INTEGER, LIST -> {
        if (tokens.is(Token.METADATA_NUMBER) && shape != DINodeSchema.Shape.LIST) {
          metadata.readNode();
        } else if (!printsAsWritten(readValue(shape))) {
          tokens.irregularities++;
        }
      }
    }
  }

  private void skipIf(boolean fits, String expected) {
    if (!fits) {
      throw tokens.expected(expected);
    }
    tokens.advance();
  }

  private void skipKeyword() {
    skipIf(tokens.is(Token.WORD) || tokens.is(Token.INTEGER), "a DWARF constant or a flag");
  }

  private static boolean printsAsWritten(Metadata value) {
    if (value instanceof MDNode node) {
      return node.body() instanceof MDNode.Expression;
    }
    return !(value instanceof Metadata.OfConstant wrapped)
        || Constants.isNumber(wrapped.constant());
  }

  private Metadata readValue(DINodeSchema.Shape shape) {
    return switch (shape) {
      case STRING -> new Metadata.Text(tokens.readString());
      case METADATA -> metadata.readOperand();
      case METADATA_OR_INTEGER ->
          tokens.is(Token.INTEGER) ? readValue(DINodeSchema.Shape.INTEGER) : metadata.readOperand();
      case LIST -> MDNode.unnumbered(metadata.readTuple());
      case KEYWORDS -> readKeywords();
      case INTEGER, BOOLEAN -> {
        Metadata token = new Metadata.Token(tokens.spelling());
        skip(shape);
        yield token;
      }
    };
  }

  private Metadata readKeywords() {
    StringJoiner words = new StringJoiner(" | ");
    do {
      words.add(tokens.spelling());
      skipKeyword();
    } while (tokens.accept('|'));
    return new Metadata.Token(words.toString());
  }
}
