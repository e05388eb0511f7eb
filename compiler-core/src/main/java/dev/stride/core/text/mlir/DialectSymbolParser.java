package dev.stride.core.text.mlir;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.builtin.attribute.NodeAttribute;
import dev.stride.core.dialect.builtin.attribute.OpaqueAttribute;
import dev.stride.core.dialect.builtin.type.OpaqueType;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.EnumAttribute;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.ub.UbDialect;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Type;
import dev.stride.core.support.Characters;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses what starts with {@code !} or {@code #}: an alias, or a dialect's type or attribute. */
final class DialectSymbolParser extends Parser {
  private static final Map<String, String> IMPLIED_NAMES =
      Map.ofEntries(
          Map.entry("base_type", "llvm.tbaa_type_desc"),
          Map.entry("access_type", "llvm.tbaa_type_desc"),
          Map.entry("domain", "llvm.alias_scope_domain"),
          Map.entry("file", "llvm.di_file"),
          Map.entry("compileUnit", "llvm.di_compile_unit"),
          Map.entry("var", "llvm.di_global_variable"),
          Map.entry("vectorize", "llvm.loop_vectorize"),
          Map.entry("interleave", "llvm.loop_interleave"),
          Map.entry("unroll", "llvm.loop_unroll"),
          Map.entry("unrollAndJam", "llvm.loop_unroll_and_jam"),
          Map.entry("licm", "llvm.loop_licm"),
          Map.entry("distribute", "llvm.loop_distribute"),
          Map.entry("pipeline", "llvm.loop_pipeline"),
          Map.entry("peeled", "llvm.loop_peeled"),
          Map.entry("unswitch", "llvm.loop_unswitch"));

  DialectSymbolParser(ParserState state) {
    super(state);
  }

  Type parseType() {
    return (Type) parseSymbol(true);
  }

  Attribute parseAttribute() {
    return (Attribute) parseSymbol(false);
  }

  private Object parseSymbol(boolean isType) {
    int position = in.at;
    int nameEnd = in.suffixEnd(position + 1);
    int dialectEnd = position + 1;
    while (dialectEnd < nameEnd && in.charAt(dialectEnd) != '.') {
      dialectEnd++;
    }
    if (dialectEnd == position + 1) {
      throw in.expected(isType ? "a type" : "an attribute");
    } else if (dialectEnd == nameEnd && in.charAt(nameEnd) != '<') {
      in.moveTo(nameEnd);
      return state.aliases.use(in.intern(position, nameEnd), position);
    }
    String dialect = in.slice(position + 1, dialectEnd);
    Object own = parsePartial(dialect, isType, dialectEnd, nameEnd);
    if (own != null) {
      return own;
    } else if (!Dialects.isComplete(dialect)) {
      String text = parseOpaque(position, dialectEnd, nameEnd);
      return isType ? new OpaqueType(text) : new OpaqueAttribute(text);
    }
    in.moveTo(dialectEnd + 1);
    Object known =
        isType ? parseKnownType(dialect, position) : parseKnownAttribute(dialect, position);
    if (dialectEnd == nameEnd) {
      in.expect('>');
    }
    return known;
  }

  /** Returns an unknown symbol's text, with {@code !d<name<body>>} as {@code !d.name<body>}. */
  private String parseOpaque(int position, int dialectEnd, int nameEnd) {
    int to = in.charAt(nameEnd) == '<' ? in.bracketsEnd(nameEnd) : nameEnd;
    if (!MlirLexer.startsWord(in.charAt(position + 1))
        || in.slice(position, dialectEnd).contains("-")) {
      throw in.syntaxError(position, "this is not the name of a dialect");
    }
    state.aliases.pinThoseIn(nameEnd, to);
    in.moveTo(to);
    int wordEnd = in.wordEnd(nameEnd + 1);
    boolean hasPrettyForm =
        dialectEnd == nameEnd
            && Character.isLetter(in.charAt(nameEnd + 1))
            && (wordEnd == to - 1
                || (in.charAt(wordEnd) == '<' && in.bracketsEnd(wordEnd) == to - 1));
    return hasPrettyForm
        ? in.slice(position, nameEnd) + "." + in.verbatim(nameEnd + 1, to - 1)
        : in.verbatim(position, to);
  }

  /** Parses what a partial dialect declares, or returns null and reads nothing. */
  private @Nullable Object parsePartial(
      String prefix, boolean isType, int dialectEnd, int nameEnd) {
    Dialect dialect = Dialects.find(prefix);
    if (dialect == null || dialect.types() == null) {
      return null;
    }
    int start = in.at;
    boolean isInBrackets = dialectEnd == nameEnd;
    int end = isInBrackets ? in.wordEnd(nameEnd + 1) : nameEnd;
    String name = in.slice(dialectEnd + 1, end);
    state.nesting.enter();
    in.moveTo(end);
    Object own =
        isType ? dialect.types().read(name, state.custom) : parseOwnAttribute(dialect, name);
    state.nesting.leave();
    if (own == null) {
      in.moveTo(start);
    } else if (isInBrackets) {
      in.expect('>');
    }
    return own;
  }

  private @Nullable Attribute parseOwnAttribute(Dialect dialect, String name) {
    EnumInfo words = Dialects.findEnumeration(dialect.name() + "." + name);
    return words == null ? dialect.attributes().read(name, state.custom) : parseEnum(words);
  }

  private Attribute parseEnum(EnumInfo words) {
    Supplier<Attribute> value = () -> new EnumAttribute(words, words.read(state.custom));
    return in.peek() == '<' ? bracketed(value) : value.get();
  }

  private Type parseKnownType(String dialect, int position) {
    if (!dialect.equals("llvm")) {
      throw in.undefined(position, "the %s dialect has no types", dialect);
    }
    return state.llvmTypes.parse();
  }

  private Attribute parseKnownAttribute(String dialect, int position) {
    String name = dialect + "." + state.custom.word("the name of an attribute");
    EnumInfo words = Dialects.findEnumeration(name);
    if (words != null) {
      return parseEnum(words);
    } else if (!dialect.equals("llvm") && !name.equals(UbDialect.POISON_VALUE.name())) {
      throw in.undefined(position, "the %s dialect has no attribute '#%s'", dialect, name);
    }
    return in.peek() == '<' && in.at == in.previousEnd
        ? parseNode(name)
        : intern(new NodeAttribute(name, List.of()));
  }

  private NodeAttribute intern(NodeAttribute node) {
    return state.tables.nodes.computeIfAbsent(node, key -> key);
  }

  /** Parses a node from its '&lt;' on, and normalizes its spacing to that of mlir-opt. */
  NodeAttribute parseNode(String name) {
    state.nesting.enter();
    int to = in.bracketsEnd(in.at, true);
    in.expect('<');
    List<Object> parts = new ArrayList<>();
    StringBuilder text = new StringBuilder("<");
    while (in.at < to - 1) {
      in.budget.tick();
      separate(text);
      Object inner = parseInnerPart(text);
      if (inner == null) {
        copyToken(text);
      } else {
        parts.add(text.toString());
        parts.add(inner);
        text.setLength(0);
        // The part may print as an alias, whose name must not run into what follows.
        text.append(in.at == in.previousEnd && ">)]},=".indexOf(in.peek()) < 0 ? " " : "");
      }
    }
    int last = in.previousEnd - 1;
    in.expect('>');
    parts.add(text.append(in.charAt(last) == '-' ? " >" : ">").toString());
    state.nesting.leave();
    return intern(new NodeAttribute(name, List.copyOf(parts)));
  }

  private void separate(StringBuilder text) {
    char before = in.charAt(in.previousEnd - 1);
    if ((before == '-' && in.peek() == '>') || (before == '>' && in.peek() == '=')) {
      // The spacing decides whether the '>' is a bracket, or a part of '->' or '>='.
      text.append(in.at > in.previousEnd ? " " : "");
      return;
    }
    boolean tight = "<([{".indexOf(before) >= 0 || ">)]},".indexOf(in.peek()) >= 0;
    if (!tight && (in.at > in.previousEnd || before == ',' || before == '=' || in.peek() == '=')) {
      text.append(' ');
    }
  }

  private @Nullable Object parseInnerPart(StringBuilder before) {
    if (in.peek() == '!') {
      return state.types.parse();
    } else if (in.peek() == '#' || in.isNext("distinct") || in.isNext("loc")) {
      return state.attributes.parse();
    }
    return in.peek() == '<' && !MlirLexer.continuesWord(in.charAt(in.at - 1))
        ? parseNode(impliedName(before))
        : null;
  }

  /** Returns the name that a nested node omits, which its alias needs, or "" if it is unknown. */
  static String impliedName(CharSequence before) {
    int end = before.length() - " = ".length();
    int start = end;
    while (start > 0 && Characters.isWord((byte) before.charAt(start - 1))) {
      start--;
    }
    return start < end
        ? IMPLIED_NAMES.getOrDefault(before.subSequence(start, end).toString(), "")
        : "";
  }

  private void copyToken(StringBuilder text) {
    int to = in.peek() == '"' ? in.stringEnd(in.at) : Math.max(in.at + 1, in.wordEnd(in.at));
    // Keep the bytes of one UTF-8 character together.
    while (in.charAt(in.at) >= 0x80 && in.charAt(to) >= 0x80) {
      to++;
    }
    text.append(in.verbatim(in.at, to));
    in.moveTo(to);
  }
}
