package dev.stride.core.polyhedral.codegen.mlir;

import dev.stride.core.dialect.affine.AffineParallelOp;
import dev.stride.core.dialect.affine.MapSite;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.affine.IntegerSet;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.extract.mlir.StructuredScop;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Appends loops, conditionals and accesses: those of {@code affine} where they are valid, and else
 * those of {@code scf} and {@code memref}.
 */
final class StructuredBuilder {
  final OpBuilder builder;
  final IndexBuilder indices;
  final Preheader preheader;
  private final Rewriter rewriter;

  StructuredBuilder(StructuredScop scop, Preheader preheader, Rewriter rewriter) {
    this.rewriter = rewriter;
    this.preheader = preheader;
    this.builder = OpBuilder.arith(rewriter).at(scop.entry());
    this.indices = new IndexBuilder(builder, preheader, scop.model().bounds(), scop.entry());
  }

  OperationState newState(String name) {
    return Preheader.newState(name, builder);
  }

  /** Gives a region its block, and generates what that yields from its arguments. */
  private void fill(
      Region region, List<Type> arguments, String terminator, UnaryOperator<List<Value>> body) {
    Block outer = region.parentOp().block();
    Block block = new Block(builder.ir);
    region.append(block);
    builder.atEnd(block);
    indices.openBlock();
    List<Value> yielded =
        body.apply(Lists.map(arguments, type -> block.addArgument(builder.ir, type)));
    builder.create(newState(terminator).operands("operands", yielded));
    indices.closeBlock();
    builder.atEnd(outer);
  }

  void fillArm(Operation conditional, int index, Supplier<List<Value>> body) {
    String terminator =
        RegionFlow.of(conditional) instanceof RegionFlow.Constrained ? "affine.yield" : "scf.yield";
    fill(conditional.regions().get(index), List.of(), terminator, none -> body.get());
  }

  /** Generates one of two pieces of code, or both and a test, and returns their results. */
  List<Value> either(
      Constraint condition,
      List<Type> types,
      Supplier<List<Value>> whenTrue,
      Supplier<List<Value>> whenFalse) {
    if (condition instanceof Constraint.Junction junction && junction.parts().isEmpty()) {
      return (junction.all() ? whenTrue : whenFalse).get();
    }
    RegionFlow.Constrained set = indices.setOf(condition);
    if (set == null) {
      return either(indices.test(condition), types, whenTrue, whenFalse);
    }
    OperationState state = newState("affine.if").operands("operands", set.constraints().operands());
    return either(
        state.set("condition", new IntegerSet(set.constraints().map(), set.equalities())),
        types,
        whenTrue,
        whenFalse);
  }

  List<Value> either(
      Value condition,
      List<Type> types,
      Supplier<List<Value>> whenTrue,
      Supplier<List<Value>> whenFalse) {
    return either(newState("scf.if").operands(condition), types, whenTrue, whenFalse);
  }

  private List<Value> either(
      OperationState state,
      List<Type> types,
      Supplier<List<Value>> whenTrue,
      Supplier<List<Value>> whenFalse) {
    Operation conditional = builder.create(state.types("results", types));
    fillArm(conditional, 0, whenTrue);
    fillArm(conditional, 1, whenFalse);
    Block otherwise = conditional.regions().get(1).entry();
    if (types.isEmpty() && otherwise.front() == otherwise.back()) {
      rewriter.erase(otherwise);
    }
    return conditional.results();
  }

