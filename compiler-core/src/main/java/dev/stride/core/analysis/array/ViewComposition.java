package dev.stride.core.analysis.array;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.alias.UnderlyingObjects;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineExpression.Operator;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.interfaces.AllocationOpInterface;
import dev.stride.core.ir.interfaces.DescriptorField;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.ir.interfaces.ViewMapping;
import dev.stride.core.math.Polynomial;
import dev.stride.core.support.Budget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Composes the views of one function down to their root buffers. Any edit invalidates it.
 *
 * <pre>
 * %row = memref.subview %A[%i, 2] [1, 8] [1, 3] : memref&lt;?x64xf32&gt; to memref&lt;8xf32, ...&gt;
 *
 * of(%row).root()                    %A
 * of(%row).rootSubscripts([j])       [%i, 2 + 3 j]
 * of(%row).layout().byteOffset([j])  256 %i + 8 + 12 j
 * </pre>
 *
 * <p>MLIR demands that a layout has no internal aliasing, yet its views can make one that has. So
 * dynamic strides are trusted only in a memref that comes from outside the function.
 */
public final class ViewComposition {
  /** A view that is further from its root becomes a root itself. */
  private static final int MAX_DEPTH = 32;

  private static final int BYTES_PER_DIMENSION = 768;

  private final DataLayout dataLayout;
  private final int indexWidth;
  private final Budget budget;
  private final Map<Value, ComposedView> views = new HashMap<>();
  private final Map<Value, Boolean> unchanged = new HashMap<>();

  public ViewComposition(DataLayout dataLayout, int indexWidth, Budget budget) {
    this.dataLayout = dataLayout;
    this.indexWidth = indexWidth;
    this.budget = budget;
  }

  /** Returns a memref as a part of its root. */
  public ComposedView of(Value memref) {
    ComposedView known = views.get(memref);
    if (known != null) {
      return known;
    }
    // In code that cannot be reached, views may form a cycle.
    Set<Value> seen = new HashSet<>();
    Deque<Value> chain = new ArrayDeque<>();
    Value rest = memref;
    for (; rest != null && !views.containsKey(rest) && seen.add(rest); rest = sourceOf(rest)) {
      chain.push(rest);
    }
    ComposedView view = rest == null ? null : views.get(rest);
    for (Value next : chain) {
      int weight = 1 + MemRefType.of(next).shape().size();
      budget.tick(16 * weight);
      budget.borrow((long) BYTES_PER_DIMENSION * weight);
      view = (view == null || depthOf(view) == MAX_DEPTH) ? asRoot(next) : compose(next, view);
      views.put(next, view);
    }
    return requireNonNull(view);
  }

  /** Returns a size, stride or offset in terms of the root and of the operands of the views. */
  public Polynomial valueOf(DescriptorField field) {
    ViewLayout layout = of(field.memref()).layout();
    List<Polynomial> numbers =
        switch (field.part()) {
          case OFFSET -> List.of(layout.offset());
          case SIZE -> layout.sizes();
          case STRIDE -> layout.strides();
        };
    return numbers == null ? Polynomial.variable(field) : numbers.get(field.dimension());
  }

  private static int depthOf(ComposedView view) {
    int depth = 0;
    for (ComposedView rest = view.source(); rest != null; rest = rest.source()) {
      depth++;
    }
    return depth;
  }

  private @Nullable Value sourceOf(Value memref) {
    ViewMapping mapping = ViewMapping.of(memref);
    if (mapping == null || !(memref instanceof OpResult result)) {
      return initialIfUnchanged(memref);
    }
    Value source = result.owner().operand(result.resultNumber());
    Type element = MemRefType.of(memref).element();
    return (element.equals(MemRefType.of(source).element()) || sizeOf(element) > 0) ? source : null;
  }

  /**
   * Returns the initial value of a loop's argument or result that each iteration passes on as it
   * is, or else null. Bufferization leaves such memrefs in the place of tensors.
   */
  public @Nullable Value initialIfUnchanged(Value value) {
    Operation loop =
        value instanceof BlockArgument argument
            ? argument.owner().parent().parentOp()
            : value.definingOp();
    if (loop == null || !(RegionFlow.of(loop) instanceof RegionFlow.Counted flow)) {
      return null;
    }
    int counters = flow.dimensions().size();
    int index =
        value instanceof BlockArgument argument
            ? argument.argNumber() - counters
            : ((OpResult) value).resultNumber();
    Block body = loop.body().entry();
    return (index >= 0
            && index < Math.min(flow.initial().size(), body.terminator().numOperands())
            && isPassedOn(body.arguments().get(counters + index), body.terminator().operand(index)))
        ? flow.initial().get(index)
        : null;
  }

