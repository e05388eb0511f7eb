package dev.stride.core.dialect.affine;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.memref.AccessOps;
import dev.stride.core.dialect.scf.ScfDialect;
import dev.stride.core.dialect.semantics.RegionSemantics;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Declares {@code affine.parallel (%i) = (0) to (min(%n, 8)) step (2) reduce ("addf")}. */
public final class AffineParallelOp {
  /** Names the attributes of one side: its map, and how many results each dimension combines. */
  record Bounds(String map, String groups, String keyword) {
    List<Value> read(OpAsmParser in, OperationState state) {
      OpAsmParser.Subscripts expressions = in.subscripts();
      List<IntegerAttribute> sizes =
          in.list('(', () -> IntegerAttribute.of(IntegerType.I32, readGroup(in, expressions)), ')');
      AffineValueMap valueMap = expressions.finish();
      return set(state, valueMap, sizes);
    }

    /** Sets a bound of one dimension, and returns its operands. */
    List<Value> set(OperationState state, AffineValueMap valueMap) {
      int size = valueMap.map().results().size();
      return set(state, valueMap, List.of(IntegerAttribute.of(IntegerType.I32, size)));
    }

    private List<Value> set(
        OperationState state, AffineValueMap valueMap, List<IntegerAttribute> sizes) {
      TensorType type = TensorType.of(List.of((long) sizes.size()), IntegerType.I32);
      state.set(map, valueMap.map()).set(groups, DenseElements.of(type, sizes));
      return valueMap.operands();
    }

    private int readGroup(OpAsmParser in, OpAsmParser.Subscripts expressions) {
      int before = expressions.count();
      expressions.forgetRoles();
      if (in.accept(keyword)) {
        AffineAccessOps.readExpressions(in, expressions, '(', ')');
      } else {
        expressions.readExpression();
      }
      return expressions.count() - before;
    }

    /** Splits a list that has an item for each result of the map into one for each dimension. */
    <T> List<List<T>> split(Operation op, List<T> items) {
      List<List<T>> all = new ArrayList<>();
      int first = 0;
      for (long size : Ops.numbers(op, groups)) {
        all.add(items.subList(first, first + (int) size));
        first += (int) size;
      }
      return all;
    }

    List<AffineValueMap> split(Operation op, AffineValueMap valueMap) {
      return split(op, valueMap.map().results()).stream()
          .map(group -> new AffineValueMap(valueMap.map().withResults(group), valueMap.operands()))
          .toList();
    }

    void print(Operation op, AffineValueMap valueMap, OpAsmPrinter out) {
      Consumer<List<AffineExpression>> printGroup =
          group ->
              out.text(group.size() == 1 ? "" : keyword + "(")
                  .list(group, each -> out.subscript(each, valueMap))
                  .text(group.size() == 1 ? "" : ")");
      out.text('(').list(split(op, valueMap.map().results()), printGroup).text(')');
    }

    boolean fits(Operation op, int rank) {
      List<Long> sizes = Ops.numbers(op, groups);
      return sizes.size() == rank
          && sizes.stream().allMatch(size -> size > 0)
          && sizes.stream().mapToLong(size -> size).sum() == Ops.map(op, map).results().size();
    }
  }

  static final Bounds LOWER = new Bounds("lowerBoundsMap", "lowerBoundsGroups", "max");
  static final Bounds UPPER = new Bounds("upperBoundsMap", "upperBoundsGroups", "min");
  private static final EnumInfo.Coding REDUCTION =
      AccessOps.RMW_KINDS.asInteger(IntegerType.I64, "\"", "\"");

  /** The names of its inherent attributes. */
  public static final List<String> ATTRIBUTES =
      List.of(LOWER.map, UPPER.map, LOWER.groups, UPPER.groups, "steps", "reductions");

  public static final DeclaredOp KIND =
      OpFamilies.loop("affine.parallel", AffineDialect.YIELD)
          .variadicOperand("operands", TypeConstraint.INDEX)
          .attr("lowerBoundsMap upperBoundsMap", AttrConstraints.MAP)
          .attr(
              "lowerBoundsGroups upperBoundsGroups",
              AttrConstraints.denseElements("dense i32", IntegerType.I32::equals))
          .attr("steps", AttrConstraints.arrayOf(AttrConstraints.I64))
          .attr("reductions", AttrConstraints.arrayOf(REDUCTION))
          .custom("loop", AffineParallelOp::read, AffineParallelOp::print)
          .elidedAttrs(String.join(" ", ATTRIBUTES))
          .verifier(AffineParallelOp::check)
          .semantics(AffineSemantics::parallel)
          .regionFlow(AffineParallelOp::regionFlow)
          .lateVerifier(
              (op, verifier) ->
                  bounds(op).forEach(side -> AffineValidity.lenient(verifier).require(op, side)))
          .speculatableIf(AffineSpeculation::ofParallel)
          .build();

  private AffineParallelOp() {}

  /**
   * Describes a loop without a body that has the range and the results of an {@code affine.for}.
   */
  public static OperationState stateOf(Operation forLoop, List<String> reductions) {
    OperationState state =
        stateOf(
            RegionSemantics.contextOf(forLoop),
            MapSite.LOWER.get(forLoop),
            MapSite.UPPER.get(forLoop),
            Ops.number(forLoop, "step"),
            reductions);
    return state.types("results", Values.types(forLoop.results()));
  }

