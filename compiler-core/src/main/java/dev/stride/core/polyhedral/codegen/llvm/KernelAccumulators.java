package dev.stride.core.polyhedral.codegen.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;

/**
 * Moves the accumulators of a register tile between memory and vectors. Those of a partial tile, or
 * with a stride between the columns, go through a buffer on the stack, element by element.
 */
final class KernelAccumulators {
  private final AstNodeBuilder codegen;
  private final OpBuilder builder;
  private final MicroKernel kernel;
  private final MicroKernel.Shape shape;
  private final VectorBuilder vectors;
  private final List<KernelBody.Accumulator> accumulators;
  private final List<Value> buffers;
  private final Constraint isDirect;

  KernelAccumulators(
      AstNodeBuilder codegen, MicroKernel kernel, KernelBody body, VectorBuilder vectors) {
    this.codegen = codegen;
    this.builder = codegen.builder;
    this.kernel = kernel;
    this.shape = kernel.shape();
    this.vectors = vectors;
    this.accumulators = body.accumulators;
    this.buffers =
        Lists.map(
            accumulators,
            each ->
                codegen.allocas.allocateLocal(
                    new ArrayType((long) shape.rows() * shape.columns(), each.type()),
                    Long.BYTES,
                    "polly.tile"));
    this.isDirect =
        Lists.all(accumulators, this::isContiguous) ? kernel.isFull() : Constraint.of(false);
  }

  private boolean isContiguous(KernelBody.Accumulator accumulator) {
    MemoryAccess access = accumulator.access();
    Polynomial index =
        access != null
            ? kernel.instance().at(access.offset())
            : codegen.allocas.indexOf(
                requireNonNull(accumulator.slot()), kernel.instance().expanded());
    Polynomial column =
        QuasiAffine.counter(kernel.depth() + 1)
            .times(access != null ? access.length() : Polynomial.of(1));
    return shape.lanes() == 1
        || !QuasiAffine.mentions(index.minus(column), new Symbol.Counter(kernel.depth() + 1));
  }

  List<Value> load() {
    return codegen.either(
        isDirect,
        () -> {
          List<Value> values = loadVectors(true);
          prefetchNextColumns();
          return values;
        },
        () -> {
          // The lanes that do not exist then compute with zeros, which are never slow.
          forEachVector(
              false,
              (address, index) ->
                  builder.store(Constants.zero(builder.ir, typeAt(index)), address, 1));
          forEachElement(
              (memory, buffer, each) ->
                  builder.store(builder.load(memory, each.type(), each.alignment()), buffer, 1));
          return loadVectors(false);
        });
  }

  /**
   * The hardware does not foresee the next tile of so many rows, and the first step has to wait for
   * it.
   */
  private void prefetchNextColumns() {
    for (int row = 0; kernel.packing() != null && row < shape.rows(); row++) {
      codegen.fix(kernel.depth(), row);
      codegen.fix(kernel.depth() + 1, 0);
      for (int each = 0; each < accumulators.size(); each++) {
        MemoryAccess access = accumulators.get(each).access();
        if (access != null) {
          codegen
              .plan
              .intrinsics()
              .prefetchAfter(
                  inMemory(each),
                  access.length().constant().longValue() * shape.columns(),
                  builder);
        }
      }
    }
  }

  private List<Value> loadVectors(boolean direct) {
    List<Value> values = new ArrayList<>();
    forEachVector(direct, (address, index) -> values.add(builder.load(address, typeAt(index), 1)));
    return values;
  }

  void store(List<Value> values) {
    codegen.either(
        isDirect,
        () -> storeVectors(values, true),
        () -> {
          storeVectors(values, false);
          forEachElement(
              (memory, buffer, each) ->
                  builder.store(builder.load(buffer, each.type(), 1), memory, each.alignment()));
          return List.of();
        });
  }

  private List<Value> storeVectors(List<Value> values, boolean direct) {
    forEachVector(direct, (address, index) -> builder.store(values.get(index), address, 1));
    return List.of();
  }

  private Type typeAt(int index) {
    return vectors.typeOf(accumulators.get(index % accumulators.size()).type());
  }

  private void forEachVector(boolean direct, ObjIntConsumer<Value> action) {
    int index = 0;
    for (int row = 0; row < shape.rows(); row++) {
      for (int column = 0; column < shape.columns(); column += shape.lanes()) {
        codegen.fix(kernel.depth(), row);
        codegen.fix(kernel.depth() + 1, column);
        for (int each = 0; each < accumulators.size(); each++) {
          action.accept(direct ? inMemory(each) : inBuffer(each), index++);
        }
      }
    }
  }

  /** Copies one element of an accumulator. */
  @FunctionalInterface
  private interface Copy {
    void run(Value memory, Value buffer, KernelBody.Accumulator accumulator);
  }

  private void forEachElement(Copy copy) {
    LoopGenerator.emit(
        codegen,
        kernel.depth(),
        kernel.rows(),
        () ->
            LoopGenerator.emit(
                codegen,
                kernel.depth() + 1,
                kernel.columnsOfRow(),
                () -> {
                  for (int each = 0; each < accumulators.size(); each++) {
                    copy.run(inMemory(each), inBuffer(each), accumulators.get(each));
                  }
                }));
  }

  private Value inMemory(int index) {
    MemoryAccess access = accumulators.get(index).access();
    return access != null
        ? codegen.addressOf(codegen.scop.mapping().operandOf(access), kernel.instance())
        : codegen.allocas.addressOf(
            requireNonNull(accumulators.get(index).slot()), kernel.instance().expanded());
  }

  private Value inBuffer(int index) {
    Polynomial element =
        QuasiAffine.counter(kernel.depth())
            .times(shape.columns())
            .plus(QuasiAffine.counter(kernel.depth() + 1));
    return builder.gep(
        buffers.get(index),
        accumulators.get(index).type(),
        codegen.exprBuilder.emit(element, IntegerType.I64),
        Flags.INBOUNDS | Flags.NUSW);
  }
}