  private boolean isPassedOn(BlockArgument argument, Value yielded) {
    if (!unchanged.containsKey(argument)) {
      Set<Value> seen = new HashSet<>();
      Value rest = yielded;
      while (rest instanceof OpResult result
          && result.parentBlock() == argument.owner()
          && seen.add(rest)) {
        budget.tick();
        rest = initialIfUnchanged(rest);
      }
      unchanged.put(argument, rest == argument);
    }
    return requireNonNull(unchanged.get(argument));
  }

  private ComposedView asRoot(Value memref) {
    ViewLayout layout = ViewLayout.ofType(memref, Polynomial.ZERO, unitOf(memref));
    return new ComposedView(
        memref, memref, null, null, layout, isInjective(memref, layout, memref));
  }

  private ComposedView compose(Value memref, ComposedView source) {
    ViewMapping mapping =
        Objects.requireNonNullElse(ViewMapping.of(memref), new ViewMapping.Identity());
    ViewLayout layout = source.layout().mapped(memref, mapping, unitOf(memref));
    if (mapping instanceof ViewMapping.Strided || mapping instanceof ViewMapping.Contiguous) {
      boolean isInjective = isInjective(memref, layout, memref);
      return new ComposedView(memref, source.root(), source, null, layout, isInjective);
    } else if (mapping instanceof ViewMapping.Identity
        && layout.sizes().size() != source.layout().sizes().size()) {
      // The memref gets its rank, and so its first subscripts, only here.
      boolean isInjective = isInjective(memref, layout, source.memref());
      return new ComposedView(memref, source.root(), source, null, layout, isInjective);
    }
    boolean isInjective =
        (source.isInjective() && !mayRepeatElements(mapping))
            || isInjective(memref, layout, memref);
    return new ComposedView(memref, source.root(), source, mapping, layout, isInjective);
  }

  private static boolean mayRepeatElements(ViewMapping mapping) {
    return mapping instanceof ViewMapping.Slice slice
        && IntStream.range(0, slice.strides().size())
            .filter(at -> !Values.is(slice.sizes().get(at), 1))
            .mapToObj(at -> ViewLayout.numberOf(slice.strides().get(at)))
            .anyMatch(stride -> !stride.isConstant() || stride.isZero());
  }

  private static boolean isInjective(Value memref, ViewLayout layout, Value origin) {
    return UnderlyingObjects.isInjective(memref)
        || (MemRefType.of(memref).layout() instanceof AffineMap map && keepsEachDimension(map))
        || layout.hasNestedStrides(comesFromOutside(origin));
  }

  /** Returns true if each dimension is a result, whole or as a quotient and its remainder. */
  private static boolean keepsEachDimension(AffineMap map) {
    Set<AffineExpression> results = new HashSet<>(map.results());
    Set<List<AffineExpression>> quotients = new HashSet<>(operandsOf(map, Operator.FLOOR_DIVIDE));
    operandsOf(map, Operator.MODULO).stream()
        .filter(quotients::contains)
        .forEach(operands -> results.add(operands.get(0)));
    return IntStream.range(0, map.dimensions())
        .mapToObj(AffineExpression.Dimension::new)
        .allMatch(results::contains);
  }

  private static List<List<AffineExpression>> operandsOf(AffineMap map, Operator operator) {
    List<List<AffineExpression>> operands = new ArrayList<>();
    for (AffineExpression result : map.results()) {
      if (result instanceof AffineExpression.Binary binary && binary.operator() == operator) {
        operands.add(List.of(binary.left(), binary.right()));
      }
    }
    return operands;
  }

  /** Returns true for a memref whose layout none of the function's operations can have set. */
  private static boolean comesFromOutside(Value memref) {
    Operation op = memref.definingOp();
    return (op != null && op.hasTrait(Trait.SELECT))
        ? isInput(op.operand(1)) && isInput(op.operand(2))
        : isInput(memref);
  }

  private static boolean isInput(Value memref) {
    Operation op = memref.definingOp();
    return op == null
        ? UnderlyingObjects.isArgument(memref)
        : op.regions().isEmpty()
            && !AllocationOpInterface.of(memref).isFresh()
            && op.operands().stream().noneMatch(each -> UnderlyingObjects.isAddress(each.type()));
  }

  private long unitOf(Value memref) {
    return Math.max(1, sizeOf(MemRefType.of(memref).element()));
  }

  /** Returns the bytes from one element to the next, or 0 if that is not known. */
  private long sizeOf(Type element) {
    Type type = element == IndexType.INDEX ? IntegerType.of(indexWidth) : element;
    return (dataLayout.isKnown() && Sizing.of(type) == Sizing.FIXED)
        ? dataLayout.allocSize(type)
        : 0;
  }
}
