package dev.stride.core.dialect.gpu;

import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.EnumAttribute;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import java.util.List;
import java.util.function.ToLongBiFunction;
import java.util.function.ToLongFunction;

/** Declares the operations that tell a thread where it is in the grid. */
final class IndexOps {
  private static final String BOUND = "` upper_bound $upper_bound`$attributes";

  static final List<DeclaredOp> ALL =
      List.of(
          along("thread_id", GpuThread::threadId),
          along("block_id", GpuThread::blockId),
          along("block_dim", GpuThread::blockDim),
          along("grid_dim", GpuThread::gridDim),
          along("global_id", GpuThread::globalId),
          along("cluster_id", GpuThread::clusterId),
          along("cluster_dim", GpuThread::clusterCount),
          along("cluster_block_id", GpuThread::blockIdInCluster),
          along("cluster_dim_blocks", GpuThread::clusterSize),
          index("lane_id", (op, thread) -> thread.lane()).format(BOUND).build(),
          ofSubgroup("subgroup_id", GpuThread::subgroup),
          ofSubgroup("num_subgroups", GpuThread::subgroupCount),
          ofSubgroup("subgroup_size", thread -> GpuThread.SUBGROUP_SIZE));

  private IndexOps() {}

  private static Declaration index(String name, ToLongBiFunction<Operation, GpuThread> value) {
    return Declaration.of("gpu." + name)
        .traits(Trait.THREAD_DEPENDENT)
        .optionalAttr("upper_bound", AttrConstraints.INDEX)
        .result("result", TypeConstraint.INDEX)
        .semantics(
            (op, code) -> GpuThread.emitRead(op, code, thread -> value.applyAsLong(op, thread)))
        .pure();
  }

  private static DeclaredOp along(String name, GpuThread.Coordinate coordinate) {
    return index(
            name,
            (op, thread) ->
                coordinate.of(thread, ((EnumAttribute) Ops.get(op, "dimension")).value()))
        .attr("dimension", GpuAttributes.DIMENSION.asWord())
        .format("  $dimension" + BOUND)
        .resultNames(op -> List.of(name + "_" + GpuAttributes.word(op, "dimension")))
        .build();
  }

  private static DeclaredOp ofSubgroup(String name, ToLongFunction<GpuThread> value) {
    return index(name, (op, thread) -> value.applyAsLong(thread))
        .format(BOUND + " : type($result)")
        .build();
  }
}
