package dev.stride.core.text.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.DistinctAttribute;
import dev.stride.core.support.Budget;
import dev.stride.core.support.SequentialOnlyException;
import dev.stride.core.support.TextBuffer;
import dev.stride.core.text.Draft;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Prints references to aliases, like MLIR's {@code AliasState}. Their names depend on the whole
 * file, so it records placeholders while the operations print, and fills them in afterwards.
 */
final class AliasState {
  /** The text that has the placeholders, or null if the names are fixed from the start. */
  private final @Nullable Draft draft;

  /** The values that may get an alias, in the order in which mlir-opt visits them. */
  private final List<Object> visited = new ArrayList<>();

  private Map<Long, Integer> distinctNumbers = new HashMap<>();
  private @Nullable Map<Object, String> names;
  private int count;

  /** Whether it belongs to one of several threads, which cannot number in order. */
  private boolean isFork;

  AliasState(@Nullable Draft draft) {
    this.draft = draft;
  }

  /** Returns a state that uses no aliases, for text that stands alone. */
  static AliasState withoutAliases() {
    return new AliasState(null).withAliases(Map.of());
  }

  /** Returns a state for the same file that shares its distinct ids but has only these aliases. */
  AliasState withAliases(Map<Object, String> aliases) {
    AliasState state = new AliasState(null);
    state.names = aliases;
    state.distinctNumbers = distinctNumbers;
    return state;
  }

  /** Prints an alias or records a placeholder. Returns false if the caller must print the value. */
  boolean printAlias(Object value, TextBuffer out) {
    count++;
    if (names == null) {
      requireNonNull(draft).addPlaceholder(value);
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
    SequentialOnlyException.unless(!isFork);
    return distinctNumbers.computeIfAbsent(attribute.number(), key -> distinctNumbers.size());
  }

  /** Returns a state for another thread, which prints to a draft of its own. */
  AliasState fork(Draft own) {
    AliasState fork = new AliasState(own);
    fork.names = names;
    fork.isFork = true;
    return fork;
  }

  /** Copies what another thread has printed, with its placeholders and the values it visited. */
  void append(Draft.Piece piece, List<Object> visitedThere, TextBuffer out) {
    piece.copyTo(out, value -> requireNonNull(draft).addPlaceholder(value));
    count += piece.endPlaceholder() - piece.firstPlaceholder();
    visited.addAll(visitedThere);
  }
}
