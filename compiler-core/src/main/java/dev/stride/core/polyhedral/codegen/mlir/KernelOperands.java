package dev.stride.core.polyhedral.codegen.mlir;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Provides the loads of a kernel's rows or of its columns. A lane that does not exist repeats the
 * nearest that does, so nothing is read that the original would not read. Packing is lazy: a
 * panel's header has its tag and the steps that it holds, and a tile copies only the later ones.
 */
final class KernelOperands {
  /** Names the panels of a load, or with no load their headers. */
  private record Key(int statement, int level, @Nullable MemoryAccess load) {}

  private final AstNodeBuilder codegen;
  private final StructuredBuilder code;
  private final MicroKernel kernel;
  private final int level;
  private final int width;
  private final MicroKernel.Range lanes;
  private final Map<MemoryAccess, Element> loads = new LinkedHashMap<>();

  /** The level is 0 for the rows, and 1 for the columns. */
  KernelOperands(AstNodeBuilder codegen, MicroKernel kernel, int level) {
    this.codegen = codegen;
    this.code = codegen.code;
    this.kernel = kernel;
    this.level = level;
    this.width = level == 0 ? kernel.shape().rows() : kernel.shape().columns();
    this.lanes = level == 0 ? kernel.rows() : kernel.columns();
    List<MemoryAccess> accesses = kernel.statement().accesses();
    for (MemoryAccess access : accesses) {
      Element element = Element.of(access, kernel.instance(), codegen.scop.mapping());
      if (accesses.stream().noneMatch(store -> store.writes() && store.hasAddressOf(access))
          && element.movesWith(kernel.depth() + 1) == (level == 1)) {
        loads.put(access, element);
      }
    }
  }

  private MicroKernel.Panels panelsOf(MicroKernel.Packing packing) {
    return level == 0 ? packing.rows() : packing.columns();
  }

  private Key keyOf(@Nullable MemoryAccess load) {
    return new Key(kernel.statement().number(), level, load);
  }

  /** Allocates the panels, and marks each as holding no step. */
  void allocate() {
    MicroKernel.Packing packing = kernel.packing();
    if (packing == null || loads.isEmpty()) {
      return;
    }
    Polynomial count = Polynomial.of(panelsOf(packing).count());
    Polynomial steps = QuasiAffine.minMax(true, List.of(Polynomial.ZERO, packing.maxSteps()));
    loads.forEach(
        (load, element) ->
            codegen.buffers.allocate(
                keyOf(load),
                codegen.scop.mapping().typeOf(element.storage()),
                List.of(count, steps, Polynomial.of(width))));
    int words = headerOf(packing).size();
    Value headers =
        codegen.buffers.allocate(
            keyOf(null), IndexType.INDEX, List.of(count, Polynomial.of(words)));
    code.loop(
        kernel.depth(),
        new MicroKernel.Range(Polynomial.ZERO, count.plus(-1)),
        () ->
            IntStream.range(0, words)
                .forEach(
                    word ->
                        code.store(
                            code.preheader.index(0),
                            headers,
                            List.of(QuasiAffine.counter(kernel.depth()), Polynomial.of(word)))));
  }

  /** Returns the tag, then the first step, and then the step after the last. */
  private List<Polynomial> headerOf(MicroKernel.Packing packing) {
    List<Polynomial> header = new ArrayList<>(panelsOf(packing).tag());
    header.addAll(
        List.of(
            lanes.first(), lanes.last(), kernel.steps().first(), kernel.steps().last().plus(1)));
    return header;
  }

  /** Makes the panels hold all steps of the tile. */
  void prepare() {
    MicroKernel.Packing packing = kernel.packing();
    if (packing == null || loads.isEmpty()) {
      return;
    }
    // The first missing step is a counter at a depth that no loop has.
    int missing = Integer.MIN_VALUE;
    code.indices.enter(
        missing, kernel.steps().first(), kernel.steps().last().plus(1), firstMissing(packing));
    Constraint isWhole = lanes.covers(width);
    // A tile of scalars is for code that is to have no vectors.
    boolean usesVectors =
        kernel.shape().lanes() > 1
            && width > 1
            && loads.values().stream()
                .allMatch(each -> codegen.buffers.isContiguous(each, kernel.depth() + level));
    MicroKernel.Range steps =
        new MicroKernel.Range(QuasiAffine.counter(missing), kernel.steps().last());
    code.either(
        usesVectors ? isWhole : Constraint.of(false),
        List.of(),
        StructuredBuilder.yieldingNothing(
            () -> code.loop(kernel.depth() + 2, steps, () -> copyVectors(packing))),
        StructuredBuilder.yieldingNothing(
            () -> code.loop(kernel.depth() + 2, steps, () -> copyLanes(packing))));
  }

  /** Writes the tile's header, and finds from the old one where copying has to start. */
  private Value firstMissing(MicroKernel.Packing packing) {
    OpBuilder builder = code.builder;
    Value headers = codegen.buffers.scratch(keyOf(null));
    List<Value> wanted = Lists.map(headerOf(packing), code.indices::valueOf);
    int first = wanted.size() - 2;
    List<Value> held = new ArrayList<>();
    for (Value word : wanted) {
      List<Polynomial> address = List.of(panelsOf(packing).index(), Polynomial.of(held.size()));
      held.add(code.load(headers, address, 1));
      code.store(word, headers, address);
    }
    Value hasStart = builder.icmp(ICmpPredicate.SLE, held.get(first), wanted.get(first));
    for (int word = 0; word < first; word++) {
      hasStart =
          builder.binary(
              IntegerOperator.AND,
              hasStart,
              builder.icmp(ICmpPredicate.EQ, held.get(word), wanted.get(word)));
    }
    Value end = builder.minMax(false, true, held.get(first + 1), wanted.get(first + 1));
    return builder.select(
        hasStart, builder.minMax(true, true, wanted.get(first), end), wanted.get(first));
  }

  private void copyVectors(MicroKernel.Packing packing) {
    loads.forEach(
        (load, element) ->
            code.store(
                code.load(
                    codegen.buffers.memrefOf(element.storage()),
                    element.at(kernel.depth() + level, Polynomial.ZERO).indices(),
                    width),
                codegen.buffers.scratch(keyOf(load)),
                inPanel(packing, 0)));
  }

  private void copyLanes(MicroKernel.Packing packing) {
    loads.forEach(
        (load, element) -> {
          for (int lane = 0; lane < width; lane++) {
            code.store(
                loadNearest(element, lane),
                codegen.buffers.scratch(keyOf(load)),
                inPanel(packing, lane));
          }
        });
  }

  private List<Polynomial> inPanel(MicroKernel.Packing packing, int lane) {
    return List.of(
        panelsOf(packing).index(),
        QuasiAffine.counter(kernel.depth() + 2).minus(packing.firstStep()),
        Polynomial.of(lane));
  }

  private Value loadNearest(Element element, int lane) {

    return code.load(
        codegen.buffers.memrefOf(element.storage()),
        element.at(kernel.depth() + level, lanes.nearest(lane)).indices(),
        1);
  }

  /** Returns the value of each load at the current step, in so many lanes from one on. */
  Map<MemoryAccess, Value> read(int lane, int count) {
    MicroKernel.Packing packing = kernel.packing();
    Map<MemoryAccess, Value> values = new HashMap<>();
    loads.forEach(
        (load, element) ->
            values.put(
                load,
                packing == null
                    ? loadNearest(element, lane)
                    : code.load(
                        codegen.buffers.scratch(keyOf(load)), inPanel(packing, lane), count)));
    return values;
  }
}
