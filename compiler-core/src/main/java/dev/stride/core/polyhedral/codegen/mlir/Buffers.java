package dev.stride.core.polyhedral.codegen.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.memref.Slices;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.DescriptorField;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.extract.mlir.MemRefArray;
import dev.stride.core.polyhedral.extract.mlir.RegionMapping;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopArrayInfo;
import dev.stride.core.polyhedral.model.Storage;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The memrefs of new code: the arrays, and the scratch memory of expanded scalars and of kernels,
 * which is held only while it runs.
 */
final class Buffers {
  private static final int CACHE_LINE = 64;

  private final StructuredBuilder code;
  private final RegionMapping mapping;
  private final Map<Storage, Value> arrays = new HashMap<>();
  private Map<Object, Value> scratch = new HashMap<>();
  private List<Value> allocated = new ArrayList<>();

  Buffers(StructuredBuilder code, RegionMapping mapping) {
    this.code = code;
    this.mapping = mapping;
  }

  /**
   * Puts into the types of arrays what the check has shown of their strides, since vectors need
   * that.
   */
  void castArrays(List<ScopArrayInfo> infos) {
    for (ScopArrayInfo info : infos) {
      MemRefArray array = mapping.arrayOf(info);
      arrays.put(
          info, array.unitStride() == null ? array.memref() : withUnitStride(array.memref()));
    }
  }

  /**
   * A {@code memref.cast} would not do: MLIR folds it into a {@code vector.load}, which then is
   * invalid.
   */
  private Value withUnitStride(Value memref) {
    MemRefType type = MemRefType.of(memref);
    StridedLayout layout = requireNonNull(StridedLayout.of(type));
    List<Long> strides = new ArrayList<>(layout.strides());
    strides.set(strides.size() - 1, 1L);
    OperationState cast = code.newState("memref.reinterpret_cast").operands(memref);
    Slices.OFFSETS.set(
        cast,
        List.of(layout.offset()),
        at -> code.preheader.field(new DescriptorField(memref, DescriptorField.Part.OFFSET, 0)));
    Slices.SIZES.set(
        cast,
        type.shape(),
        at -> code.preheader.field(new DescriptorField(memref, DescriptorField.Part.SIZE, at)));
    Slices.STRIDES.set(
        cast,
        strides,
        at -> code.preheader.field(new DescriptorField(memref, DescriptorField.Part.STRIDE, at)));
    Type unit =
        type.withShape(type.shape(), new StridedLayout(List.copyOf(strides), layout.offset()));
    return code.builder.create(cast.result(unit)).result();
  }

  Value memrefOf(Storage storage) {
    return storage instanceof Scalar ? scratch(storage) : requireNonNull(arrays.get(storage));
  }

  /**
   * Returns true if the elements that some consecutive values of a counter choose can be one
   * vector.
   */
  boolean isContiguous(Element element, int depth) {
    StridedLayout layout =
        element.hasUnitStep(depth)
            ? StridedLayout.of(MemRefType.of(memrefOf(element.storage())))
            : null;
    return layout != null && layout.strides().get(layout.strides().size() - 1) == 1;
  }

  Value scratch(Object key) {
    return requireNonNull(scratch.get(key));
  }

  /**
   * Generates code with scratch memory of its own, which it allocates first, and frees that
   * afterwards.
   */
  void inScope(Runnable body) {
    Map<Object, Value> outer = scratch;
    List<Value> outerAllocated = allocated;
    scratch = new HashMap<>(outer);
    allocated = new ArrayList<>();
    body.run();
    allocated.forEach(
        memref -> code.builder.create(code.newState("memref.dealloc").operands(memref)));
    scratch = outer;
    allocated = outerAllocated;
  }

  Value allocate(Object key, Type element, List<Polynomial> sizes) {
    List<Long> shape =
        Lists.map(
            sizes,
            size -> size.isConstant() ? size.constant().longValueExact() : ShapedType.DYNAMIC);
    OperationState alloc =
        code.newState("memref.alloc")
            .operands(
                "sizes",
                sizes.stream()
                    .filter(size -> !size.isConstant())
                    .map(code.indices::valueOf)
                    .toList())
            .set("alignment", IntegerAttribute.of(IntegerType.I64, CACHE_LINE))
            .result(new MemRefType(true, shape, element, null, null));
    Value memref = code.builder.create(alloc).result();
    scratch.put(key, memref);
    allocated.add(memref);
    return memref;
  }
}
