package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.attribute.AttributeGroup;
import dev.stride.core.dialect.llvm.global.GlobalHeader;
import dev.stride.core.dialect.llvm.global.IndirectHeader;
import dev.stride.core.dialect.llvm.global.LinkageProperties;
import dev.stride.core.dialect.llvm.global.VariableHeader;
import dev.stride.core.dialect.llvm.module.IndirectOp;
import dev.stride.core.dialect.llvm.module.VariableOp;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import java.util.List;

/** Reads one global variable, alias or ifunc. */
final class VariableReader {
  private static final List<String> UNTYPED_TARGETS =
      List.of("bitcast", "getelementptr", "addrspacecast", "inttoptr");

  private final Readers readers;
  private final TokenStream tokens;
  private final LinkageReader linkageReader;
  private final GlobalScope.Declarator declarator;

  private VariableReader(Readers readers) {
    this.readers = readers;
    this.tokens = readers.tokens;
    this.linkageReader = new LinkageReader(tokens, readers.globals);
    this.declarator = readers.globals.readDeclarator();
  }

  static Operation read(Readers readers) {
    return new VariableReader(readers).read();
  }

  private Operation read() {
    tokens.expect('=');
    boolean isDeclaration = linkageReader.isDeclarationAhead();
    LinkageProperties linkage = linkageReader.read();
    Operation global;
    if (tokens.accept("alias")) {
      global = readAliasOrIFunc(IndirectOp.ALIAS, linkage);
    } else if (tokens.accept("ifunc")) {
      global = readAliasOrIFunc(IndirectOp.IFUNC, linkage);
    } else {
      global = readVariable(linkage, isDeclaration);
    }
    GlobalHeader.of(global).symbol().define(global);
    return global
        .setPosition(declarator.position())
        .setDiscardableAttrs(readers.attachments.take());
  }

  private Operation readVariable(LinkageProperties linkage, boolean isDeclaration) {
    int addressSpace = tokens.accept("addrspace") ? readers.types.readAddressSpace() : 0;
    boolean externallyInitialized = tokens.accept("externally_initialized");
    boolean constant = tokens.expectOneOf(List.of("global", "constant")).equals("constant");
    Type type = readers.types.read();
    Constant address = readers.globals.claim(declarator, PointerType.in(addressSpace));
    Operation op = new Operation(tokens.context, VariableOp.KIND);
    if (!isDeclaration) {
      op.setOperands(readers.constants.read(type));
    }
    readTrailingParts();
    AttributeGroup attributes = readers.attributeGroups.read(linkageReader::align);
    return op.setProperties(
        new VariableHeader(
            address,
            linkage,
            linkageReader.placement(),
            type,
            constant,
            externallyInitialized,
            attributes));
  }

  private Operation readAliasOrIFunc(IndirectOp kind, LinkageProperties linkage) {
    Type type = readers.types.read();
    tokens.expect(',');
    int position = tokens.start;
    Constant target =
        UNTYPED_TARGETS.stream().anyMatch(tokens::is)
            ? readers.constants.readExpression()
            : readers.constants.readTyped();
    if (!(target.type() instanceof PointerType pointer)) {
      throw tokens.typeError(position, "expected a pointer, not %s", target.type());
    }
    Constant address = readers.globals.claim(declarator, pointer);
    readTrailingParts();
    return new Operation(tokens.context, kind)
        .setOperands(target)
        .setProperties(new IndirectHeader(address, linkage, linkageReader.placement(), type));
  }

  private void readTrailingParts() {
    while (tokens.accept(',')) {
      if (tokens.is(Token.METADATA_NAME)) {
        readers.attachments.readOne();
      } else if (!linkageReader.acceptPlacement(declarator)) {
        throw tokens.expected("'align', 'section', 'comdat' or metadata");
      }
    }
  }
}
