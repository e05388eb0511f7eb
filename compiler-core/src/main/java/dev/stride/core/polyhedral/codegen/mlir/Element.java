package dev.stride.core.polyhedral.codegen.mlir;

import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.extract.mlir.RegionMapping;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.Storage;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * An element of an array's memref or of an expanded scalar, over the generated counters. A plain
 * scalar has no indices.
 */
record Element(Storage storage, List<Polynomial> indices) {
  static Element of(MemoryAccess access, Ast.User instance, RegionMapping mapping) {
    return new Element(access.array(), Lists.map(mapping.indicesOf(access), instance::at));
  }

  static Element of(Scalar scalar, Ast.User instance) {
    Polynomial index = instance.expanded().get(scalar);
    return new Element(scalar, index == null ? List.of() : List.of(index));
  }

  static Element of(Scalar plain) {
    return new Element(plain, List.of());
  }

  boolean isPlainScalar() {
    return storage instanceof Scalar && indices.isEmpty();
  }

  boolean movesWith(int depth) {
    return indices.stream()
        .anyMatch(index -> QuasiAffine.mentions(index, new Symbol.Counter(depth)));
  }

  /** Returns true if each step of a counter leads to the next element in the last dimension. */
  boolean hasUnitStep(int depth) {
    List<Polynomial> rest = new ArrayList<>(indices);
    if (!rest.isEmpty()) {
      rest.add(rest.remove(rest.size() - 1).minus(QuasiAffine.counter(depth)));
    }
    return !rest.isEmpty() && !new Element(storage, rest).movesWith(depth);
  }

  /** Returns the element for one value of a counter. */
  Element at(int depth, Polynomial value) {
    return new Element(
        storage,
        Lists.map(
            indices,
            index ->
                QuasiAffine.withCounters(
                    index, level -> level == depth ? value : QuasiAffine.counter(level))));
  }

  /** Returns false if the vectors of so many lanes that start at two elements are surely apart. */
  boolean mayOverlap(Element other, int lanes) {
    if (!storage.equals(other.storage)) {
      return false;
    }
    for (int at = 0; at < indices.size(); at++) {
      Polynomial distance = indices.get(at).minus(other.indices.get(at));
      int width = at == indices.size() - 1 ? lanes : 1;
      if (distance.isConstant()
          && distance.constant().abs().compareTo(BigInteger.valueOf(width)) >= 0) {
        return false;
      }
    }
    return true;
  }
}
