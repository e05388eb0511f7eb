package dev.stride.core.text.mlir;

import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.builtin.type.OpaqueType;
import dev.stride.core.dialect.declare.OpSpelling;
import dev.stride.core.dialect.declare.UnregisteredOp;
import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.Limits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Parses one undeclared operation in custom syntax, as operands, literals, keywords and types
 * between punctuation. Each operand has the type of its definition. The results have the types
 * after the arrow, or else the last types.
 *
 * <pre>
 * %v = pto.vgather2 %p, %offsets, %mask : !p, !i, !m -> !v
 * %t = pto.alloc_tile valid_row = %rows : !tile
 * pto.tadd ins(%a, %b : !tile, !tile) outs(%t : !tile)
 * </pre>
 */
final class RegularFormParser extends Parser {
  private static final String OPENERS = "([<{";
  private static final String CLOSERS = ")]>}";
  private static final int BYTES_PER_PART = 48;

  private static final Pattern BUILTIN_TYPE =
      Pattern.compile(
          "[su]?i\\d+|index|bf16|tf32|f(16|32|64|80|128)|f[468]E\\w+|memref|vector|tensor|tuple|complex");

  /** Finds an operand or a number without a type, which a dictionary would not print back. */
  private static final Pattern NOT_AN_ATTRIBUTE = Pattern.compile("=\\s*+(%|-?\\d++\\s*+[,}])");

  private final Operation op;
  private final RegularFormEnd end;
  private final List<Object> parts = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  private final StringBuilder closers = new StringBuilder();
  private final List<Value> operands = new ArrayList<>();

  /** The types as written. One that leaves out its name, as in {@code <f32, ub>}, is empty. */
  private final List<Optional<Type>> types = new ArrayList<>();

  private int typesBeforeArrow = -1;
  private int openAngles;
  private boolean hasTypes;
  private boolean hasDictionary;
  private boolean needsMore;

  RegularFormParser(ParserState state, Operation op, String defaultDialect) {
    super(state);
    this.op = op;
    this.end = new RegularFormEnd(in, defaultDialect);
  }

  /** Parses what follows the operation's name, given the names of its results. */
  Operation parse(List<UnresolvedOperand> names) {
    while (needsMore || !closers.isEmpty() || !end.isNext(!operands.isEmpty() && !hasTypes)) {
      in.budget.tick();
      separate();
      parseToken();
    }
    flushText();
    in.budget.allocate((long) BYTES_PER_PART * parts.size());
    op.setOperands(operands);
    addResults(names.stream().mapToLong(UnresolvedOperand::index).sum());
    OpSpelling spelling = new OpSpelling(List.copyOf(parts));
    return op.setProperties(
        new UnregisteredOp.OpaqueProperties(spelling.asProperties(in.context), spelling));
  }

  /** Keeps one space for any run of whitespace, except inside brackets and before a comma. */
  private void separate() {
    char before = in.charAt(in.previousEnd - 1);
    if (in.at > in.previousEnd
        && OPENERS.indexOf(before) < 0
        && (CLOSERS.indexOf(in.peek()) < 0 || before == '-')
        && in.peek() != ',') {
      text.append(' ');
    }
  }

  private void parseToken() {
    char next = in.peek();
    needsMore = false;
    if (next == '%') {
      operands.add(state.operations.values().resolveDefined(state.custom.operand()));
      add(OpSpelling.Slot.NEXT_OPERAND);
    } else if (next == '"') {
      add(new StringAttribute(in.readString()));
    } else if (next == '#' || next == '@') {
      add(state.attributes.parse());
    } else if (next == '!' || startsBuiltinType()) {
      parseType();
    } else if (MlirLexer.continuesWord(next)) {
      copyWord();
    } else if (next == '{' && startsDictionary()) {
      hasDictionary = true;
      op.setDiscardableAttrs(state.attributes.parseEntries());
      add(OpSpelling.Slot.ATTRIBUTES);
    } else {
      parsePunctuation(next);
    }
  }

  private boolean startsBuiltinType() {
    return hasTypes
        && openAngles == 0
        && BUILTIN_TYPE.matcher(in.slice(in.at, in.wordEnd(in.at))).matches();
  }

