package dev.stride.core.dialect.nvvm;

import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.gpu.CollectiveSemantics;
import dev.stride.core.dialect.gpu.GpuThread;
import dev.stride.core.dialect.gpu.Rendezvous;
import dev.stride.core.dialect.llvm.type.StructType;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.support.Lists;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * Declares the reads of special registers, a barrier and the shuffle of {@code nvvm}. The rest is
 * only kept.
 */
public final class NvvmDialect {
  private static final String PREFIX = "nvvm.read.ptx.sreg.";
  private static final String RANGE = "llvm.constant_range";

  private static final EnumInfo SHUFFLE_KIND =
      EnumInfo.of("nvvm.shfl_kind", "bfly up down idx").withNameInBrackets();

  private static final DeclaredOp SHUFFLE =
      Declaration.of("nvvm.shfl.sync")
          .operand("thread_mask", TypeConstraint.I32)
          .operand(
              "val",
              TypeConstraint.of(
                  "an i32 or an f32",
                  type -> IntegerType.I32.equals(type) || type == FloatType.FLOAT))
          .operand("offset", TypeConstraint.I32)
          .operand("mask_and_clamp", TypeConstraint.I32)
          .result("res", TypeConstraint.ANY)
          .attr("kind", SHUFFLE_KIND.asWord())
          .unitAttr("return_value_and_is_valid")
          .format(
              "  $kind $thread_mask, $val, $offset, $mask_and_clamp$attributes : type($val) -> type($res)")
          .verifyThat(
              op ->
                  Ops.has(op, "return_value_and_is_valid")
                      ? op.result().type() instanceof StructType pair
                          && pair.members().equals(List.of(op.operand(1).type(), IntegerType.I1))
                      : Type.same(op.result().type(), op.operand(1).type()),
              "gives its value's type, in a struct with an i1 if it also says whether that is valid")
          .build();

  public static final Dialect DIALECT =
      new Dialect(
          "nvvm",
          Dialect.join(
              along("tid", GpuThread::threadId),
              along("ntid", GpuThread::blockDim),
              along("ctaid", GpuThread::blockId),
              along("nctaid", GpuThread::gridDim),
              along("clusterid", GpuThread::clusterId),
              along("nclusterid", GpuThread::clusterCount),
              along("cluster.ctaid", GpuThread::blockIdInCluster),
              along("cluster.nctaid", GpuThread::clusterSize),
              List.of(
                  known(bounded("laneid"), GpuThread::lane),
                  known(bounded("warpid"), GpuThread::subgroup),
                  known(bounded("warpsize"), thread -> GpuThread.SUBGROUP_SIZE),
                  known(fixed("lanemask.eq"), thread -> 1L << thread.lane()),
                  known(fixed("lanemask.lt"), thread -> (1L << thread.lane()) - 1),
                  known(fixed("lanemask.le"), thread -> (2L << thread.lane()) - 1),
                  known(fixed("lanemask.ge"), thread -> -1L << thread.lane()),
                  known(fixed("lanemask.gt"), thread -> -2L << thread.lane()),
                  SHUFFLE,
                  Declaration.of("nvvm.barrier0")
                      .format("$attributes")
                      .semantics(
                          (op, code) ->
                              CollectiveSemantics.barrier(op, Rendezvous.Scope.LIVE_THREADS, code))
                      .build()),
              Dialect.family(
                  "cluster.ctarank cluster.nctarank gridid nsmid nwarpid smid",
                  NvvmDialect::bounded),
              Dialect.family(
                  "aggr.smem.size dynamic.smem.size total.smem.size", NvvmDialect::fixed),
              IntStream.range(0, 32).mapToObj(number -> fixed("envreg" + number).build()).toList(),
              Dialect.family("clock clock64 globaltimer globaltimer.lo", NvvmDialect::register)),
          List.of(SHUFFLE_KIND),
          (context, value) -> null,
          (name, in) -> null,
          Dialect.Attributes.NONE);

  private NvvmDialect() {}

  /** Declares a read that may give another value each time. */
  private static Declaration register(String name) {
    return Declaration.of(PREFIX + name)
        .result("res", TypeConstraint.INTEGER_OR_FLOAT)
        .format("$attributes : type($res)");
  }

  /** Declares a read that always gives a thread the same value. */
  private static Declaration fixed(String name) {
    return register(name).traits(Trait.THREAD_DEPENDENT).pure();
  }

  private static Declaration bounded(String name) {
    return fixed(name)
        .optionalAttr("range", AttrConstraints.node(RANGE))
        .format("` range $range`$attributes : type($res)");
  }

  private static DeclaredOp known(Declaration read, ToLongFunction<GpuThread> value) {
    return read.semantics((op, code) -> GpuThread.emitRead(op, code, value)).build();
  }

  private static List<DeclaredOp> along(String name, GpuThread.Coordinate coordinate) {
    return Lists.tabulate(
        3,
        axis ->
            known(bounded(name + "." + "xyz".charAt(axis)), thread -> coordinate.of(thread, axis)));
  }
}
