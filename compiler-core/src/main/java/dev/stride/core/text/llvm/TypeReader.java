package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.LiteralStruct;
import dev.stride.core.dialect.llvm.type.NamedStruct;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.TargetType;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VectorType;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.WordTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads types and their definitions. */
final class TypeReader {
  private static final int WIDEST_INTEGER = 1 << 23;
  private static final int LAST_ADDRESS_SPACE = (1 << 24) - 1;
  private static final WordTable<Type> KEYWORDS = keywords();

  /** A name for a type that is no struct. Each use costs as much as writing the type out. */
  private record Alias(Type type, int depth, long length) implements Type {}

  private final Tokens tokens;
  private final DataLayout layout;
  private final ReferenceTable<Type> named;
  private final List<NamedStruct> mentioned = new ArrayList<>();
  private final List<NamedStruct> defined = new ArrayList<>();
  private long expandedLength;

  TypeReader(Tokens tokens, DataLayout layout) {
    this.tokens = tokens;
    this.layout = layout;
    this.named = new ReferenceTable<>(tokens);
  }

  private static WordTable<Type> keywords() {
    Map<String, Type> types = new HashMap<>(Map.of("ptr", PointerType.DEFAULT));
    for (FloatType type : FloatType.values()) {
      if (type.existsInLlvm()) {
        types.put(TypePrinter.keyword(type), type);
      }
    }
    for (KeywordType type : KeywordType.values()) {
      types.put(TypePrinter.keyword(type), type);
    }
    return new WordTable<>(types);
  }

  DataLayout layout() {
    return layout;
  }

  /** Any type but {@code void}. */
  Type type() {
    int position = tokens.start;
    Type type = resultType();
    if (type == KeywordType.VOID) {
      throw tokens.errorAt(
          position, ErrorCode.TYPE_MISMATCH, "only a function's result can be 'void'");
    }
    return type;
  }

  Type resultType() {
    boolean isNamed = tokens.is(Token.LOCAL);
    Type type = baseType();
    if (tokens.is('*') && !isNamed && type instanceof PointerType) {
      throw noPointerTo(type);
    }
    return tokens.is('*') || tokens.is('(') || tokens.is("addrspace") ? withSuffixes(type) : type;
  }

  private Type baseType() {
    if (tokens.is(Token.INTEGER_TYPE)) {
      if (tokens.number < 1 || tokens.number > WIDEST_INTEGER) {
        throw tokens.error(ErrorCode.SYNTAX, "an integer type has 1 to %s bits", WIDEST_INTEGER);
      }
      Type type = IntegerType.of((int) tokens.number);
      tokens.advance();
      return type;
    }
    Type keyword = tokens.accept(KEYWORDS);
    if (keyword == null) {
      return tokens.is(Token.LOCAL) ? namedType() : compositeType();
    }
    return keyword == PointerType.DEFAULT && tokens.accept("addrspace")
        ? PointerType.in(addressSpace())
        : keyword;
  }

  /** Function types, and the typed pointers of LLVM 14 and before. */
  private Type withSuffixes(Type base) {
    Type type = base;
    while (true) {
      if (tokens.is('(')) {
        type = functionType(type);
      } else if (tokens.is('*') || tokens.is("addrspace")) {
        if (type == KeywordType.VOID || type == KeywordType.LABEL) {
          throw noPointerTo(type);
        }
        type = PointerType.in(tokens.accept("addrspace") ? addressSpace() : 0);
        tokens.expect('*');
      } else {
        return type;
      }
    }
  }

  private InvalidInputException noPointerTo(Type type) {
    return tokens.error(ErrorCode.SYNTAX, "there is no pointer to %s; write 'ptr'", type);
  }

  /** The part after {@code addrspace}. */
  int addressSpace() {
    tokens.expect('(');
    int position = tokens.start;
    int space;
    if (tokens.is(Token.STRING)) {
      String use = tokens.string();
      if (!List.of("A", "G", "P").contains(use)) {
        throw tokens.errorAt(
            position, ErrorCode.SYNTAX, "expected \"A\", \"G\", \"P\" or a number");
      }
      space = layout.addressSpace(use.charAt(0));
    } else {
      space = (int) tokens.unsignedInteger(LAST_ADDRESS_SPACE);
    }
    tokens.expect(')');
    return space;
  }

  private Type namedType() {
    Type type = mention();
    if (type instanceof Alias alias) {
      tokens.reach(alias.depth());
      tokens.budget.allocate(alias.length());
      tokens.budget.tick((int) Math.min(alias.length(), 1 << 20));
      expandedLength += alias.length();
      type = alias.type();
    }
    tokens.advance();
    return type;
  }

  private Type mention() {
    Name name = tokens.nameOrNull();
    Type type = named.get(name, (int) tokens.number);
    if (type == null) {
      NamedStruct struct = new NamedStruct(name, (int) tokens.number, tokens.start);
      named.put(name, struct.number(), struct);
      mentioned.add(struct);
      return struct;
    }
    return type;
  }