  /** Describes a loop of one dimension, without its body and its results. */
  public static OperationState stateOf(
      Context ir, AffineValueMap lower, AffineValueMap upper, long step, List<String> reductions) {
    OperationState state = KIND.newState(ir);
    List<Value> operands = new ArrayList<>(LOWER.set(state, lower));
    operands.addAll(UPPER.set(state, upper));
    return state
        .operands("operands", operands)
        .set("steps", new ArrayAttribute(List.of(IntegerAttribute.of(IntegerType.I64, step))))
        .set("reductions", new ArrayAttribute(Lists.map(reductions, REDUCTION::of)));
  }

  /** Returns the map of the lower bounds and the map of the upper bounds. */
  public static List<AffineValueMap> bounds(Operation op) {
    AffineMap lower = Ops.map(op, LOWER.map);
    return List.of(
        new AffineValueMap(lower, op.operands(0, lower.inputCount())),
        new AffineValueMap(
            Ops.map(op, UPPER.map), op.operands(lower.inputCount(), op.numOperands())));
  }

  /** Replaces both maps. Each must have as many results as before. */
  public static void setBounds(Operation op, List<AffineValueMap> bounds) {
    Ops.set(op, LOWER.map, bounds.get(0).map());
    Ops.set(op, UPPER.map, bounds.get(1).map());
    op.setOperands(bounds.stream().flatMap(side -> side.operands().stream()).toList());
  }

  private static RegionFlow regionFlow(Operation op) {
    List<AffineValueMap> lower = LOWER.split(op, bounds(op).get(0));
    List<AffineValueMap> upper = UPPER.split(op, bounds(op).get(1));
    List<Long> steps = Ops.numbers(op, "steps");
    return new RegionFlow.Counted(
        IntStream.range(0, steps.size())
            .mapToObj(at -> AffineForOp.dimension(op, lower.get(at), upper.get(at), steps.get(at)))
            .toList(),
        List.of());
  }

  private static void read(OpAsmParser in, OperationState state) {
    List<UnresolvedOperand> variables = in.list('(', in::operand, ')');
    in.expect('=');
    List<Value> operands = new ArrayList<>(LOWER.read(in, state));
    in.expect("to");
    operands.addAll(UPPER.read(in, state));
    List<Attribute> steps =
        in.accept("step")
            ? readSteps(in)
            : Collections.nCopies(variables.size(), IntegerAttribute.of(IntegerType.I64, 1));
    state.operands("operands", operands).set("steps", new ArrayAttribute(steps));
    List<Attribute> reductions =
        in.accept("reduce") ? in.list('(', () -> REDUCTION.read(in), ')') : List.of();
    state.set("reductions", new ArrayAttribute(reductions));
    ScfDialect.readResultTypes(in, state);
    state.readRegion(in, 0, OpFamilies.withIndexType(in, variables));
  }

  private static List<Attribute> readSteps(OpAsmParser in) {
    int position = in.position();
    OpAsmParser.Subscripts expressions = in.subscripts();
    AffineAccessOps.readExpressions(in, expressions, '(', ')');
    List<Attribute> steps = new ArrayList<>();
    for (AffineExpression step : expressions.finish().map().results()) {
      if (!(step instanceof AffineExpression.Literal number)) {
        throw in.error(position, "the steps must be numbers");
      }
      steps.add(IntegerAttribute.of(IntegerType.I64, number.value()));
    }
    return steps;
  }

  private static void print(Operation op, OpAsmPrinter out) {
    LOWER.print(
        op, bounds(op).get(0), out.text('(').values(op.body().entry().arguments()).text(") = "));
    UPPER.print(op, bounds(op).get(1), out.text(" to "));
    List<Long> steps = Ops.numbers(op, "steps");
    if (Collections.frequency(steps, 1L) < steps.size()) {
      out.text(" step (").list(steps, out::number).text(')');
    }
    if (op.numResults() > 0) {
      out.text(" reduce (")
          .list(Ops.elements(op, "reductions"), each -> REDUCTION.print(each, out))
          .text(')');
    }
    ScfDialect.printResultTypes(op, out);
    out.text(' ').region(op.body(), OpAsmPrinter.RegionStyle.BARE);
  }

  private static void check(Operation op) {
    int rank = Ops.elements(op, "steps").size();
    Ops.requireArguments(
        op, "body's arguments", op.body(), "steps", Collections.nCopies(rank, IndexType.INDEX));
    int inputs = Ops.map(op, LOWER.map).inputCount() + Ops.map(op, UPPER.map).inputCount();
    Ops.require(
        op,
        LOWER.fits(op, rank) && UPPER.fits(op, rank) && inputs == op.numOperands(),
        "%s needs two bounds for each dimension, and an operand for each input of their maps");
    List<Long> reductions = Ops.numbers(op, "reductions");
    boolean applicable =
        reductions.size() == op.numResults()
            && IntStream.range(0, reductions.size())
                .allMatch(at -> AccessOps.appliesTo(reductions.get(at), op.result(at).type()));
    Ops.require(op, applicable, "%s needs for each result a reduction that applies to its type");
  }
}
