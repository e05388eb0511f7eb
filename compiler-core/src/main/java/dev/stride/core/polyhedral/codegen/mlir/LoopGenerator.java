package dev.stride.core.polyhedral.codegen.mlir;

import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.extract.mlir.RegionMapping;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopArrayInfo;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Generates one loop of the AST: with its threads, its segments, its promoted elements and its
 * vectors.
 */
final class LoopGenerator {
  /** An element that stays in a register during the loop. */
  private record Promoted(Element element, boolean isRead, boolean isWritten) {}

  private final AstNodeBuilder codegen;
  private final StructuredBuilder code;
  private final Registers registers;
  private final RegionMapping mapping;
  private final Ast.For loop;

  /** The scalars that are live at the end of an iteration. */
  private final Set<Scalar> live;

  private final List<Element> carried;

  LoopGenerator(AstNodeBuilder codegen, Ast.For loop, Set<Scalar> liveAfter) {
    this.codegen = codegen;
    this.code = codegen.code;
    this.registers = codegen.registers;
    this.mapping = codegen.scop.mapping();
    this.loop = loop;
    this.live = ScalarLiveness.before(loop, liveAfter);
    this.carried = ScalarLiveness.changedBy(loop, live);
  }

  void emit() {
    if (loop.segments().isEmpty()) {
      emitChunk(new MicroKernel.Range(loop.first(), loop.last()), loop.mayBeEmpty());
      return;
    }
    // Each round reaches the end of a segment. Its variables are counters at depths that no loop
    // has.
    int round = -3 * (1 + loop.depth());
    List<Value> initial = new ArrayList<>(registers.valuesOf(carried));
    initial.add(code.indices.valueOf(loop.first()));
    MicroKernel.Range rounds =
        new MicroKernel.Range(Polynomial.of(1), Polynomial.of(loop.segments().size()));
    registers.set(
        carried,
        code.loop(
            round,
            rounds,
            1,
            initial,
            values -> registers.inBlock(() -> emitSegment(values, round + 1, round + 2))));
  }

  /** Runs the next segment. The last of the values is the first counter value that has not run. */
  private List<Value> emitSegment(List<Value> values, int start, int end) {
    registers.set(carried, values);
    bind(loop.depth(), values.get(carried.size()));
    Value first = code.indices.valueOf(loop.nextStart());
    bind(loop.depth(), first);
    bind(start, first);
    bind(end, code.indices.valueOf(loop.segmentEnd()));
    emitChunk(new MicroKernel.Range(QuasiAffine.counter(start), QuasiAffine.counter(end)), true);
    List<Value> next = new ArrayList<>(registers.valuesOf(carried));
    next.add(code.indices.valueOf(QuasiAffine.counter(end).plus(1)));
    return next;
  }

  private void bind(int depth, Value value) {
    code.indices.enter(
        depth,
        QuasiAffine.minMax(false, List.of(loop.first(), loop.last())),
        loop.last().plus(1),
        value);
  }

  private void emitChunk(MicroKernel.Range range, boolean mayBeEmpty) {
    Ast.Threads threads = loop.threads();
    if (threads == null) {
      emitSequential(range, mayBeEmpty);
    } else if (!codegen.plan.guardsThreads()
        || threads.isWorthwhile().equals(Constraint.of(true))) {
      emitParallel(range, threads);
    } else {
      code.either(
          code.preheader.heuristic(threads.isWorthwhile()),
          List.of(),
          inBlock(() -> emitParallel(range, threads)),
          inBlock(() -> emitSequential(range, mayBeEmpty)));
    }
  }

  private Supplier<List<Value>> inBlock(Runnable body) {
    return () -> registers.inBlock(StructuredBuilder.yieldingNothing(body));
  }

  /** It writes only scalars that are private to an iteration, so it carries none. */
  private void emitParallel(MicroKernel.Range range, Ast.Threads threads) {
    Runnable body =
        () ->
            codegen.withScratch(
                loop.body(),
                threads.privates()::contains,
                () -> codegen.emit(loop.body(), live, List.of()));
    code.parallelLoop(loop.depth(), range, inBlock(body));
  }

