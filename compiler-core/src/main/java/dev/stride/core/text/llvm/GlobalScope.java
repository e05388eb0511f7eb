package dev.stride.core.text.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.ErrorHints;
import dev.stride.core.dialect.llvm.global.Comdat;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Type;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.SequentialOnlyException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The symbol table of the globals and comdats being read. It allows forward references. */
final class GlobalScope {
  private static final List<String> SELECTIONS =
      List.of("any", "exactmatch", "largest", "nodeduplicate", "samesize");

  private final TokenStream tokens;

  /** On another thread, the module's own scope. This one then only caches its globals. */
  private final @Nullable GlobalScope original;

  private final ReferenceTable<Constant> globals;
  private final List<GlobalSymbol> referenced = new ArrayList<>();
  private final Map<Name, Comdat> comdats = new LinkedHashMap<>();
  private final List<Comdat> definedComdats = new ArrayList<>();
  private int nextNumber;

  /** The name of a global being defined, or its number if {@code name} is null. */
  record Declarator(@Nullable Name name, int number, int position) {}

  GlobalScope(TokenStream tokens, @Nullable GlobalScope original) {
    this.original = original;
    this.tokens = tokens;
    this.globals = new ReferenceTable<>(tokens);
  }

  /** Reads {@code @name} where a value of {@code type} is expected. */
  Constant readReference(Type type) {
    if (!(type instanceof PointerType pointer)) {
      String format = "'%s' is a pointer, but %s is expected here";
      throw tokens.typeError(tokens.start, format, tokens.spelling(), type);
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

  /** Returns the global with this name or number, creating a forward reference on first use. */
  Constant address(@Nullable Name name, int number, PointerType type, int position) {
    Constant address = globals.get(name, number);
    if (address == null) {
      address = newAddress(name, number, type, position);
      globals.put(name, number, address);
    } else if (!Type.same(address.type(), type)) {
      String format = "'%s' has type %s elsewhere, but %s here";
      throw tokens.typeError(position, format, address.value(), address.type(), type);
    }
    return address;
  }

  private Constant newAddress(@Nullable Name name, int number, PointerType type, int position) {
    GlobalScope module = original;
    if (module != null) {
      return tokens.context.exclusively(() -> module.address(name, number, type, position));
    }
    GlobalSymbol symbol = new GlobalSymbol(type, name, number, position);
    referenced.add(symbol);
    return tokens.context.constant(symbol);
  }

  /** Reads the {@code @name} that a definition starts with. */
  Declarator readDeclarator() {
    tokens.require(Token.GLOBAL, "a name that starts with '@'");
    boolean isEmpty = tokens.isNamed("");
    Name name = isEmpty ? null : tokens.nameOrNull();
    int number = isEmpty ? nextNumber : (int) tokens.number;
    if (name == null) {
      SequentialOnlyException.unless(original == null);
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

  /** Returns the address of a global that is about to be defined. Rejects a redefinition. */
  Constant claim(Declarator declarator, PointerType type) {
    Constant address = address(declarator.name(), declarator.number(), type, declarator.position());
    if (((GlobalSymbol) address.value()).definition() != null) {
      throw tokens.redefined(declarator.position(), "global");
    }
    return address;
  }

  Comdat comdat(Name name, int position) {
    if (original != null) {
      SequentialOnlyException.unless(original.comdats.containsKey(name));
      return requireNonNull(original.comdats.get(name));
    }
    return comdats.computeIfAbsent(name, key -> new Comdat(key, position));
  }

  /** Reads a reference to a comdat: {@code $name}. */
  Comdat readComdatReference() {
    if (!tokens.is(Token.COMDAT) || tokens.number != Lexer.NAMED) {
      throw tokens.expected("a name that starts with '$'");
    }
    Comdat comdat = comdat(tokens.name(), tokens.start);
    tokens.advance();
    return comdat;
  }

  /** Reads a definition such as {@code $name = comdat any}. */
  void readComdatDefinition() {
    int position = tokens.start;
    Comdat comdat = readComdatReference();
    if (comdat.selection() != null) {
      throw tokens.redefined(position, "comdat");
    }
    tokens.expect('=');
    tokens.expect("comdat");
    comdat.define(tokens.expectOneOf(SELECTIONS));
    definedComdats.add(comdat);
  }

  /** Rejects undefined comdats and globals, unless exempt, and returns the comdats. */
  List<Comdat> finish(Predicate<GlobalSymbol> isExempt) {
    for (GlobalSymbol symbol : referenced) {
      if (symbol.definition() == null && !isExempt.test(symbol)) {
        throw tokens.undefined(symbol.firstUse(), "global");
      }
    }
    for (Comdat comdat : comdats.values()) {
      if (comdat.selection() == null) {
        String format = "use of undefined comdat '$%s'" + ErrorHints.MODULE_SCOPE;
        throw tokens.errorAt(comdat.firstUse(), ErrorCode.UNDEFINED_NAME, format, comdat.name());
      }
    }
    return definedComdats;
  }
}
