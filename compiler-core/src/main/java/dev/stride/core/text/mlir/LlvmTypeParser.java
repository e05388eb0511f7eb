package dev.stride.core.text.mlir;

import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.LiteralStruct;
import dev.stride.core.dialect.llvm.type.NamedStruct;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.TargetType;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Type;
import dev.stride.core.support.Characters;
import dev.stride.core.support.WordTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Parses the types of the llvm dialect, which are the same objects as those of LLVM IR. */
final class LlvmTypeParser extends Parser {
  private static final WordTable<Function<LlvmTypeParser, Type>> KINDS = kinds();

  private final Set<Name> openStructs = new HashSet<>();

  LlvmTypeParser(ParserState state) {
    super(state);
  }

  private static WordTable<Function<LlvmTypeParser, Type>> kinds() {
    Map<String, Function<LlvmTypeParser, Type>> kinds = new HashMap<>();
    for (KeywordType type : KeywordType.values()) {
      kinds.put(type.name().toLowerCase(Locale.ROOT), parser -> type);
    }
    kinds.put("ppc_fp128", parser -> FloatType.PPC_FP128);
    kinds.put(
        "ptr",
        parser ->
            parser.in.peek() == '<' ? parser.parseBody(parser::parsePointer) : PointerType.DEFAULT);
    kinds.put("array", parser -> parser.parseBody(parser::parseArray));
    kinds.put("struct", parser -> parser.parseBody(parser::parseStruct));
    kinds.put("func", parser -> parser.parseBody(parser::parseFunction));
    kinds.put("target", parser -> parser.parseBody(parser::parseTarget));
    return new WordTable<>(kinds);
  }

  /** Parses a type after its {@code !llvm.} prefix. */
  Type parse() {
    Function<LlvmTypeParser, Type> kind = in.accept(KINDS);
    if (kind == null) {
      throw in.syntaxError(in.at, "%s is not a type of the llvm dialect", in.found());
    }
    return kind.apply(this);
  }

  /** Parses a type nested in an llvm type, where the {@code !llvm.} prefix is optional. */
  private Type parseInner(String role, Predicate<Type> allowed) {
    int position = in.at;
    Function<LlvmTypeParser, Type> kind = in.accept(KINDS);
    Type type = kind == null ? state.types.parse() : kind.apply(this);
    if (!allowed.test(type)) {
      throw in.typeError(position, "%s cannot be %s", type, role);
    }
    return type;
  }

  private Type parseBody(Supplier<Type> body) {
    return nested(() -> bracketed(body));
  }

  private Type parsePointer() {
    return PointerType.in(
        in.peek() == '>' ? 0 : (int) state.numbers.parseUnsigned(Integer.MAX_VALUE));
  }

  private Type parseArray() {
    long length = state.types.parseSize();
    in.expect('x');
    return new ArrayType(length, parseInner("the element of an array", Types::isValidElementType));
  }

  private Type parseFunction() {
    Type result = parseInner("the result of a function", Types::isValidReturnType);
    in.expect('(');
    List<Type> parameters = new ArrayList<>();
    boolean variadic = false;
    if (in.peek() != ')') {
      do {
        variadic = in.accept("...");
        if (!variadic) {
          parameters.add(parseInner("a parameter", Types::isFirstClass));
        }
      } while (!variadic && in.accept(','));
    }
    in.expect(')');
    return new FunctionType(result, List.copyOf(parameters), variadic);
  }

  private Type parseTarget() {
    String name = in.readString();
    List<Type> types = new ArrayList<>();
    List<Long> numbers = new ArrayList<>();
    while (in.accept(',')) {
      if (numbers.isEmpty() && !Characters.isDigit(in.peek())) {
        types.add(parseInner("a parameter", type -> true));
      } else {
        numbers.add(state.numbers.parseUnsigned(0xFFFFFFFFL));
      }
    }
    return new TargetType(name, List.copyOf(types), List.copyOf(numbers));
  }

  private LiteralStruct parseBody() {
    boolean packed = in.accept("packed");
    return new LiteralStruct(
        in.list('(', () -> parseInner("a member of a struct", Types::isValidElementType), ')'),
        packed);
  }

  private Type parseStruct() {
    if (in.peek() != '"') {
      return parseBody();
    }
    int position = in.at;
    Name name = in.readName("a name");
    NamedStruct struct =
        state.tables.structs.computeIfAbsent(name, key -> new NamedStruct(key, 0, position));
    if (openStructs.contains(name) && in.peek() == '>') {
      return struct;
    } else if (!openStructs.add(name) || !in.accept(',')) {
      throw in.syntaxError(
          position, "a struct's body is left out inside that struct, and only there");
    }
    LiteralStruct body = in.accept("opaque") ? null : parseBody();
    openStructs.remove(name);
    synchronized (struct) {
      if (!struct.isDefined()) {
        struct.define(body, position);
      } else if (!Objects.equals(body, struct.body())) {
        throw in.redefinition(position, "the struct '%s' had another body before", name);
      }
    }
    return struct;
  }
}
