package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.attribute.LlvmAttribute;
import dev.stride.core.dialect.llvm.attribute.MemoryEffects;
import dev.stride.core.ir.Type;
import dev.stride.core.support.TextBuffer;
import dev.stride.core.text.Draft;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Prints attributes, and numbers the groups of function attributes in order of first use. */
final class AttributePrinter {
  private record Span(int from, int length) {}

  private final TextBuffer out;
  private final @Nullable Draft draft;
  private final Map<AttributeSet, Span> inlineSpellings = new HashMap<>();
  private final Map<AttributeSet, Span> commentSpellings = new HashMap<>();
  private final Map<AttributeSet, Integer> groups = new LinkedHashMap<>();

  /** With a draft, groups are left as placeholders, because another thread numbers them. */
  AttributePrinter(TextBuffer out, @Nullable Draft draft) {
    this.draft = draft;
    this.out = out;
  }

  /** Prints each attribute of the set, preceded by a space. */
  void printInline(AttributeSet set) {
    if (!set.isEmpty()) {
      printOnce(set, inlineSpellings, attribute -> true);
    }
  }

  /** Prints a set, or copies its text from its first occurrence: a few sets recur very often. */
  private void printOnce(
      AttributeSet set, Map<AttributeSet, Span> spellings, Predicate<LlvmAttribute> filter) {
    Span earlier = spellings.get(set);
    if (earlier != null) {
      out.append(out, earlier.from(), earlier.length());
      return;
    }
    int from = out.length();
    for (LlvmAttribute attribute : set.list()) {
      if (filter.test(attribute)) {
        print(attribute, false);
      }
    }
    spellings.put(set, new Span(from, out.length() - from));
  }

  /** Returns the set's group number, which the first call assigns, or -1 for the empty set. */
  int number(AttributeSet set) {
    return set.isEmpty() ? -1 : groups.computeIfAbsent(set, key -> groups.size());
  }

  /** Prints a space and the set's {@code #N}, or nothing if the set is empty. */
  void printReference(AttributeSet set) {
    if (set.isEmpty()) {
      return;
    } else if (draft != null) {
      draft.addPlaceholder(set);
    } else {
      out.append(" #").append(number(set));
    }
  }

  /** Prints the {@code ; Function Attrs:} comment, which omits string attributes. */
  void printComment(AttributeSet set) {
    if (set.isEmpty() || set.list().get(0).kind() == AttributeKind.STRING) {
      return;
    }
    out.append("; Function Attrs:");
    printOnce(set, commentSpellings, attribute -> attribute.kind() != AttributeKind.STRING);
    out.append('\n');
  }

  void printDefinitions() {
    if (!groups.isEmpty()) {
      out.append('\n');
    }
    groups.forEach(
        (set, number) -> {
          out.append("attributes #").append(number).append(" = {");
          set.list().forEach(attribute -> print(attribute, true));
          out.append(" }\n");
        });
  }

  private void print(LlvmAttribute attribute, boolean inGroup) {
    AttributeKind kind = attribute.kind();
    out.append(' ').append(kind == AttributeKind.STRING ? attribute.text() : kind.spelling());
    switch (kind) {
      case STRING -> {}
      case ALIGN -> out.append(inGroup ? '=' : ' ').append(attribute.number());
      case ALIGNSTACK ->
          out.append(inGroup ? '=' : '(').append(attribute.number()).append(inGroup ? "" : ")");
      case DEREFERENCEABLE, DEREFERENCEABLE_OR_NULL ->
          out.append('(').appendUnsigned(attribute.number()).append(')');
      case MEMORY -> out.append('(').append(MemoryEffects.describe(attribute.number())).append(')');
      default -> printArgument(attribute.type(), attribute.text());
    }
  }

  private void printArgument(@Nullable Type type, String text) {
    if (type != null) {
      TypePrinter.print(type, out.append('('));
      out.append(text.isEmpty() ? "" : " ").append(text).append(')');
    } else if (!text.isEmpty()) {
      out.append('(').append(text).append(')');
    }
  }
}
