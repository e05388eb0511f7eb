package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.constant.MetadataOperand;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.text.RepeatedLines;

/** The readers of one module's parts, each built on those before it. */
final class Readers {
  final Tokens tokens;
  final Diagnostics diagnostics;
  final TypeReader types;
  final GlobalScope globals;
  final LocalScope locals;
  final RepeatedLines lines;
  final BlockAddresses blockAddresses;
  final ConstantReader constants;
  final AttributeReader attributes;
  final AttributeGroups attributeGroups;
  final MetadataReader metadata;
  final AttachmentReader attachments;
  final IntrinsicUpgrader intrinsics;

  Readers(Tokens tokens, DataLayout layout, Diagnostics diagnostics) {
    this.tokens = tokens;
    this.diagnostics = diagnostics;
    types = new TypeReader(tokens, layout);
    globals = new GlobalScope(tokens);
    locals = new LocalScope(tokens);
    lines = new RepeatedLines(tokens.text, tokens.context, locals::find);
    blockAddresses = new BlockAddresses(tokens, globals);
    constants = new ConstantReader(tokens, types, globals, blockAddresses);
    attributes = new AttributeReader(tokens, types);
    attributeGroups = new AttributeGroups(tokens, attributes);
    metadata = new MetadataReader(tokens, constants);
    attachments = new AttachmentReader(tokens, metadata);
    intrinsics = new IntrinsicUpgrader(tokens, globals, diagnostics);
  }

  /** A local value or a constant, written without its type. */
  Value value(Type type) {
    return tokens.is(Token.LOCAL) ? locals.value(type) : constants.constant(type);
  }

  /** What follows the word {@code metadata}: a node, a string, or a value with its type. */
  Value metadataOrValue() {
    return metadata.isAhead()
        ? tokens.context.constant(new MetadataOperand(metadata.operand()))
        : value(types.type());
  }

  /** Reads a {@code uselistorder} directive, if one comes next. Like opt, we do not print them. */
  boolean acceptUseListOrder() {
    int position = tokens.start;
    if (tokens.accept("uselistorder_bb")) {
      tokens.pass(Token.GLOBAL, "a function");
      tokens.expect(',');
      tokens.pass(Token.LOCAL, "a block");
    } else if (tokens.accept("uselistorder")) {
      Type type = types.type();
      if (!tokens.accept(Token.LOCAL)) {
        constants.constant(type);
      }
    } else {
      return false;
    }
    tokens.expect(',');
    tokens.expect('{');
    tokens.listUntil('}', tokens::unsignedInteger);
    diagnostics.warn(
        "use-list-order", position, "the order of uses has no meaning here and is not printed");
    return true;
  }
}
