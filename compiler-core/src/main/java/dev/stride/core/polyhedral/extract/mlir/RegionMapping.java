package dev.stride.core.polyhedral.extract.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopArrayInfo;
import dev.stride.core.polyhedral.model.Storage;
import java.util.List;
import java.util.Map;

/**
 * Maps the numbers of a model back to the IR.
 *
 * @param arrays indexed by their ids
 * @param origins the induction variable or the operation of each origin
 */
public record RegionMapping(
    RegionValues values,
    Parameters parameters,
    ScalarFlow scalars,
    List<MemRefArray> arrays,
    Map<Operation, MemoryAccess> accesses,
    List<Object> origins,
    Map<Value, AffineValue> inductions) {

  public MemRefArray arrayOf(ScopArrayInfo info) {
    return arrays.get(info.id());
  }

  public MemoryAccess accessOf(Operation op) {
    return requireNonNull(accesses.get(op));
  }

  public Operation operationOf(MemoryAccess access) {
    return (Operation) origins.get(access.origin().id());
  }

  /**
   * Returns the subscripts of an access in the memref of its array, which may have fewer dimensions
   * than the model.
   */
  public List<Polynomial> indicesOf(MemoryAccess access) {
    return requireNonNull(arrayOf(access.array()).indices().get(operationOf(access)));
  }

  /** Returns the type of an array's elements, or of a scalar. */
  public Type typeOf(Storage storage) {
    return storage instanceof Scalar scalar
        ? scalars.valueOf(scalar).type()
        : MemRefType.of(arrayOf((ScopArrayInfo) storage).memref()).element();
  }
}
