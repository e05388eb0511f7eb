package dev.stride.core.dialect.gpu;

import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Declares the operations that several threads execute together. They are convergent: which threads
 * reach one is part of its meaning, so none is speculated.
 */
public final class CollectiveOps {
  public static final String UNIFORM = "uniform";

  static final TypeConstraint NUMBER =
      TypeConstraint.of("an integer or a floating-point number", CollectiveOps::isNumber);

  private static final TypeConstraint NUMBERS =
      TypeConstraint.of(
          NUMBER.description() + ", or a vector of them with one fixed size",
          type ->
              isNumber(
                  type instanceof VectorType vector && !vector.scalable()
                      ? vector.element()
                      : type));

  public static final DeclaredOp BARRIER =
      Declaration.of("gpu.barrier")
          .format("$attributes")
          .semantics(
              (op, code) -> CollectiveSemantics.barrier(op, Rendezvous.Scope.WORKGROUP, code))
          .build();

  static final DeclaredOp YIELD = OpFamilies.yielding("gpu.yield").build();

  public static final DeclaredOp ALL_REDUCE =
      reduction("gpu.all_reduce", NUMBER)
          .traits(Trait.ISOLATED_FROM_ABOVE)
          .optionalAttr("op", GpuAttributes.REDUCTION.asWord())
          .region("body", Declaration.Blocks.ANY, OpAsmPrinter.RegionStyle.WHOLE)
          .format(" ` $op` $value` uniform$uniform` $body$attributes : $signature")
          .verifier(CollectiveOps::checkCombiner)
          .semantics(CollectiveSemantics::allReduce)
          .build();

  public static final DeclaredOp SUBGROUP_REDUCE =
      reduction("gpu.subgroup_reduce", NUMBERS)
          .attr("op", GpuAttributes.REDUCTION.asWord())
          .optionalAttr("cluster_size", AttrConstraints.powerOfTwo(AttrConstraints.I32))
          .defaultValuedAttr(
              "cluster_stride",
              AttrConstraints.powerOfTwo(AttrConstraints.I32),
              IntegerAttribute.of(IntegerType.I32, 1))
          .custom("cluster", CollectiveOps::readCluster, CollectiveOps::printCluster)
          .elidedAttrs("cluster_size cluster_stride")
          .format("  $op $value` uniform$uniform`$cluster$attributes : $signature")
          .verifyThat(
              op -> Ops.has(op, "cluster_size") || Ops.number(op, "cluster_stride") == 1,
              "needs a size for its clusters to have a stride")
          .folder(
              (op, context) ->
                  Ops.has(op, "cluster_size") && Ops.number(op, "cluster_size") == 1
                      ? op.operand(0)
                      : null)
          .semantics(CollectiveSemantics::subgroupReduce)
          .build();

  static final List<DeclaredOp> ALL =
      List.of(
          BARRIER,
          YIELD,
          ALL_REDUCE,
          SUBGROUP_REDUCE,
          exchange("shuffle")
              .operand("offset", TypeConstraint.I32)
              .operand("width", TypeConstraint.I32)
              .attr("mode", GpuAttributes.SHUFFLE_MODE.asWord())
              .format("  $mode $value, $offset, $width$attributes : type($value)")
              .semantics(CollectiveSemantics::shuffle)
              .build(),
          exchange("rotate")
              .attr("offset", AttrConstraints.I32)
              .attr("width", AttrConstraints.powerOfTwo(AttrConstraints.I32))
              .format(" $value, $offset, $width$attributes : type($value)")
              .verifyThat(
                  op ->
                      Ops.number(op, "offset") >= 0
                          && Ops.number(op, "offset") < Ops.number(op, "width"),
                  "needs an offset from 0 up to less than its width")
              .semantics(CollectiveSemantics::rotate)
              .build(),
          Declaration.of("gpu.subgroup_broadcast")
              .traits(Trait.THREAD_DEPENDENT)
              .operand("src", TypeConstraint.ANY)
              .optionalOperand("lane", TypeConstraint.I32)
              .result("result", TypeConstraint.sameAs("src"))
              .attr("broadcast_type", GpuAttributes.BROADCAST.asWord())
              .format(" $src,  $broadcast_type` $lane`$attributes : type($src)")
              .verifyThat(
                  op ->
                      GpuAttributes.word(op, "broadcast_type").equals("specific_lane")
                          == (op.numOperands() > 1),
                  "needs a lane if, and only if, it broadcasts from a specific one")
              // It reads which lanes are active, so one under a condition differs from one outside.
              .effects(op -> op.numOperands() > 1 ? Effect.NONE : Effect.READ)
              .folder(CollectiveOps::foldBroadcast)
              .semantics(CollectiveSemantics::broadcast)
              .build());

  private CollectiveOps() {}

  private static boolean isNumber(Type type) {
    return type instanceof FloatType || TypeConstraint.ANY_INTEGER.test().test(type);
  }

  private static Declaration reduction(String name, TypeConstraint rule) {
    return Declaration.of(name)
        .operand("value", rule)
        .result("result", TypeConstraint.sameAs("value"))
        .unitAttr(UNIFORM)
        .verifyThat(CollectiveOps::canCombine, "cannot combine numbers of this type in this way");
  }

  private static Declaration exchange(String name) {
    return Declaration.of("gpu." + name)
        .traits(Trait.THREAD_DEPENDENT)
        .operand("value", NUMBERS)
        .result("result", TypeConstraint.sameAs("value"))
        .result("valid", TypeConstraint.I1)
        .resultNames(op -> List.of(name + "Result", "valid"))
        .effects(Effect.NONE);
  }

  private static boolean canCombine(Operation op) {
    String word = Ops.has(op, "op") ? GpuAttributes.word(op, "op") : "add";
    return word.equals("add")
        || word.equals("mul")
        || word.endsWith("f") == (op.result().type().scalar() instanceof FloatType);
  }

  private static void checkCombiner(Operation op) {
    Ops.require(
        op, Ops.has(op, "op") == op.body().isEmpty(), "%s needs either an operator or a body");
    if (op.body().isEmpty()) {
      return;
    }
    Type type = op.result().type();
    Ops.requireArguments(
        op, "body's arguments", op.body(), "values to combine", List.of(type, type));
    boolean yields = false;
    for (Block block = op.body().front(); block != null; block = block.nextNode()) {
      Operation last = block.back();
      if (last != null && last.kind() == YIELD) {
        Values.requireTypes(last, "operands", last.operands(), "results", List.of(type));
        yields = true;
      }
    }
    Ops.require(op, yields, "the body of %s needs a 'gpu.yield'");
  }

  /** What has been broadcast is the same in all lanes already. */
  private static @Nullable Value foldBroadcast(Operation op, Context context) {
    return Values.definedBy(op.operand(0), op.kind()) == null ? null : op.operand(0);
  }

  private static void readCluster(OpAsmParser in, OperationState state) {
    if (in.accept("cluster")) {
      in.expect('(');
      readParameter(in, state, "size");
      if (in.accept(',')) {
        readParameter(in, state, "stride");
      }
      in.expect(')');
    }
  }

  private static void readParameter(OpAsmParser in, OperationState state, String name) {
    in.expect(name);
    in.expect('=');
    state.set("cluster_" + name, in.number(IntegerType.I32));
  }

  private static void printCluster(Operation op, OpAsmPrinter out) {
    if (Ops.has(op, "cluster_size")) {
      long stride = Ops.number(op, "cluster_stride");
      out.text(" cluster(size = ").number(Ops.number(op, "cluster_size"));
      out.text(stride == 1 ? ")" : ", stride = " + stride + ")");
    }
  }
}
