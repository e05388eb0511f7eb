package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.support.WordTable;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;

/** The atomic memory orderings. The keyword of each is its name in lower case. */
public enum AtomicOrdering {
  NOT_ATOMIC,
  UNORDERED,
  MONOTONIC,
  ACQUIRE,
  RELEASE,
  ACQ_REL,
  SEQ_CST;

  private static final WordTable<AtomicOrdering> BY_WORD =
      WordTable.of(EnumSet.range(UNORDERED, SEQ_CST), AtomicOrdering::spelling);

  private final String spelling = name().toLowerCase(Locale.ROOT);

  String spelling() {
    return spelling;
  }

  static AtomicOrdering read(InstructionReader in) {
    AtomicOrdering ordering = in.accept(BY_WORD);
    if (ordering == null) {
      throw in.expected("an atomic ordering (" + String.join(", ", BY_WORD.spellings()) + ")");
    }
    return ordering;
  }

  /** Throws if this is one of the orderings that the instruction does not allow. */
  void requireNoneOf(Operation op, AtomicOrdering... forbidden) {
    if (List.of(forbidden).contains(this)) {
      throw VerifierException.of(op, "%s cannot have the ordering '%s' here", op, spelling);
    }
  }
}
