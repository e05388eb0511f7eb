package dev.stride.core.dialect.memref;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.dialect.semantics.RegionSemantics;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Executes the operations that create or query views. An invalid view is poison. */
final class ViewSemantics {
  /** Computes a result from a descriptor and index operands, none of which is poison or undef. */
  @FunctionalInterface
  private interface ViewFunction {
    RuntimeValue apply(MemRefDescriptor view, List<Long> indices);
  }

  private ViewSemantics() {}

  private static void emit(
      Operation op, List<Value> indices, Assembler code, ViewFunction function) {
    boolean needsSizes =
        op.kind() != ViewOps.SUBVIEW
            && op.kind() != ViewOps.REINTERPRET_CAST
            && op.kind() != ViewOps.VIEW;
    List<Value> operands = Stream.concat(Stream.of(op.operand(0)), indices.stream()).toList();
    Computation defined =
        (machine, in) -> {
          machine.meter().spend(in.length);
          if (!(in[0] instanceof MemRefDescriptor view)) {
            return RuntimeValue.POISON;
          }
          List<Long> numbers = Arrays.stream(in, 1, in.length).map(Numbers::low).toList();
          return checked(function.apply(needsSizes ? view.bounded() : view, numbers), op);
        };
    code.compute(op.result(), operands, Lanes.strict(defined));
  }

  private static RuntimeValue asIndex(long number, Operation op) {
    return new Bits(IndexType.wrapAt(number, op));
  }

  private static RuntimeValue checked(RuntimeValue result, Operation op) {
    return result instanceof MemRefDescriptor view
            && (view.sizes().stream().anyMatch(size -> size < 0)
                || !view.conformsTo(MemRefType.of(op.result())))
        ? RuntimeValue.POISON
        : result;
  }

  static void cast(Operation op, Assembler code) {
    MemRefType type = MemRefType.of(op.result());
    code.compute(
        op,
        (machine, in) -> {
          if (!(in[0] instanceof MemRefDescriptor view && view.conformsTo(type))) {
            return RuntimeValue.POISON;
          }
          // An unbounded view of a pointer takes its size from a static type.
          return (view.isBounded() || !type.isStatic())
              ? view
              : new MemRefDescriptor(view.base(), view.offset(), type.shape(), view.strides());
        });
  }

  private static List<Value> slice(Operation op) {
    return Stream.of(Slices.OFFSETS, Slices.SIZES, Slices.STRIDES)
        .flatMap(list -> list.values(op, RegionSemantics.contextOf(op)).stream())
        .toList();
  }

  static void subview(Operation op, Assembler code) {
    BitSet dropped = requireNonNull(Slices.droppedDims(op));
    ViewFunction function =
        (view, numbers) -> {
          int rank = view.sizes().size();
          long offset = view.offset();
          List<Long> sizes = new ArrayList<>();
          List<Long> strides = new ArrayList<>();
          for (int at = 0; at < rank; at++) {
            offset += numbers.get(at) * view.strides().get(at);
            if (!dropped.get(at)) {
              sizes.add(numbers.get(rank + at));
              strides.add(numbers.get(2 * rank + at) * view.strides().get(at));
            }
          }
          Slices.Slice slice =
              new Slices.Slice(
                  numbers.subList(0, rank),
                  numbers.subList(rank, 2 * rank),
                  numbers.subList(2 * rank, 3 * rank));
          return slice.fitsIn(view.sizes())
              ? new MemRefDescriptor(view.base(), offset, sizes, strides)
              : RuntimeValue.POISON;
        };
    emit(op, slice(op), code, function);
  }

  static void reinterpret(Operation op, Assembler code) {
    int rank = MemRefType.of(op.result()).rank();
    ViewFunction function =
        (view, numbers) ->
            new MemRefDescriptor(
                view.base(),
                numbers.get(0),
                numbers.subList(1, 1 + rank),
                numbers.subList(1 + rank, 1 + 2 * rank));
    emit(op, slice(op), code, function);
  }

  static void view(Operation op, Assembler code) {
    ViewFunction function =
        (view, numbers) -> {
          Iterator<Long> dynamic = numbers.listIterator(1);
          List<Long> sizes =
              MemRefType.of(op.result()).shape().stream()
                  .map(size -> size == ShapedType.DYNAMIC ? dynamic.next() : size)
                  .toList();
          return MemRefDescriptor.contiguous(view.base().plus(numbers.get(0)), 0, sizes);
        };
    emit(op, op.operands(1, op.numOperands()), code, function);
  }

  static void transpose(Operation op, Assembler code) {
    AffineMap map = Ops.map(op, "permutation");
    ViewFunction function =
        (view, indices) ->
            new MemRefDescriptor(
                view.base(),
                view.offset(),
                ViewOps.permute(map, view.sizes()),
                ViewOps.permute(map, view.strides()));
    emit(op, List.of(), code, function);
  }

