package dev.stride.core.polyhedral.codegen.mlir;

import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.extract.mlir.StructuredScop;
import dev.stride.core.polyhedral.model.Scalar;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Generates the new version of one SCoP from its AST. */
final class AstNodeBuilder {
  final NestGeneration.Plan plan;
  final StructuredScop scop;
  final StructuredBuilder code;
  final Buffers buffers;
  final Registers registers;

  AstNodeBuilder(NestGeneration.Plan plan, StructuredBuilder code) {
    this.plan = plan;
    this.scop = plan.scop();
    this.code = code;
    this.buffers = new Buffers(code, scop.mapping());
    this.registers = new Registers(code, buffers, scop.mapping());
  }

  /** Generates all loops, and returns the values that are used after the SCoP. */
  List<Value> emit() {
    Collection<Scalar> escapes = scop.mapping().scalars().escapes().values();
    buffers.castArrays(scop.model().arrays());
    withScratch(
        plan.loops(), scalar -> true, () -> emit(plan.loops(), Set.copyOf(escapes), List.of()));
    return registers.valuesOf(escapes.stream().map(Element::of).toList());
  }

  /**
   * Generates code that has its own memory for the kernels in some nodes, and for the chosen
   * scalars if they are expanded.
   */
  void withScratch(List<Ast> nodes, Predicate<Scalar> isOwn, Runnable body) {
    buffers.inScope(
        () -> {
          plan.expanded().entrySet().stream()
              .filter(each -> isOwn.test(each.getKey()))
              .sorted(Comparator.comparingInt(each -> each.getKey().id()))
              .forEach(
                  each ->
                      buffers.allocate(
                          each.getKey(),
                          scop.mapping().typeOf(each.getKey()),
                          List.of(Polynomial.of(each.getValue()))));
          NestGeneration.kernelsIn(nodes)
              .forEach(kernel -> new MicroKernelGenerator(this, kernel).allocate());
          body.run();
        });
  }

  /** Generates a sequence. {@code promoted} has the elements in registers that it may write. */
  void emit(List<Ast> nodes, Set<Scalar> liveAfter, List<Element> promoted) {
    Deque<Set<Scalar>> live = new ArrayDeque<>(List.of(liveAfter));
    for (int at = nodes.size() - 1; at > 0; at--) {
      live.push(ScalarLiveness.before(nodes.get(at), live.element()));
    }
    nodes.forEach(node -> emit(node, live.pop(), promoted));
  }

  private void emit(Ast node, Set<Scalar> live, List<Element> promoted) {
    if (node instanceof Ast.For loop) {
      new LoopGenerator(this, loop, live).emit();
    } else if (node instanceof Ast.If guard) {
      List<Element> changed =
          Stream.concat(ScalarLiveness.changedBy(guard, live).stream(), promoted.stream()).toList();
      registers.branch(
          guard.condition(),
          changed,
          () -> emit(guard.body(), live, promoted),
          () -> emit(guard.otherwise(), live, promoted));
    } else if (node instanceof MicroKernel kernel) {
      registers.branch(
          kernel.condition(), List.of(), new MicroKernelGenerator(this, kernel)::emit, () -> {});
    } else {
      new StmtGenerator(this, (Ast.User) node, registers).emit();
    }
  }
}
