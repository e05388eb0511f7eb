package dev.stride.core.dialect.gpu;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Numbers;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * The place of one thread in its grid. An axis is 0 for x, 1 for y and 2 for z.
 *
 * @param block the number of its block, in which x runs fastest
 * @param number its number in the block, likewise
 */
public record GpuThread(Geometry geometry, long block, long number) {
  /** The number of lanes in a subgroup, which is that of NVIDIA's devices. */
  public static final int SUBGROUP_SIZE = 32;

  /** The three sizes of the grid in blocks, of a block in threads, and of a cluster in blocks. */
  record Geometry(List<Long> grid, List<Long> block, List<Long> cluster) {
    static final List<Long> ONE = List.of(1L, 1L, 1L);

    /** Returns the product of some sizes, saturated at the largest long. */
    static long volume(List<Long> sizes) {
      return TensorType.of(sizes, IndexType.INDEX).elementCount();
    }
  }

  /** One of the ids or sizes that have a value for each axis. */
  @FunctionalInterface
  public interface Coordinate {
    long of(GpuThread thread, int axis);
  }

  /** Emits an operation whose result is a property of the thread that runs it. */
  public static void emitRead(Operation op, Assembler code, ToLongFunction<GpuThread> property) {
    if (!(op.result().type() instanceof IntegralType)) {
      throw Assembler.unsupported(op);
    }
    int width = code.layout(op.result()).width();
    code.compute(
        op,
        (machine, in) -> Numbers.of(property.applyAsLong(Grid.current(machine).thread()), width));
  }

  private static long digit(long number, List<Long> sizes, int axis) {
    long rest = number;
    for (int faster = 0; faster < axis; faster++) {
      rest /= sizes.get(faster);
    }
    return rest % sizes.get(axis);
  }

  public long threadId(int axis) {
    return digit(number, geometry.block, axis);
  }

  public long blockId(int axis) {
    return digit(block, geometry.grid, axis);
  }

  public long blockDim(int axis) {
    return geometry.block.get(axis);
  }

  public long gridDim(int axis) {
    return geometry.grid.get(axis);
  }

  long globalId(int axis) {
    return blockId(axis) * blockDim(axis) + threadId(axis);
  }

  public long clusterId(int axis) {
    return blockId(axis) / clusterSize(axis);
  }

  public long clusterCount(int axis) {
    return gridDim(axis) / clusterSize(axis);
  }

  public long blockIdInCluster(int axis) {
    return blockId(axis) % clusterSize(axis);
  }

  public long clusterSize(int axis) {
    return geometry.cluster.get(axis);
  }

  public int lane() {
    return (int) (number % SUBGROUP_SIZE);
  }

  public long subgroup() {
    return number / SUBGROUP_SIZE;
  }

  long subgroupCount() {
    return (Geometry.volume(geometry.block) - 1) / SUBGROUP_SIZE + 1;
  }
}
