package dev.stride.core.polyhedral.codegen.mlir;

import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Moves the accumulators of a register tile between memory and vectors. Those of a partial tile, or
 * with a stride between the columns, go through a buffer, element by element. The vectors are in
 * the order of rows, of vectors in a row, and of the statement's accumulators.
 */
final class KernelAccumulators {
  private record Key(int statement, int accumulator) {}

  private final AstNodeBuilder codegen;
  private final StructuredBuilder code;
  private final MicroKernel kernel;
  private final MicroKernel.Shape shape;

  /** What the statement writes, over the counters of the row and the column. */
  final List<Element> elements;

  KernelAccumulators(AstNodeBuilder codegen, MicroKernel kernel) {
    this.codegen = codegen;
    this.code = codegen.code;
    this.kernel = kernel;
    this.shape = kernel.shape();
    ScopStmt statement = kernel.statement();
    this.elements =
        Stream.concat(
                statement.accesses().stream()
                    .filter(MemoryAccess::writes)
                    .map(store -> Element.of(store, kernel.instance(), codegen.scop.mapping())),
                statement.scalars().writes().stream()
                    .map(scalar -> Element.of(scalar, kernel.instance())))
            .distinct()
            .toList();
  }

  private Type typeOf(int accumulator) {
    return codegen.scop.mapping().typeOf(elements.get(accumulator).storage());
  }

  private Key keyOf(int accumulator) {
    return new Key(kernel.statement().number(), accumulator);
  }

  void allocate() {
    for (int each = 0; each < elements.size(); each++) {
      codegen.buffers.allocate(
          keyOf(each),
          typeOf(each),
          List.of(Polynomial.of(shape.rows()), Polynomial.of(shape.columns())));
    }
  }

  private Constraint isDirect() {
    boolean isContiguous =
        shape.lanes() == 1
            || Lists.all(elements, each -> codegen.buffers.isContiguous(each, kernel.depth() + 1));
    return isContiguous ? kernel.isFull() : Constraint.of(false);
  }

  /** An element of a tile, in its array or in the buffer. */
  private record Place(Value memref, List<Polynomial> indices) {}

  private Place placeOf(int accumulator, Polynomial row, Polynomial column, boolean isDirect) {
    Element element = elements.get(accumulator);
    return isDirect
        ? new Place(
            codegen.buffers.memrefOf(element.storage()),
            element.at(kernel.depth(), row).at(kernel.depth() + 1, column).indices())
        : new Place(codegen.buffers.scratch(keyOf(accumulator)), List.of(row, column));
  }

  private List<Place> vectors(boolean isDirect) {
    List<Place> places = new ArrayList<>();
    for (int row = 0; row < shape.rows(); row++) {
      for (int column = 0; column < shape.columns(); column += shape.lanes()) {
        for (int each = 0; each < elements.size(); each++) {
          places.add(placeOf(each, Polynomial.of(row), Polynomial.of(column), isDirect));
        }
      }
    }
    return places;
  }

  List<Value> load() {
    List<Type> types =
        Lists.tabulate(
            shape.rows() * shape.vectors() * elements.size(),
            at -> StructuredBuilder.lanesOf(typeOf(at % elements.size()), shape.lanes()));
    return code.either(
        isDirect(),
        types,
        () -> loadVectors(true),
        () -> {
          // The lanes that do not exist then compute with zeros, which are never slow.
          storeVectors(
              Lists.map(types, type -> code.broadcast(zeroOf(type.scalar()), shape.lanes())),
              false);
          copyElements(true);
          return loadVectors(false);
        });
  }

  private Value zeroOf(Type type) {
    return code.preheader.constant(
        type instanceof FloatType number
            ? FloatAttribute.nearest(number, 0)
            : IntegerAttribute.of((IntegralType) type, 0));
  }

  void store(List<Value> values) {
    code.either(
        isDirect(),
        List.of(),
        StructuredBuilder.yieldingNothing(() -> storeVectors(values, true)),
        () -> {
          storeVectors(values, false);
          copyElements(false);
          return List.of();
        });
  }

  private List<Value> loadVectors(boolean isDirect) {
    return Lists.map(
        vectors(isDirect), place -> code.load(place.memref, place.indices, shape.lanes()));
  }

  private void storeVectors(List<Value> values, boolean isDirect) {
    Iterator<Value> next = values.iterator();
    vectors(isDirect).forEach(place -> code.store(next.next(), place.memref, place.indices));
  }

  private void copyElements(boolean intoBuffer) {
    Polynomial row = QuasiAffine.counter(kernel.depth());
    Polynomial column = QuasiAffine.counter(kernel.depth() + 1);
    code.loop(
        kernel.depth(),
        kernel.rows(),
        () ->
            code.loop(
                kernel.depth() + 1,
                kernel.columnsOfRow(),
                () -> {
                  for (int each = 0; each < elements.size(); each++) {
                    Place from = placeOf(each, row, column, intoBuffer);
                    Place to = placeOf(each, row, column, !intoBuffer);
                    code.store(code.load(from.memref, from.indices, 1), to.memref, to.indices);
                  }
                }));
  }
}
