package dev.stride.mlir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.machine.RunOutcome;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.Mlir;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs kernels whose output follows from the dialect's reference. No device is there to ask. */
class GpuExecutionTest {
  /** Returns a launch in which {@code %id} is the thread's x as an i32, and {@code %cN} is N. */
  private static String launch(String blocks, String threads, String options, String body) {
    String constants =
        IntStream.of(0, 1, 2, 3, 4, 40)
            .mapToObj(
                n ->
                    "%c# = arith.constant # : index\n%k# = arith.constant # : i32\n"
                        .replace("#", "" + n))
            .collect(Collectors.joining());
    return """
        module attributes {gpu.container_module} {
        func.func @main() {
        CONSTANTS
          gpu.launch blocks(%bx, %by, %bz) in (%gx = BLOCKS, %gy = %c1, %gz = %c1)
              threads(%tx, %ty, %tz) in (%sx = THREADS, %sy = %c1, %sz = %c1) OPTIONS {
            %id = arith.index_cast %tx : index to i32
            BODY
            gpu.terminator
          }
          return
        }
        }
        """
        .replace("CONSTANTS", constants)
        .replace("BLOCKS", blocks)
        .replace("THREADS", threads)
        .replace("OPTIONS", options)
        .replace("BODY", body);
  }

  /**
   * Checks the launch, what passes make of it, and the {@code gpu.launch_func} that mlir-opt does.
   */
  private static void assertPrints(String ir, String expected) {
    assertThat(Core.printed(ir)).isEqualTo(expected);
    assertThat(Core.printed(Core.ir(ir, "canonicalize,cse,loop-invariant-code-motion,dce")))
        .isEqualTo(expected);
    Llvm.require();
    String outlined = Mlir.opt(ir, "--gpu-kernel-outlining", "--gpu-async-region").clean();
    assertThat(outlined).contains("gpu.launch_func async");
    assertThat(Core.printed(outlined)).isEqualTo(expected);
  }

  @Test
  void threadsWaitAtBarriersAndShareOnlyTheirWorkgroupsMemory() {
    String body =
        """
        %global = gpu.global_id x
        memref.store %global, %shared[%tx] : memref<3xindex, 3>
        memref.store %tx, %own[] : memref<index, 5>
        gpu.barrier
        %mirror = arith.subi %c2, %tx : index
        %theirs = memref.load %shared[%mirror] : memref<3xindex, 3>
        %mine = memref.load %own[] : memref<index, 5>
        gpu.printf "%lld:%d ", %mine, %theirs : index, index
        """;
    String buffers = "workgroup(%shared : memref<3xindex, 3>) private(%own : memref<index, 5>)";
    assertPrints(launch("%c2", "%c3", buffers, body), "0:2 1:1 2:0 0:5 1:4 2:3 ");
  }

