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
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.SequentialOnlyException;
import dev.stride.core.support.WordTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads types and type definitions. Typed pointers are upgraded to {@code ptr}. */
final class TypeReader {
  private static final int MAX_INT_BITS = 1 << 23;
  private static final int MAX_ADDRESS_SPACE = (1 << 24) - 1;
  private static final WordTable<Type> KEYWORDS = keywords();

  /** A named type that is not a struct. Each use is charged as if the type were written out. */
  private record Alias(Type type, int depth, long length) implements Type {}

  private final TokenStream tokens;
  private final DataLayout layout;
  private final ReferenceTable<Type> named;
  private final List<NamedStruct> referenced = new ArrayList<>();
  private final List<NamedStruct> defined = new ArrayList<>();
  private long expandedLength;

  /** A reader for another thread looks named types up in the table of the {@code original}. */
  TypeReader(TokenStream tokens, DataLayout layout, @Nullable TypeReader original) {
    this.tokens = tokens;
    this.layout = layout;
    this.named = original == null ? new ReferenceTable<>(tokens) : original.named;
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

  /** Reads any type except {@code void}. */
  Type read() {
    int position = tokens.start;
    Type type = readResultType();
    if (type == KeywordType.VOID) {
      throw tokens.typeError(position, "only a function's result can be 'void'");
    }
    return type;
  }

  Type readResultType() {
    boolean isNamed = tokens.is(Token.LOCAL);
    Type type = readBaseType();
    if (tokens.is('*') && !isNamed && type instanceof PointerType) {
      throw noPointerTo(type);
    }
    return tokens.is('*') || tokens.is('(') || tokens.is("addrspace") ? readSuffixes(type) : type;
  }

  private Type readBaseType() {
    if (tokens.is(Token.INTEGER_TYPE)) {
      if (tokens.number < 1 || tokens.number > MAX_INT_BITS) {
        throw tokens.syntaxError(tokens.start, "an integer type has 1 to %s bits", MAX_INT_BITS);
      }
      Type type = IntegerType.of((int) tokens.number);
      tokens.advance();
      return type;
    }
    Type keyword = tokens.accept(KEYWORDS);
    if (keyword == null) {
      return tokens.is(Token.LOCAL) ? readNamedType() : readCompositeType();
    }
    return keyword == PointerType.DEFAULT && tokens.accept("addrspace")
        ? PointerType.in(readAddressSpace())
        : keyword;
  }

  /** Reads the suffixes that form function types and legacy typed pointers. */
  private Type readSuffixes(Type base) {
    Type type = base;
    while (true) {
      if (tokens.is('(')) {
        type = readFunctionType(type);
      } else if (tokens.is('*') || tokens.is("addrspace")) {
        if (type == KeywordType.VOID || type == KeywordType.LABEL) {
          throw noPointerTo(type);
        }
        type = PointerType.in(tokens.accept("addrspace") ? readAddressSpace() : 0);
        tokens.expect('*');
      } else {
        return type;
      }
    }
  }

  private InvalidInputException noPointerTo(Type type) {
    return tokens.syntaxError(tokens.start, "there is no pointer to %s; write 'ptr'", type);
  }

  /** Reads the parenthesized address space after the keyword {@code addrspace}. */
  int readAddressSpace() {
    tokens.expect('(');
    int position = tokens.start;
    int space;
    if (tokens.is(Token.STRING)) {
      String use = tokens.readString();
      if (!List.of("A", "G", "P").contains(use)) {
        throw tokens.syntaxError(position, "expected \"A\", \"G\", \"P\" or a number");
      }
      space = layout.addressSpace(use.charAt(0));
    } else {
      space = (int) tokens.readUnsigned(MAX_ADDRESS_SPACE);
    }
    tokens.expect(')');
    return space;
  }

  private Type readNamedType() {
    Type type = lookupOrCreate();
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

  private Type lookupOrCreate() {
    Name name = tokens.nameOrNull();
    Type type = named.get(name, (int) tokens.number);
    if (type == null) {
      SequentialOnlyException.unless(!tokens.context.isFork());
      NamedStruct struct = new NamedStruct(name, (int) tokens.number, tokens.start);
      named.put(name, struct.number(), struct);
      referenced.add(struct);
      return struct;
    }
    return type;
  }

  private Type readCompositeType() {
    tokens.enter();
    Type type;
    if (tokens.accept('[')) {
      type = new ArrayType(readLength(), readMember());
      tokens.expect(']');
    } else if (tokens.is('{')) {
      type = readStructBody(false);
    } else if (tokens.accept('<')) {
      type = tokens.is('{') ? readStructBody(true) : readVectorBody();
      tokens.expect('>');
    } else if (tokens.accept("target")) {
      type = readTargetType();
    } else {
      throw tokens.expected("a type", KEYWORDS.spellings());
    }
    tokens.leave();
    return type;
  }

  private long readLength() {
    long length = tokens.readUnsigned();
    tokens.expect("x");
    return length;
  }

  private Type readMember() {
    int position = tokens.start;
    Type type = read();
    if (!Types.isValidElementType(type)) {
      throw tokens.typeError(position, "%s cannot be a member or element", type);
    }
    return type;
  }

  private LiteralStruct readStructBody(boolean packed) {
    tokens.expect('{');
    return new LiteralStruct(tokens.readList('}', this::readMember), packed);
  }

  private VectorType readVectorBody() {
    boolean scalable = tokens.accept("vscale");
    if (scalable) {
      tokens.expect("x");
    }
    int position = tokens.start;
    long length = readLength();
    if (length < 1 || length >= 1L << Integer.SIZE) {
      throw tokens.typeError(position, "a vector has 1 to 2^32 - 1 elements");
    }
    position = tokens.start;
    Type element = readMember();
    if (Types.isAggregate(element)
        || element instanceof VectorType
        || element instanceof KeywordType) {
      String format = "a vector holds numbers or pointers, not %s";
      throw tokens.typeError(position, format, element);
    }
    return new VectorType(length, scalable, element);
  }

  private TargetType readTargetType() {
    tokens.expect('(');
    String name = tokens.readString();
    List<Type> types = new ArrayList<>();
    List<Long> numbers = new ArrayList<>();
    while (tokens.continuesUntil(')')) {
      if (tokens.is(Token.INTEGER) || !numbers.isEmpty()) {
        numbers.add(tokens.readUnsigned());
      } else {
        types.add(readResultType());
      }
    }
    return new TargetType(name, types, numbers);
  }

  private FunctionType readFunctionType(Type result) {
    requireResult(result, tokens.start);
    tokens.enter();
    tokens.expect('(');
    List<Type> parameters = new ArrayList<>();
    boolean variadic = readParameters(() -> parameters.add(readParameter()));
    tokens.leave();
    return new FunctionType(result, List.copyOf(parameters), variadic);
  }

  /** Reads a parameter list after its '(', and returns true if it is variadic. */
  boolean readParameters(Runnable readOne) {
    for (boolean more = !tokens.accept(')'); more; more = tokens.continuesUntil(')')) {
      if (tokens.accept("...")) {
        tokens.expect(')');
        return true;
      }
      readOne.run();
    }
    return false;
  }

  Type readParameter() {
    int position = tokens.start;
    Type type = read();
    if (type instanceof FunctionType || type == KeywordType.LABEL) {
      throw tokens.typeError(position, "a parameter cannot have type %s", type);
    }
    return type;
  }

  void requireResult(Type type, int position) {
    if (!Types.isValidReturnType(type)) {
      throw tokens.typeError(position, "a function cannot return %s", type);
    }
  }

  /** Reads a definition {@code %name = type ...}. */
  void readDefinition() {
    int position = tokens.start;
    Type entry = lookupOrCreate();
    if (!(entry instanceof NamedStruct struct) || struct.isDefined()) {
      throw tokens.redefined(position, "type");
    }
    tokens.advance();
    tokens.expect('=');
    tokens.expect("type");
    tokens.takeDeepest();
    expandedLength = 0;
    Type body = tokens.accept("opaque") ? null : read();
    if (body == null || body instanceof LiteralStruct) {
      struct.define((LiteralStruct) body, position);
      defined.add(struct);
    } else {
      defineAlias(struct, body, position);
    }
  }

  private void defineAlias(NamedStruct forwardRef, Type type, int position) {
    if (forwardRef.position() != position || contains(type, forwardRef)) {
      String format = "'%s' is no struct, so it must be defined before it is used";
      throw tokens.typeError(position, format, forwardRef.toString());
    }
    referenced.remove(referenced.lastIndexOf(forwardRef));
    long length = expandedLength + tokens.start - position;
    named.put(
        forwardRef.name(), forwardRef.number(), new Alias(type, tokens.takeDeepest(), length));
  }

  private static boolean contains(Type type, NamedStruct struct) {
    if (type instanceof ArrayType array) {
      return contains(array.element(), struct);
    }
    return type instanceof LiteralStruct literal
        ? literal.members().stream().anyMatch(member -> contains(member, struct))
        : type == struct;
  }

  /** Checks that no struct is undefined or recursive, and returns them in definition order. */
  List<NamedStruct> finish() {
    for (NamedStruct struct : referenced) {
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