  private Type compositeType() {
    tokens.enter();
    Type type;
    if (tokens.accept('[')) {
      type = new ArrayType(length(), member());
      tokens.expect(']');
    } else if (tokens.is('{')) {
      type = structBody(false);
    } else if (tokens.accept('<')) {
      type = tokens.is('{') ? structBody(true) : vectorBody();
      tokens.expect('>');
    } else if (tokens.accept("target")) {
      type = targetType();
    } else {
      throw tokens.expected("a type", KEYWORDS.spellings());
    }
    tokens.leave();
    return type;
  }

  private long length() {
    long length = tokens.unsignedInteger();
    tokens.expect("x");
    return length;
  }

  private Type member() {
    int position = tokens.start;
    Type type = type();
    if (type instanceof FunctionType
        || (type instanceof KeywordType && type != KeywordType.X86_AMX)) {
      throw tokens.errorAt(
          position, ErrorCode.TYPE_MISMATCH, "%s cannot be a member or element", type);
    }
    return type;
  }

  private LiteralStruct structBody(boolean packed) {
    tokens.expect('{');
    return new LiteralStruct(tokens.listUntil('}', this::member), packed);
  }

  private VectorType vectorBody() {
    boolean scalable = tokens.accept("vscale");
    if (scalable) {
      tokens.expect("x");
    }
    int position = tokens.start;
    long length = length();
    if (length < 1 || length >= 1L << Integer.SIZE) {
      throw tokens.errorAt(
          position, ErrorCode.TYPE_MISMATCH, "a vector has 1 to 2^32 - 1 elements");
    }
    position = tokens.start;
    Type element = member();
    if (Types.isAggregate(element)
        || element instanceof VectorType
        || element instanceof KeywordType) {
      String format = "a vector holds numbers or pointers, not %s";
      throw tokens.errorAt(position, ErrorCode.TYPE_MISMATCH, format, element);
    }
    return new VectorType(length, scalable, element);
  }

  private TargetType targetType() {
    tokens.expect('(');
    String name = tokens.string();
    List<Type> types = new ArrayList<>();
    List<Long> numbers = new ArrayList<>();
    while (tokens.continuesUntil(')')) {
      if (tokens.is(Token.INTEGER) || !numbers.isEmpty()) {
        numbers.add(tokens.unsignedInteger());
      } else {
        types.add(resultType());
      }
    }
    return new TargetType(name, types, numbers);
  }

  private FunctionType functionType(Type result) {
    requireResult(result, tokens.start);
    tokens.enter();
    tokens.expect('(');
    List<Type> parameters = new ArrayList<>();
    boolean variadic = parameters(() -> parameters.add(parameter()));
    tokens.leave();
    return new FunctionType(result, List.copyOf(parameters), variadic);
  }

  /** Reads a parameter list after its opening bracket, and says whether it ends in {@code ...}. */
  boolean parameters(Runnable readOne) {
    for (boolean more = !tokens.accept(')'); more; more = tokens.continuesUntil(')')) {
      if (tokens.accept("...")) {
        tokens.expect(')');
        return true;
      }
      readOne.run();
    }
    return false;
  }

  Type parameter() {
    int position = tokens.start;
    Type type = type();
    if (type instanceof FunctionType || type == KeywordType.LABEL) {
      throw tokens.errorAt(
          position, ErrorCode.TYPE_MISMATCH, "a parameter cannot have type %s", type);
    }
    return type;
  }

  void requireResult(Type type, int position) {
    if (type instanceof FunctionType || type == KeywordType.LABEL || type == KeywordType.METADATA) {
      throw tokens.errorAt(position, ErrorCode.TYPE_MISMATCH, "a function cannot return %s", type);
    }
  }

  /** {@code %name = type ...}. */
  void definition() {
    int position = tokens.start;
    Type entry = mention();
    if (!(entry instanceof NamedStruct struct) || struct.isDefined()) {
      throw tokens.redefined(position, "type");
    }
    tokens.advance();
    tokens.expect('=');
    tokens.expect("type");
    tokens.takeDeepest();
    expandedLength = 0;
    Type body = tokens.accept("opaque") ? null : type();
    if (body == null || body instanceof LiteralStruct) {
      struct.define((LiteralStruct) body, position);
      defined.add(struct);
    } else {
      defineAlias(struct, body, position);
    }
  }

  private void defineAlias(NamedStruct stub, Type type, int position) {
    if (stub.position() != position || mentions(type, stub)) {
      String format = "'%s' is no struct, so it must be defined before it is used";
      throw tokens.errorAt(position, ErrorCode.TYPE_MISMATCH, format, stub.toString());
    }
    mentioned.remove(mentioned.lastIndexOf(stub));
    long length = expandedLength + tokens.start - position;
    named.put(stub.name(), stub.number(), new Alias(type, tokens.takeDeepest(), length));
  }

  private static boolean mentions(Type type, NamedStruct struct) {
    if (type instanceof ArrayType array) {
      return mentions(array.element(), struct);
    }
    return type instanceof LiteralStruct literal
        ? literal.members().stream().anyMatch(member -> mentions(member, struct))
        : type == struct;
  }

  /** Checks that every struct is defined and finite, and returns them in order of definition. */
  List<NamedStruct> finish() {
    for (NamedStruct struct : mentioned) {
      if (!struct.isDefined()) {
        throw tokens.undefined(struct.position(), "type");
      }
    }
    for (NamedStruct struct : defined) {
      tokens.budget.tick(1 + struct.members().size());
      struct.sizing();
    }
    return defined;
  }
}
