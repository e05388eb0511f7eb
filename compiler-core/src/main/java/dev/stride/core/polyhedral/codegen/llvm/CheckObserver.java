package dev.stride.core.polyhedral.codegen.llvm;

import dev.stride.core.ir.Notation.Phrase;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.OpBuilder;
import java.util.List;
import java.util.function.Supplier;

/** May add code of its own between a run-time check and the branch on it. */
@FunctionalInterface
public interface CheckObserver {
  CheckObserver NONE = (conjuncts, builder) -> {};

  /**
   * One part of a run-time check.
   *
   * @param holds the {@code i1} that has been computed for it
   * @param origin the operation that needs it
   * @param words what is assumed, and of which values
   */
  record Conjunct(Value holds, Operation origin, Supplier<Phrase> words) {}

  /** Takes the parts of a check, and a builder at the end of the block that computes them. */
  void observe(List<Conjunct> conjuncts, OpBuilder builder);
}
