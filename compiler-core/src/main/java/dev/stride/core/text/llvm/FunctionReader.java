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

/** Reads one {@code declare} or {@code define}. */
final class FunctionReader {
  private final Readers readers;
  private final Tokens tokens;
  private final LinkingReader linker;
  private final Block entry;
  private final List<Type> parameterTypes = new ArrayList<>();
  private final List<AttributeSet> parameterAttributes = new ArrayList<>();

  FunctionReader(Readers readers) {
    this.readers = readers;
    this.tokens = readers.tokens;
    this.linker = new LinkingReader(tokens, readers.globals);
    this.entry = new Block(tokens.context);
    readers.locals.clear();
  }

  /** What follows {@code declare}. */
  Operation declaration() {
    readers.attachments.readAll();
    return FunctionOp.create(tokens.context, header()).setAttributes(readers.attachments.take());
  }

  /** What follows {@code define}. */
  Operation definition(BodyReader bodies) {
    Operation function = FunctionOp.create(tokens.context, header());
    readers.attachments.readAll();
    function.setAttributes(readers.attachments.take());
    tokens.require('{', "'{' to start the body");
    bodies.read(function, entry);
    return function;
  }

  private FunctionHeader header() {
    LinkageProperties linking = linker.linking();
    String convention = CallingConventions.read(tokens);
    AttributeSet resultAttributes = readers.attributes.attributes(AttributeKind.Place.RESULT);
    int position = tokens.start;
    Type result = readers.types.resultType();
    readers.types.requireResult(result, position);
    GlobalScope.Declarator declarator = readers.globals.declarator();
    tokens.expect('(');
    boolean variadic = readers.types.parameters(this::parameter);
    linking = linking.withUnnamedAddress(linker.unnamedAddress());
    int addressSpace =
        tokens.accept("addrspace")
            ? readers.types.addressSpace()
            : readers.types.layout().addressSpace('P');
    Constant address = readers.globals.claim(declarator, PointerType.in(addressSpace));
    Signature signature =
        new Signature(
            new FunctionType(result, Lists.frozen(parameterTypes), variadic),
            convention,
            readers.attributeGroups.read(linker::align),
            resultAttributes,
            Lists.frozen(parameterAttributes));
    while (linker.acceptPlacement(declarator)) {
      tokens.budget.tick();
    }
    return new FunctionHeader(address, linking, linker.placement(), signature, support());
  }

  private void parameter() {
    Type type = readers.types.parameter();
    parameterTypes.add(type);
    parameterAttributes.add(readers.attributes.attributes(AttributeKind.Place.PARAMETER));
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

  private FunctionHeader.Support support() {
    return new FunctionHeader.Support(
        tokens.accept("gc") ? tokens.string() : "",
        constantAfter("prefix"),
        constantAfter("prologue"),
        constantAfter("personality"));
  }

  private @Nullable Constant constantAfter(String keyword) {
    return tokens.accept(keyword) ? readers.constants.typedConstant() : null;
  }
}
