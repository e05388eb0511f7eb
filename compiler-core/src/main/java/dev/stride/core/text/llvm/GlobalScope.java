package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.ErrorHints;
import dev.stride.core.dialect.llvm.global.Comdat;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Type;
import dev.stride.core.support.ErrorCode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The globals and comdats of the module being read, which may be used before they are defined. */
final class GlobalScope {
  private static final List<String> SELECTIONS =
      List.of("any", "exactmatch", "largest", "nodeduplicate", "samesize");

  private final Tokens tokens;
  private final ReferenceTable<Constant> globals;
  private final List<GlobalSymbol> mentioned = new ArrayList<>();
  private final Map<Name, Comdat> comdats = new LinkedHashMap<>();
  private final List<Comdat> definedComdats = new ArrayList<>();
  private int nextNumber;

  /** How a definition names its global: by {@code name}, or if that is null by {@code number}. */
  record Declarator(@Nullable Name name, int number, int position) {}

  GlobalScope(Tokens tokens) {
    this.tokens = tokens;
    this.globals = new ReferenceTable<>(tokens);
  }

  /** Reads {@code @name} where a value of {@code type} is expected. */
  Constant reference(Type type) {
    if (!(type instanceof PointerType pointer)) {
      String format = "'%s' is a pointer, but %s is expected here";
      throw tokens.error(ErrorCode.TYPE_MISMATCH, format, tokens.spelling(), type);
    }
    int position = tokens.start;
    Constant address = address(tokens.nameOrNull(), (int) tokens.number, pointer, position);
    tokens.advance();
    if (((GlobalSymbol) address.value()).intrinsic() != null && !tokens.is('(')) {
      throw tokens.errorAt(
          position, ErrorCode.INVALID_OPERATION, "an intrinsic can only be called");
    }
    return address;
  }

  /** The global of that name or number, which comes into being at its first mention. */
  Constant address(@Nullable Name name, int number, PointerType type, int position) {
    Constant address = globals.get(name, number);
    if (address == null) {
      GlobalSymbol symbol = new GlobalSymbol(type, name, number, position);
      address = tokens.context.constant(symbol);
      globals.put(name, number, address);
      mentioned.add(symbol);
    } else if (!Type.same(address.type(), type)) {
      String format = "'%s' has type %s elsewhere, but %s here";
      throw tokens.errorAt(
          position, ErrorCode.TYPE_MISMATCH, format, address.value(), address.type(), type);
    }
    return address;
  }

  /** Reads the {@code @name} that a definition starts with. */
  Declarator declarator() {
    tokens.require(Token.GLOBAL, "a name that starts with '@'");
    boolean isEmpty = tokens.isNamed("");
    Name name = isEmpty ? null : tokens.nameOrNull();
    int number = isEmpty ? nextNumber : (int) tokens.number;
    if (name == null) {
      if (number < nextNumber) {
        throw tokens.error(
            ErrorCode.REDEFINITION, "this global must be numbered '@%s' or higher", nextNumber);
      }
      nextNumber = number + 1;
    }
    Declarator declarator = new Declarator(name, number, tokens.start);
    tokens.advance();
    return declarator;
  }

  /** The address of a global that is about to be defined. */
  Constant claim(Declarator declarator, PointerType type) {
    Constant address = address(declarator.name(), declarator.number(), type, declarator.position());
    if (((GlobalSymbol) address.value()).definition() != null) {
      throw tokens.redefined(declarator.position(), "global");
    }
    return address;
  }

  Comdat comdat(Name name, int position) {
    return comdats.computeIfAbsent(name, key -> new Comdat(key, position));
  }

  /** Reads {@code $name}. */
  Comdat comdatReference() {
    if (!tokens.is(Token.COMDAT) || tokens.number != Lexer.NAMED) {
      throw tokens.expected("a name that starts with '$'");
    }
    Comdat comdat = comdat(tokens.name(), tokens.start);
    tokens.advance();
    return comdat;
  }

  /** {@code $name = comdat any}. */
  void comdatDefinition() {
    int position = tokens.start;
    Comdat comdat = comdatReference();
    if (comdat.selection() != null) {
      throw tokens.redefined(position, "comdat");
    }
    tokens.expect('=');
    tokens.expect("comdat");
    comdat.define(tokens.expectOneOf(SELECTIONS));
    definedComdats.add(comdat);
  }

  /** Checks that all that was mentioned is defined, and returns the comdats. */
  List<Comdat> finish(Predicate<GlobalSymbol> isReplaced) {
    for (GlobalSymbol symbol : mentioned) {
      if (symbol.definition() == null && !isReplaced.test(symbol)) {
        throw tokens.undefined(symbol.firstMention(), "global");
      }
    }
    for (Comdat comdat : comdats.values()) {
      if (comdat.selection() == null) {
        String format = "use of undefined comdat '$%s'" + ErrorHints.MODULE_SCOPE;
        throw tokens.errorAt(
            comdat.firstMention(), ErrorCode.UNDEFINED_NAME, format, comdat.name());
      }
    }
    return definedComdats;
  }
}
