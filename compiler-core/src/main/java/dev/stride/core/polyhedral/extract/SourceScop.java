package dev.stride.core.polyhedral.extract;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.model.Origin;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Storage;
import dev.stride.core.polyhedral.model.Symbol;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The model of a region in either language, with the way back to the IR that remarks and listings
 * need. A place is an argument for {@link Notation#format}, and a name has no sigil.
 */
public interface SourceScop<S extends SourceScop<S>> {
  Scop model();

  /** Returns the loops that scan the model in its original order. */
  List<Ast> loops();

  /** Returns the operation at which remarks on the whole region stand. */
  Operation entry();

  /** Returns this SCoP with its scalars privatised and forwarded, and its reductions marked. */
  S withSimplifiedScalars(WorkLimit steps);

  /** Returns the operation at which a remark on a loop or an access stands. */
  Operation anchorOf(Origin origin);

  Operation anchorOf(ScopStmt statement);

  Object placeOf(Origin origin);

  Object placeOf(ScopStmt statement);

  /** Returns the base of an array, or the value that a scalar holds. */
  Value valueOf(Storage storage);

  /** Returns the value that a parameter stands for, or null for a field of a memref. */
  @Nullable Value valueOf(Symbol.Parameter parameter);

  /** Returns true for a scalar that joins several values, as a phi or a loop's argument does. */
  boolean isPhi(Scalar scalar);

  String nameOf(ScopStmt statement, Notation notation);

  String nameOf(Symbol.Parameter parameter, Notation notation);

  List<Block> blocksOf(ScopStmt statement);

  /** Returns each parameter that is assumed equal in all rows of a table, with that table. */
  default List<Map.Entry<Symbol.Parameter, Value>> equalRows() {
    return List.of();
  }
}
