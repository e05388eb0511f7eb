package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.LinkageProperties;
import dev.stride.core.dialect.llvm.module.FunctionOp;
import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one function declaration or definition. */
final class FunctionReader {
  private final Readers readers;
  private final TokenStream tokens;
  private final LinkageReader linkageReader;
  private final Block entry;
  private final List<Type> parameterTypes = new ArrayList<>();
  private final List<AttributeSet> parameterAttributes = new ArrayList<>();

  private FunctionReader(Readers readers) {
    this.readers = readers;
    this.tokens = readers.tokens;
    this.linkageReader = new LinkageReader(tokens, readers.globals);
    this.entry = new Block(tokens.context);
    readers.locals.clear();
  }

  static boolean isAhead(TokenStream tokens) {
    return tokens.is("define") || tokens.is("declare");
  }

  /** Reads a function from its keyword on. */
  static Operation read(Readers readers, BodyReader bodies) {
    int position = readers.tokens.start;
    boolean hasBody = readers.tokens.is("define");
    readers.tokens.advance();
    FunctionReader reader = new FunctionReader(readers);
    return (hasBody ? reader.readDefinition(bodies) : reader.readDeclaration())
        .setPosition(position);
  }

  private Operation readDeclaration() {
    readers.attachments.readAll();
    return FunctionOp.create(tokens.context, readHeader())
        .setDiscardableAttrs(readers.attachments.take());
  }

  private Operation readDefinition(BodyReader bodies) {
    Operation function = FunctionOp.create(tokens.context, readHeader());
    readers.attachments.readAll();
    function.setDiscardableAttrs(readers.attachments.take());
    tokens.require('{', "'{' to start the body");
    bodies.read(function, entry);
    return function;
  }

  private FunctionHeader readHeader() {
    LinkageProperties linkage = linkageReader.read();
    String convention = CallingConventions.read(tokens);
    AttributeSet resultAttributes = readers.attributes.read(AttributeKind.Place.RESULT);
    int position = tokens.start;
    Type result = readers.types.readResultType();
    readers.types.requireResult(result, position);
    GlobalScope.Declarator declarator = readers.globals.readDeclarator();
    tokens.expect('(');
    boolean variadic = readers.types.readParameters(this::readParameter);
    linkage = linkage.withUnnamedAddress(linkageReader.readUnnamedAddress());
    int addressSpace =
        tokens.accept("addrspace")
            ? readers.types.readAddressSpace()
            : readers.types.layout().addressSpace('P');
    Constant address = readers.globals.claim(declarator, PointerType.in(addressSpace));
    Signature signature =
        new Signature(
            new FunctionType(result, Lists.copyOf(parameterTypes), variadic),
            convention,
            readers.attributeGroups.read(linkageReader::align),
            resultAttributes,
            Lists.copyOf(parameterAttributes));
    while (linkageReader.acceptPlacement(declarator)) {
      tokens.budget.tick();
    }
    return new FunctionHeader(
        address, linkage, linkageReader.placement(), signature, readSupport());
  }

  private void readParameter() {
    Type type = readers.types.readParameter();
    parameterTypes.add(type);
    parameterAttributes.add(readers.attributes.read(AttributeKind.Place.PARAMETER));
    if (tokens.is(Token.WORD)) {
      throw tokens.expected(
          "an attribute or the parameter's name", AttributeReader.KINDS.spellings());
    }
    boolean isNamed = tokens.is(Token.LOCAL);
    readers.locals.define(
        entry.addArgument(tokens.context, type),
        isNamed ? tokens.nameOrNull() : null,
        isNamed ? (int) tokens.number : LocalScope.IMPLICIT,
        tokens.start);
    tokens.accept(Token.LOCAL);
  }

  private FunctionHeader.Support readSupport() {
    return new FunctionHeader.Support(
        tokens.accept("gc") ? tokens.readString() : "",
        readOptionalConstant("prefix"),
        readOptionalConstant("prologue"),
        readOptionalConstant("personality"));
  }

  private @Nullable Constant readOptionalConstant(String keyword) {
    return tokens.accept(keyword) ? readers.constants.readTyped() : null;
  }
}
