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
import dev.stride.core.support.ErrorCode;
import java.util.List;

/** Reads the globals that start with their name: variables, aliases and ifuncs. */
final class VariableReader {
  private static final List<String> UNTYPED_TARGETS =
      List.of("bitcast", "getelementptr", "addrspacecast", "inttoptr");

  private final Readers readers;
  private final Tokens tokens;
  private final LinkingReader linker;
  private final GlobalScope.Declarator declarator;

  private VariableReader(Readers readers) {
    this.readers = readers;
    this.tokens = readers.tokens;
    this.linker = new LinkingReader(tokens, readers.globals);
    this.declarator = readers.globals.declarator();
  }

  static Operation read(Readers readers) {
    return new VariableReader(readers).read();
  }

  private Operation read() {
    tokens.expect('=');
    boolean isDeclaration = linker.isDeclarationAhead();
    LinkageProperties linking = linker.linking();
    Operation global;
    if (tokens.accept("alias")) {
      global = indirect(IndirectOp.ALIAS, linking);
    } else if (tokens.accept("ifunc")) {
      global = indirect(IndirectOp.IFUNC, linking);
    } else {
      global = variable(linking, isDeclaration);
    }
    GlobalHeader.of(global).symbol().define(global);
    return global.setPosition(declarator.position()).setAttributes(readers.attachments.take());
  }

  private Operation variable(LinkageProperties linking, boolean isDeclaration) {
    int addressSpace = tokens.accept("addrspace") ? readers.types.addressSpace() : 0;
    boolean externallyInitialized = tokens.accept("externally_initialized");
    boolean constant = tokens.expectOneOf(List.of("global", "constant")).equals("constant");
    Type type = readers.types.type();
    Constant address = readers.globals.claim(declarator, PointerType.in(addressSpace));
    Operation op = new Operation(tokens.context, VariableOp.KIND);
    if (!isDeclaration) {
      op.setOperands(readers.constants.constant(type));
    }
    readTrailingParts();
    AttributeGroup attributes = readers.attributeGroups.read(linker::align);
    return op.setProperties(
        new VariableHeader(
            address,
            linking,
            linker.placement(),
            type,
            constant,
            externallyInitialized,
            attributes));
  }

  private Operation indirect(IndirectOp kind, LinkageProperties linking) {
    Type type = readers.types.type();
    tokens.expect(',');
    int position = tokens.start;
    Constant target =
        UNTYPED_TARGETS.stream().anyMatch(tokens::is)
            ? readers.constants.expression()
            : readers.constants.typedConstant();
    if (!(target.type() instanceof PointerType pointer)) {
      throw tokens.errorAt(
          position, ErrorCode.TYPE_MISMATCH, "expected a pointer, not %s", target.type());
    }
    Constant address = readers.globals.claim(declarator, pointer);
    readTrailingParts();
    return new Operation(tokens.context, kind)
        .setOperands(target)
        .setProperties(new IndirectHeader(address, linking, linker.placement(), type));
  }

  private void readTrailingParts() {
    while (tokens.accept(',')) {
      if (tokens.is(Token.METADATA_NAME)) {
        readers.attachments.readOne();
      } else if (!linker.acceptPlacement(declarator)) {
        throw tokens.expected("'align', 'section', 'comdat' or metadata");
      }
    }
  }
}
