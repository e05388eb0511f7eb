package dev.stride.core.text.mlir;

import dev.stride.core.dialect.builtin.attribute.DistinctAttribute;
import dev.stride.core.support.Budget;
import dev.stride.core.support.IntList;
import dev.stride.core.support.TextBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides what stands for a type or attribute that may get an alias or a number. Those depend on
 * the whole file, so while the operations are printed each such place is only noted, to be filled
 * in afterwards.
 */
final class AliasUses {
  private final IntList offsets = new IntList();
  private final List<Object> values = new ArrayList<>();

  /** The same values in the order in which mlir-opt comes across them. */
  private final List<Object> met = new ArrayList<>();

  private Map<Long, Integer> distinctNumbers = new HashMap<>();
  private @Nullable Map<Object, String> names;
  private int count;

  /** For text that stands alone, in which everything is written out. */
  static AliasUses withoutAliases() {
    return new AliasUses().alongside(Map.of());
  }

  /** For other text in the same file, which may use these aliases only. */
  AliasUses alongside(Map<Object, String> aliases) {
    AliasUses mentions = new AliasUses();
    mentions.names = aliases;
    mentions.distinctNumbers = distinctNumbers;
    return mentions;
  }

  /** Writes an alias or notes the place for later. If it does neither, the value is written out. */
  boolean mention(Object value, TextBuffer out) {
    count++;
    if (names == null) {
      offsets.add(out.length());
      values.add(value);
      met.add(value);
      return true;
    }
    String name = names.get(value);
    if (name != null) {
      out.append(name);
    }
    return name != null;
  }

  /** Rises with every mention, so it tells whether some text had one. */
  int count() {
    return count;
  }

  /** Says that a value comes up here, though it is printed later or never. */
  void meet(Object value) {
    met.add(value);
  }

  /** Runs a printer, and gives back what it met, for the caller to {@link #meet} later. */
  List<Object> postpone(Runnable printer) {
    int mark = met.size();
    printer.run();
    List<Object> recent = met.subList(mark, met.size());
    List<Object> postponed = List.copyOf(recent);
    recent.clear();
    return postponed;
  }

  /** Ends the noting of places. */
  Map<Object, String> chooseNames(Set<String> taken, Budget budget) {
    names = met.isEmpty() ? Map.of() : AliasNames.choose(met, taken, budget);
    return names;
  }

  int distinctNumber(DistinctAttribute attribute) {
    return distinctNumbers.computeIfAbsent(attribute.number(), key -> distinctNumbers.size());
  }

  /** Copies the text in which places were noted, and has a writer fill each. */
  void fill(TextBuffer text, TextBuffer out, Consumer<Object> writer) {
    int done = 0;
    for (int index = 0; index < offsets.size(); index++) {
      out.append(text, done, offsets.get(index) - done);
      done = offsets.get(index);
      writer.accept(values.get(index));
    }
    out.append(text, done, text.length() - done);
  }
}