  private void parseType() {
    // An alias may print as a builtin type, which would here be read back as keywords.
    if (!hasTypes && state.aliases.find(in.slice(in.at, in.suffixEnd(in.at + 1))) != null) {
      throw in.expected("':' before a type");
    }
    Type type = state.types.parse();
    add(type);
    if (openAngles == 0) {
      types.add(Optional.of(type));
    }
  }

  private void copyWord() {
    int to = in.at;
    while (MlirLexer.continuesWord(in.charAt(to))) {
      to++;
    }
    text.append(in.slice(in.at, to));
    in.moveTo(to);
  }

  /** Tells the attribute dictionary from other braces, which are kept token by token. */
  private boolean startsDictionary() {
    int at = in.at;
    int previousEnd = in.previousEnd;
    in.expect('{');
    int keyEnd = in.peek() == '"' ? in.stringEnd(in.at) : in.wordEnd(in.at);
    in.moveTo(keyEnd);
    if ("=,}".indexOf(in.peek()) < 0) {
      throw in.errorAt(
          at,
          ErrorCode.UNKNOWN_OPERATION,
          "the custom syntax of %s is unknown, and has a region; post it in the generic form",
          op);
    }
    in.at = at;
    in.previousEnd = previousEnd;
    return !hasDictionary
        && closers.indexOf("}") < 0
        && !NOT_AN_ATTRIBUTE.matcher(in.slice(at, in.bracketsEnd(at))).find();
  }

  private void parsePunctuation(char next) {
    if (in.accept("->")) {
      text.append("->");
      typesBeforeArrow = closers.isEmpty() ? types.size() : typesBeforeArrow;
      hasTypes = true;
      needsMore = true;
      return;
    } else if (OPENERS.indexOf(next) >= 0) {
      open(next);
    } else if (!closers.isEmpty() && next == closers.charAt(closers.length() - 1)) {
      closers.setLength(closers.length() - 1);
      openAngles -= next == '>' ? 1 : 0;
    } else if (",:=+-*?".indexOf(next) >= 0) {
      hasTypes |= next == ':';
      needsMore = ",:=".indexOf(next) >= 0;
    } else {
      throw in.expected(
          closers.isEmpty()
              ? "an operand, an attribute or a type"
              : "'" + closers.charAt(closers.length() - 1) + "'");
    }
    text.append(next);
    in.expect(next);
  }

  private void open(char bracket) {
    if (closers.length() >= Limits.MAX_NESTING) {
      throw in.tooDeep(in.at);
    }
    closers.append(CLOSERS.charAt(OPENERS.indexOf(bracket)));
    if (bracket == '<' && openAngles++ == 0 && hasTypes) {
      types.add(Optional.empty());
    }
  }

  private void add(Object part) {
    flushText();
    parts.add(part);
  }

  private void flushText() {
    if (!text.isEmpty()) {
      parts.add(text.toString());
      text.setLength(0);
    }
  }

  private void addResults(long named) {
    long first = typesBeforeArrow >= 0 ? typesBeforeArrow : types.size() - named;
    if (first < 0 || types.subList((int) first, types.size()).contains(Optional.<Type>empty())) {
      throw in.errorAt(
          op.position(),
          ErrorCode.UNKNOWN_OPERATION,
          "the custom syntax of %s is unknown, and does not give the whole type of each result;"
              + " post it in the generic form",
          op);
    }
    types
        .subList((int) first, types.size())
        .forEach(type -> op.addResult(in.context, type.orElseThrow()));
    if (first == operands.size()) {
      checkOperandTypes(types.subList(0, (int) first));
    }
  }

  /** The types may come in another order than the operands. An opaque one has many spellings. */
  private void checkOperandTypes(List<Optional<Type>> written) {
    Set<Type> actual = new HashSet<>(Values.types(operands));
    for (Type type : written.stream().flatMap(Optional::stream).toList()) {
      if (!(type instanceof OpaqueType) && !actual.contains(type)) {
        throw in.typeError(op.position(), "%s has no operand of the type %s", op, type);
      }
    }
  }
}