  private void emitSequential(MicroKernel.Range range, boolean mayBeEmpty) {
    List<Promoted> promoted = promotedElements();
    List<Element> written =
        promoted.stream().filter(Promoted::isWritten).map(Promoted::element).toList();
    List<Element> changed = Stream.concat(carried.stream(), written.stream()).toList();
    int lanes = changed.isEmpty() ? lanesFor(range) : 1;
    Runnable body = () -> codegen.emit(loop.body(), live, written);
    boolean needsIteration = mayBeEmpty && (lanes > 1 || !promoted.isEmpty());
    registers.branch(
        needsIteration ? Constraint.atLeast(range.last(), range.first()) : Constraint.of(true),
        carried,
        () -> {
          promoted.forEach(each -> registers.promote(each.element, each.isRead));
          emitIterations(range, lanes, changed, body);
          promoted.forEach(each -> registers.demote(each.element, each.isWritten));
        },
        () -> {});
  }

  /** Runs as many iterations as it can on whole vectors, and the rest one by one. */
  private void emitIterations(
      MicroKernel.Range range, int lanes, List<Element> changed, Runnable body) {
    Polynomial rest = range.first();
    if (lanes > 1) {
      registers.loop(
          loop.depth(),
          new MicroKernel.Range(rest, range.last().plus(1L - lanes)),
          lanes,
          changed,
          body);
      rest =
          rest.plus(
              QuasiAffine.floor(range.last().plus(1).minus(rest), BigInteger.valueOf(lanes))
                  .times(lanes));
    }
    if (!rest.equals(range.last().plus(1))) {
      registers.loop(loop.depth(), new MicroKernel.Range(rest, range.last()), 1, changed, body);
    }
  }

  /**
   * Returns what the optimiser promotes, and what each iteration of an innermost loop reads of the
   * arrays that it does not write.
   */
  private List<Promoted> promotedElements() {
    Ast.Annotation annotation = loop.annotation();
    if (annotation == null) {
      return List.of();
    }
    Set<Promoted> all = new LinkedHashSet<>();
    for (Ast.Promoted each : annotation.promoted()) {
      List<MemoryAccess> accesses = each.accesses();
      // A conditional on data has no results for registers.
      if (accesses.stream().noneMatch(access -> access.writes() && access.isConditional())) {
        all.add(
            new Promoted(
                Element.of(accesses.get(0), each.instance(), mapping),
                !Lists.all(accesses, MemoryAccess::writes),
                accesses.stream().anyMatch(MemoryAccess::writes)));
      }
    }
    Set<ScopArrayInfo> written =
        ScalarLiveness.instancesIn(loop)
            .flatMap(each -> each.statement().accesses().stream())
            .filter(MemoryAccess::writes)
            .map(MemoryAccess::array)
            .collect(Collectors.toSet());
    for (Ast node : loop.body()) {
      if (node instanceof Ast.User instance) {
        instance.statement().accesses().stream()
            .filter(access -> !access.isConditional() && !written.contains(access.array()))
            .map(access -> Element.of(access, instance, mapping))
            .filter(element -> !element.movesWith(loop.depth()))
            .forEach(element -> all.add(new Promoted(element, true, false)));
      }
    }
    return List.copyOf(all);
  }

  /** Returns how many iterations fit in a vector, or 1 if the loop has to stay scalar. */
  private int lanesFor(MicroKernel.Range range) {
    if (!loop.isParallel()
        || codegen.plan.vectorBytes() == 0
        || !Lists.all(loop.body(), this::isVectorizable)) {
      return 1;
    }
    int widest =
        ScalarLiveness.instancesIn(loop)
            .flatMap(each -> each.statement().accesses().stream())
            .mapToInt(access -> access.length().constant().intValue())
            .max()
            .orElse(Long.BYTES);
    int lanes = Math.max(1, codegen.plan.vectorBytes() / widest);
    Polynomial missing = range.last().minus(range.first()).plus(1L - lanes);
    return (missing.isConstant() && missing.constant().signum() < 0) ? 1 : lanes;
  }

  private boolean isVectorizable(Ast node) {
    if (!(node instanceof Ast.User instance)
        || !instance.statement().properties().contains(ScopStmt.Property.ELEMENTWISE)) {
      return false;
    }
    ScopStmt.Scalars scalars = instance.statement().scalars();
    return Lists.all(
            instance.statement().accesses(),
            access -> isVectorizable(Element.of(access, instance, mapping), access.writes()))
        && Lists.all(scalars.reads(), scalar -> isVectorizable(Element.of(scalar, instance), false))
        && Lists.all(
            scalars.writes(), scalar -> isVectorizable(Element.of(scalar, instance), true));
  }

  private boolean isVectorizable(Element element, boolean isWritten) {
    return element.isPlainScalar()
        || codegen.buffers.isContiguous(element, loop.depth())
        || (!isWritten && !element.movesWith(loop.depth()));
  }
}
