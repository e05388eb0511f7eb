package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.Symbol;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The part of the run-time check that reads memory, which the model does not describe.
 *
 * @param loads how to execute loads of the region before it
 * @param lengths the tests that rows have the same length, by their statement numbers in {@code
 *     lengthLoops}
 * @param separated the pairs of memory that must not overlap. A table of rows that is paired with
 *     itself must have no two rows that do.
 */
public record Inspection(
    Map<Operation, Load> loads,
    List<Length> lengths,
    List<Ast> lengthLoops,
    List<List<Extent>> separated) {
  /** Returns the fields that must be the same in all rows. */
  public List<Uniform> uniform() {
    return lengths.stream().map(Length::field).distinct().toList();
  }

  /** A load from {@code base + offset} that is safe if the guard holds. */
  public record Load(Value base, Polynomial offset, Constraint guard) {}

  /** Some consecutive rows of a table. There are none if the last is before the first. */
  public record Rows(BasePointer.Table table, Polynomial first, Polynomial last) {}

  /**
   * A field of a table's rows that must equal a parameter.
   *
   * @param minusField for the distance between two pointers, the field of the one that is
   *     subtracted
   */
  public record Uniform(Symbol.Parameter expected, BasePointer.Table table, long minusField) {}

  /** A test of that field in the row that a function of the counters gives. */
  public record Length(Uniform field, Polynomial row) {}

  /**
   * The bytes from {@code start} up to {@code end}, after each row's pointer or else after {@code
   * base}.
   */
  public record Extent(Value base, @Nullable Rows rows, Polynomial start, Polynomial end) {}
}