  @Test
  void aTreeReductionRunsInDynamicSharedMemory() {
    String body =
        """
        %bytes = gpu.dynamic_shared_memory : BYTES
        %m = memref.view %bytes[%c0][] : BYTES to CELLS
        %value = arith.addi %id, %k1 : i32
        memref.store %value, %m[%tx] : CELLS
        scf.for %round = %c0 to %c2 step %c1 {
          nvvm.barrier0
          %half = arith.shrui %c2, %round : index
          %works = arith.cmpi ult, %tx, %half : index
          scf.if %works {
            %at = arith.addi %tx, %half : index
            %left = memref.load %m[%tx] : CELLS
            %right = memref.load %m[%at] : CELLS
            %sum = arith.addi %left, %right : i32
            memref.store %sum, %m[%tx] : CELLS
          }
        }
        gpu.barrier
        %total = memref.load %m[%c0] : CELLS
        %tid = nvvm.read.ptx.sreg.tid.x : i32
        gpu.printf "%d:%d ", %tid, %total : i32, i32
        """
            .replace("BYTES", "memref<?xi8, #gpu.address_space<workgroup>>")
            .replace("CELLS", "memref<4xi32, #gpu.address_space<workgroup>>");
    assertPrints(
        launch("%c1", "%c4", "dynamic_shared_memory_size %k40", body), "0:10 1:10 2:10 3:10 ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %r, %ok = gpu.shuffle xor %id, %k1, %k4 : i32                         | 1 0 3 2
          %r, %ok = gpu.shuffle idx %id, %k2, %k4 : i32                         | 2 2 2 2
          %s, %ok = gpu.shuffle up %id, %k1, %k4 : i32 %r = arith.select %ok, %s, %k40 : i32   | 40 0 1 2
          %s, %ok = gpu.shuffle down %id, %k2, %k4 : i32 %r = arith.select %ok, %s, %k40 : i32 | 2 3 40 40
          %r, %ok = gpu.rotate %id, 1, 4 : i32                                  | 1 2 3 0
          %r = gpu.subgroup_broadcast %id, specific_lane %k3 : i32              | 3 3 3 3
          %r = gpu.subgroup_reduce add %id cluster(size = 2) : (i32) -> i32     | 1 1 5 5
          %r = gpu.subgroup_reduce add %id cluster(size = 2, stride = 2) : (i32) -> i32 | 2 4 2 4
          %r = gpu.all_reduce maxsi %id {} : (i32) -> i32                       | 3 3 3 3
          %r = gpu.all_reduce %id { ^bb0(%a: i32, %b: i32): %s = arith.addi %a, %b : i32 gpu.yield %s : i32 } : (i32) -> i32 | 6 6 6 6
          """)
  void lanesExchangeValues(String operation, String expected) {
    assertPrints(
        launch("%c1", "%c4", "", operation + "\ngpu.printf \"%d \", %r : i32"), expected + " ");
  }

  @Test
  void aSubgroupHas32LanesAndOnlyTheActiveOnesTakePart() {
    String body =
        """
        %lanes = gpu.subgroup_reduce add %k1 : (i32) -> i32
        %x = arith.sitofp %id : i32 to f32
        %all = gpu.all_reduce add %x {} : (f32) -> f32
        %lane = gpu.lane_id
        %third = arith.cmpi eq, %lane, %c2 : index
        scf.if %third {
          %first = gpu.subgroup_broadcast %id, first_active_lane : i32
          gpu.printf "%d %d %.1f,", %first, %lanes, %all : i32, i32, f32
        }
        """;
    assertPrints(launch("%c1", "%c40", "", body), "2 32 780.0,34 8 780.0,");
  }

  @Test
  void aSubgroupMultipliesMatricesOnce() {
    String body =
        """
        %x = arith.sitofp %id : i32 to f32
        memref.store %x, %m[%tx] : memref<4xf32, 3>
        gpu.barrier
        %a = gpu.subgroup_mma_load_matrix %m[%c0] {leadDimension = 2 : index} : memref<4xf32, 3> -> <A>
        %b = gpu.subgroup_mma_load_matrix %m[%c0] {leadDimension = 2 : index, transpose} : memref<4xf32, 3> -> <B>
        %ten = arith.constant 10.0 : f32
        %c = gpu.subgroup_mma_constant_matrix %ten : <C>
        %d = gpu.subgroup_mma_compute %a, %b, %c : <A>, <B> -> <C>
        %e = gpu.subgroup_mma_elementwise addf %d, %c : (<C>, <C>) -> <C>
        gpu.subgroup_mma_store_matrix %e, %m[%c0] {leadDimension = 2 : index} : <C>, memref<4xf32, 3>
        %r = memref.load %m[%tx] : memref<4xf32, 3>
        gpu.printf "%g ", %r : f32
        """
            .replaceAll("<([ABC])>", "!gpu.mma_matrix<2x2xf32, \"$1Op\">");
    assertPrints(launch("%c1", "%c4", "workgroup(%m : memref<4xf32, 3>)", body), "21 23 23 33 ");
  }

  @Test
  void theHostMovesMemoryAndLaunchesClustersInThreeDimensions() {
    String ir =
        """
        module attributes {gpu.container_module} {
          gpu.module @device {
            gpu.func @kernel(%m: memref<?xi32>) kernel {
              %cluster = gpu.cluster_id y
              %inside = gpu.cluster_block_id y
              %z = gpu.thread_id z
              %v = memref.load %m[%z] : memref<?xi32>
              gpu.printf "%d%d%d%d ", %cluster, %inside, %z, %v : index, index, index, i32
              gpu.return
            }
          }
          func.func @main() {
            %c1 = arith.constant 1 : index
            %c2 = arith.constant 2 : index
            %c4 = arith.constant 4 : index
            %seven = arith.constant 7 : i32
            %t0 = gpu.wait async
            %a, %t1 = gpu.alloc async [%t0] (%c2) : memref<?xi32>
            %b = gpu.alloc (%c2) : memref<?xi32>
            %t2 = gpu.memset async [%t1] %a, %seven : memref<?xi32>, i32
            gpu.memcpy [%t2] %b, %a : memref<?xi32>, memref<?xi32>
            gpu.dealloc %a : memref<?xi32>
            gpu.launch_func @device::@kernel clusters in (%c1, %c2, %c1) blocks in (%c1, %c4, %c1)
                threads in (%c1, %c1, %c2) args(%b : memref<?xi32>)
            return
          }
        }
        """;
    assertThat(Core.printed(ir)).isEqualTo("0007 0017 0107 0117 1007 1017 1107 1117 ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          scf.if %odd { gpu.barrier }                       | UNDEFINED   | only some threads
          scf.if %odd { gpu.barrier } else { gpu.barrier }  | UNDEFINED   | only some threads
          scf.if %odd { nvvm.barrier0 }                     | RETURNED    | returns
          scf.if %odd { %a = gpu.subgroup_reduce add %id : (i32) -> i32 } %b = gpu.subgroup_reduce add %id : (i32) -> i32 | UNSUPPORTED | different operations
          %t = nvvm.read.ptx.sreg.clock : i32               | UNSUPPORTED | cannot be executed
          gpu.warp_execute_on_lane_0(%tx)[32] {}            | UNSUPPORTED | cannot be executed
          """)
  void aRunSaysWhyItCannotGoOn(String body, RunOutcome.Kind kind, String detail) {
    String ir = launch("%c1", "%c4", "", "%odd = arith.trunci %id : i32 to i1\n" + body);
    CompileResult.Executed run = Core.run(ir, "main");
    assertThat(run.report().outcome().kind()).isEqualTo(kind);
    assertThat(run.detail()).contains(detail);
  }
}
