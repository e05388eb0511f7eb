package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.constant.MetadataAsValue;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.SourceText;
import dev.stride.core.text.LineCache;
import org.jspecify.annotations.Nullable;

/** The readers and symbol tables of one module. Each depends only on those above it. */
final class Readers {
  final TokenStream tokens;
  final Diagnostics diagnostics;
  final TypeReader types;
  final GlobalScope globals;
  final LocalScope locals;
  final LineCache lines;
  final BlockAddressResolver blockAddresses;
  final ConstantReader constants;
  final AttributeReader attributes;
  final AttributeGroupReader attributeGroups;
  final MetadataReader metadata;
  final AttachmentReader attachments;
  final IntrinsicUpgrader intrinsics;

  Readers(TokenStream tokens, DataLayout layout, Diagnostics diagnostics) {
    this(tokens, layout, diagnostics, null);
  }

  private Readers(
      TokenStream tokens, DataLayout layout, Diagnostics diagnostics, @Nullable Readers original) {
    this.tokens = tokens;
    this.diagnostics = diagnostics;
    types = new TypeReader(tokens, layout, original == null ? null : original.types);
    globals = new GlobalScope(tokens, original == null ? null : original.globals);
    locals = new LocalScope(tokens);
    lines = new LineCache(tokens.text, tokens.context, locals::find);
    blockAddresses = new BlockAddressResolver(tokens, globals);
    constants = new ConstantReader(tokens, types, globals, blockAddresses);
    attributes = new AttributeReader(tokens, types);
    attributeGroups =
        new AttributeGroupReader(
            tokens, attributes, original == null ? null : original.attributeGroups);
    metadata = new MetadataReader(tokens, constants, original == null ? null : original.metadata);
    attachments = new AttachmentReader(tokens, metadata);
    intrinsics = new IntrinsicUpgrader(tokens, globals, diagnostics);
  }

  /** Returns readers for another thread, which share the symbol tables of the module. */
  Readers fork(SourceText source, Context fork) {
    return new Readers(
        new TokenStream(source, fork), types.layout(), new Diagnostics(source), this);
  }

  /** Reads a local value or a constant of the given type, which the text does not repeat. */
  Value readValue(Type type) {
    return tokens.is(Token.LOCAL) ? locals.readValue(type) : constants.read(type);
  }

  /** Reads a node, a string or a typed value after the keyword {@code metadata}. */
  Value readMetadataOrValue() {
    return metadata.isAhead()
        ? tokens.context.constant(new MetadataAsValue(metadata.readOperand()))
        : readValue(types.read());
  }

  /** Skips a {@code uselistorder} directive with a warning, or returns false if none is next. */
  boolean acceptUseListOrder() {
    int position = tokens.start;
    if (tokens.accept("uselistorder_bb")) {
      tokens.skip(Token.GLOBAL, "a function");
      tokens.expect(',');
      tokens.skip(Token.LOCAL, "a block");
    } else if (tokens.accept("uselistorder")) {
      Type type = types.read();
      if (!tokens.accept(Token.LOCAL)) {
        constants.read(type);
      }
    } else {
      return false;
    }
    tokens.expect(',');
    tokens.expect('{');
    tokens.readList('}', tokens::readUnsigned);
    diagnostics.warn(
        "use-list-order", position, "the order of uses has no meaning here and is not printed");
    return true;
  }
}