  /**
   * Generates a loop over the counter of a depth, whose body turns the carried values into the
   * next.
   */
  List<Value> loop(
      int depth,
      MicroKernel.Range range,
      int step,
      List<Value> initial,
      UnaryOperator<List<Value>> body) {
    AffineValueMap lower = indices.boundOf(range.first(), true);
    AffineValueMap upper = indices.boundOf(range.last().plus(1), false);
    boolean isAffine = indices.isValid(lower) && indices.isValid(upper);
    OperationState state =
        isAffine
            ? newState("affine.for")
                .set(MapSite.LOWER.slot(), lower.map())
                .operands(MapSite.LOWER.group(), lower.operands())
                .set(MapSite.UPPER.slot(), upper.map())
                .operands(MapSite.UPPER.group(), upper.operands())
                .set("step", IntegerAttribute.of(IndexType.INDEX, step))
            : newState("scf.for")
                .operands(
                    indices.apply(lower, true), indices.apply(upper, false), preheader.index(step));
    Operation loop =
        builder.create(state.operands("initial", initial).types("results", Values.types(initial)));
    List<Type> arguments = new ArrayList<>(List.of(IndexType.INDEX));
    arguments.addAll(Values.types(initial));
    fill(
        loop.body(),
        arguments,
        isAffine ? "affine.yield" : "scf.yield",
        values -> {
          indices.enter(depth, range.first(), range.last(), values.get(0));
          return body.apply(values.subList(1, values.size()));
        });
    return loop.results();
  }

  void loop(int depth, MicroKernel.Range range, Runnable body) {
    loop(depth, range, 1, List.of(), none -> yieldingNothing(body).get());
  }

  void parallelLoop(int depth, MicroKernel.Range range, Supplier<List<Value>> body) {
    AffineValueMap lower = indices.boundOf(range.first(), true);
    AffineValueMap upper = indices.boundOf(range.last().plus(1), false);
    boolean isAffine = indices.isValid(lower) && indices.isValid(upper);
    OperationState state =
        isAffine
            ? AffineParallelOp.stateOf(builder.ir, lower, upper, 1, List.of())
            : newState("scf.parallel")
                .operands(
                    indices.apply(lower, true), indices.apply(upper, false), preheader.index(1));
    fill(
        builder.create(state).body(),
        List.of(IndexType.INDEX),
        isAffine ? "affine.yield" : "scf.reduce",
        values -> {
          indices.enter(depth, range.first(), range.last(), values.get(0));
          return body.get();
        });
  }

  static Supplier<List<Value>> yieldingNothing(Runnable code) {
    return () -> {
      code.run();
      return List.of();
    };
  }

  /** Returns the type of so many elements, which is no vector for one. */
  static Type lanesOf(Type element, int lanes) {
    return lanes == 1 ? element : new VectorType(lanes, false, element);
  }

  /** Returns a value in each of so many lanes, unless it is a vector already. */
  Value broadcast(Value value, int lanes) {
    Type type = lanesOf(value.type().scalar(), lanes);
    return (lanes == 1 || value.type() instanceof VectorType)
        ? value
        : indices.shared(
            List.of(value, type),
            () ->
                builder.create(newState("vector.broadcast").operands(value).result(type)).result());
  }

  /** Loads an element, or a vector of it and those that follow. */
  Value load(Value memref, List<Polynomial> subscripts, int lanes) {
    Type type = lanesOf(MemRefType.of(memref).element(), lanes);
    return builder
        .create(access("load", lanes > 1, subscripts).operands(memref).result(type))
        .result();
  }

  Operation store(Value value, Value memref, List<Polynomial> subscripts) {
    boolean isVector = !Type.same(value.type(), MemRefType.of(memref).element());
    return builder.create(access("store", isVector, subscripts).operands(value, memref));
  }

  private OperationState access(String verb, boolean isVector, List<Polynomial> subscripts) {
    AffineValueMap map = indices.mapOf(subscripts);
    if (indices.isValid(map)) {
      return newState((isVector ? "affine.vector_" : "affine.") + verb)
          .set(MapSite.SUBSCRIPTS.slot(), map.map())
          .operands("indices", map.operands());
    }
    return newState((isVector ? "vector." : "memref.") + verb)
        .operands("indices", Lists.map(subscripts, indices::valueOf));
  }

  void erase(Operation op) {
    rewriter.erase(op);
  }
}
