package dev.stride.core.polyhedral.model;

import dev.stride.core.math.Polynomial;
import java.math.BigInteger;
import java.util.List;

/**
 * The memory behind one base pointer, seen as a multi-dimensional array.
 *
 * @param sizes the sizes of all dimensions but the outermost
 * @param hasRows whether one more subscript, before all others, chooses among separate rows
 */
public record ScopArrayInfo(
    int id, BigInteger elementBytes, List<Polynomial> sizes, boolean hasRows, boolean isWritten)
    implements Storage {
  /** Hashes by the id alone, because the sizes are polynomials. */
  @Override
  public int hashCode() {
    return id;
  }
}