  static void reshape(Operation op, Assembler code) {
    ValueLayout size = MemRefSemantics.elementOf(op.operand(1), code);
    code.compute(
        op,
        (machine, in) -> {
          MemRefDescriptor source = MemRefDescriptor.require(in[0]);
          MemRefDescriptor shape = MemRefDescriptor.require(in[1]);
          machine.meter().allocate(Math.min(shape.count(), Integer.MAX_VALUE) * Long.SIZE);
          List<Long> sizes =
              LongStream.range(0, shape.count())
                  .mapToObj(at -> machine.memory().load(shape.element(at, size), size, 1))
                  .map(loaded -> Numbers.requireLong(loaded, "a size"))
                  .toList();
          return checked(MemRefDescriptor.contiguous(source.base(), source.offset(), sizes), op);
        });
  }

  /** Executes {@code collapse_shape}, which is poison unless each group is contiguous. */
  static void collapse(Operation op, Assembler code) {
    List<List<Long>> groups = ShapeOps.groups(op);
    ViewFunction function =
        (view, indices) -> {
          List<Long> sizes = new ArrayList<>();
          List<Long> strides = new ArrayList<>();
          for (List<Long> group : groups) {
            long size = 1;
            long stride = 0;
            for (int at = group.get(group.size() - 1).intValue(); at >= group.get(0); at--) {
              stride = size == 1 ? view.strides().get(at) : stride;
              if (view.sizes().get(at) > 1 && view.strides().get(at) != stride * size) {
                return RuntimeValue.POISON;
              }
              size *= view.sizes().get(at);
            }
            sizes.add(size);
            strides.add(stride);
          }
          return new MemRefDescriptor(view.base(), view.offset(), sizes, strides);
        };
    emit(op, List.of(), code, function);
  }

  static void expand(Operation op, Assembler code) {
    List<List<Long>> groups = ShapeOps.groups(op);
    ViewFunction function =
        (view, sizes) -> {
          List<Long> strides = new ArrayList<>(Collections.nCopies(sizes.size(), 1L));
          for (int index = 0; index < groups.size(); index++) {
            List<Long> group = groups.get(index);
            long size = 1;
            for (int at = group.get(group.size() - 1).intValue(); at >= group.get(0); at--) {
              strides.set(at, size * view.strides().get(index));
              size *= sizes.get(at);
            }
            if (size != view.sizes().get(index)) {
              return RuntimeValue.POISON;
            }
          }
          return new MemRefDescriptor(view.base(), view.offset(), sizes, strides);
        };
    emit(op, ShapeOps.OUTPUT_SHAPE.values(op, RegionSemantics.contextOf(op)), code, function);
  }

  static void dimension(Operation op, Assembler code) {
    ViewFunction function =
        (view, index) ->
            index.get(0) >= 0 && index.get(0) < view.sizes().size()
                ? asIndex(view.sizes().get(index.get(0).intValue()), op)
                : RuntimeValue.POISON;
    emit(op, List.of(op.operand(1)), code, function);
  }

  static void rank(Operation op, Assembler code) {
    emit(op, List.of(), code, (view, indices) -> asIndex(view.sizes().size(), op));
  }

  static void address(Operation op, Assembler code) {
    code.compute(
        op,
        (machine, in) -> {
          if (!(in[0] instanceof MemRefDescriptor view)) {
            return RuntimeValue.POISON;
          }
          machine.memory().expose(view.base());
          return asIndex(view.base().address(), op);
        });
  }

  static void metadata(Operation op, Assembler code) {
    code.perform(
        op.results(),
        op.operands(),
        (frame, in) -> {
          if (!(in[0] instanceof MemRefDescriptor view)) {
            return Collections.nCopies(op.numResults(), RuntimeValue.POISON);
          }
          List<RuntimeValue> parts = new ArrayList<>();
          parts.add(MemRefDescriptor.contiguous(view.base(), 0, List.of()));
          parts.add(asIndex(view.offset(), op));
          Stream.concat(view.bounded().sizes().stream(), view.strides().stream())
              .map(number -> asIndex(number, op))
              .forEach(parts::add);
          return parts;
        });
  }

  static void distinct(Operation op, Assembler code) {
    code.perform(
        op.results(),
        op.operands(),
        (frame, in) -> {
          Stream<MemRefDescriptor> views = Arrays.stream(in).map(MemRefDescriptor::require);
          if (views.map(view -> view.base().object()).distinct().count() < in.length) {
            throw StopException.undefined("two of the memrefs are not distinct objects");
          }
          return Arrays.asList(in);
        });
  }
}
