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
 * Prints references to aliases, like MLIR's {@code AliasState}. Their names depend on the whole
 * file, so it records placeholders while the operations print, and fills them in afterwards.
 */
final class AliasState {
  private final IntList offsets = new IntList();
  private final List<Object> values = new ArrayList<>();

  /** The values that may get an alias, in the order in which mlir-opt visits them. */
  private final List<Object> visited = new ArrayList<>();

  private Map<Long, Integer> distinctNumbers = new HashMap<>();
  private @Nullable Map<Object, String> names;
  private int count;

  /** Returns a state that uses no aliases, for text that stands alone. */
  static AliasState withoutAliases() {
    return new AliasState().withAliases(Map.of());
  }

  /** Returns a state for the same file that shares its distinct ids but has only these aliases. */
  AliasState withAliases(Map<Object, String> aliases) {
    AliasState state = new AliasState();
    state.names = aliases;
    state.distinctNumbers = distinctNumbers;
    return state;
  }

  /** Prints an alias or records a placeholder. Returns false if the caller must print the value. */
  boolean printAlias(Object value, TextBuffer out) {
    count++;
    if (names == null) {
      offsets.add(out.length());
      values.add(value);
      visited.add(value);
      return true;
    }
    String name = names.get(value);
    if (name != null) {
      out.append(name);
    }
    return name != null;
  }

  /** Returns the number of calls of {@link #printAlias}, which shows if some text made one. */
  int count() {
    return count;
  }

  /** Records a value for alias numbering now, although it is printed later or never. */
  void visit(Object value) {
    visited.add(value);
  }

  /** Runs a printer and returns the values that it visited, for the caller to visit later. */
  List<Object> defer(Runnable printer) {
    int mark = visited.size();
    printer.run();
    List<Object> recent = visited.subList(mark, visited.size());
    List<Object> deferred = List.copyOf(recent);
    recent.clear();
    return deferred;
  }

  /** Chooses the alias names, unless they are fixed. */
  Map<Object, String> chooseNames(Set<String> taken, Budget budget) {
    return names != null ? names : AliasInitializer.choose(visited, taken, budget);
  }

  int distinctNumber(DistinctAttribute attribute) {
    return distinctNumbers.computeIfAbsent(attribute.number(), key -> distinctNumbers.size());
  }

  /** Copies the text to {@code out}, and calls {@code writer} to fill each placeholder. */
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
