package dev.stride.polyhedral.mlir;

import dev.stride.core.pass.PassRun;
import dev.stride.testing.Core;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A program that calls random functions on buffers that are apart, equal or overlapping, and prints
 * a hash after each call.
 */
final class NestProgram {
  private static final int CELLS = RandomNest.SIDE * RandomNest.SIDE;

  /** The offsets of the two matrices and the vector in one buffer, in elements. */
  private static final List<List<Integer>> PLACEMENTS =
      List.of(
          List.of(0, CELLS, 2 * CELLS),
          List.of(CELLS, 0, 2 * CELLS),
          List.of(0, 0, 2 * CELLS),
          List.of(0, 27, 2 * CELLS),
          List.of(0, CELLS, 3));

  private static final String SUPPORT =
      """
      func.func private @fill(%all: memref<2028xi32>) {
        %factor = arith.constant 1103515245 : i32
        %seed = arith.constant 7 : i32
        %last = affine.for %i = 0 to 2028 iter_args(%old = %seed) -> i32 {
          %product = arith.muli %old, %factor : i32
          %new = arith.addi %product, %seed : i32
          affine.store %new, %all[%i] : memref<2028xi32>
          affine.yield %new : i32
        }
        return
      }
      func.func private @show(%all: memref<2028xi32>, %result: i32) {
        %factor = arith.constant 1000003 : i32
        %hash = affine.for %i = 0 to 2028 iter_args(%old = %result) -> i32 {
          %cell = affine.load %all[%i] : memref<2028xi32>
          %product = arith.muli %old, %factor : i32
          %new = arith.addi %product, %cell : i32
          affine.yield %new : i32
        }
        vector.print %hash : i32
        return
      }
      """;

  private final StringBuilder functions = new StringBuilder();
  private final StringBuilder drivers = new StringBuilder();
  private final StringBuilder calls = new StringBuilder();

  /** Adds a function, and calls with bounds up to a limit. Some of those are 0 or negative. */
  void add(String name, String function, String matrix, int maxBound, long seed) {
    functions.append(function);
    drivers.append(
        """
        func.func private @run_NAME(%a: index, %b: index, %v: index, %n: index, %m: index, %flag: i1, %transposes: i1) {
          %zero = arith.constant 0 : index
          %x = arith.constant 12345 : i32
          %bytes = memref.alloc() : memref<8112xi8>
          %all = memref.view %bytes[%zero][] : memref<8112xi8> to memref<2028xi32>
          call @fill(%all) : (memref<2028xi32>) -> ()
          %A0 = call @matrix(%bytes, %a) : (memref<8112xi8>, index) -> memref<26x26xi32>
          %B0 = call @matrix(%bytes, %b) : (memref<8112xi8>, index) -> memref<26x26xi32>
          %V0 = memref.view %bytes[%v][] : memref<8112xi8> to memref<676xi32>
          %A = memref.cast %A0 : memref<26x26xi32> to MATRIX
          %B1 = memref.cast %B0 : memref<26x26xi32> to MATRIX
          TRANSPOSE
          %V = memref.cast %V0 : memref<676xi32> to memref<?xi32>
          %result = call @NAME(%A, %B, %V, %n, %m, %x, %flag) : (MATRIX, MATRIX, memref<?xi32>, index, index, i32, i1) -> i32
          call @show(%all, %result) : (memref<2028xi32>, i32) -> ()
          memref.dealloc %bytes : memref<8112xi8>
          return
        }
        """
            .replace(
                "TRANSPOSE",
                (matrix.contains("strided")
                        ? "%T = memref.transpose %B1 (i, j) -> (j, i) : MATRIX to MATRIX\n"
                        : "%T = memref.cast %B1 : MATRIX to MATRIX\n")
                    + "%B = arith.select %transposes, %T, %B1 : MATRIX")
            .replace("MATRIX", matrix)
            .replace("NAME", name));
    Random random = new Random(seed);
    for (int run = 0; run < 10; run++) {
      List<Integer> offsets = PLACEMENTS.get(run < 5 ? run % 2 : run - 5);
      List<String> arguments =
          new ArrayList<>(offsets.stream().map(each -> constant(4 * each + " : index")).toList());
      for (int bound = 0; bound < 2; bound++) {
        arguments.add(
            constant(
                (run == 3 + bound
                        ? random.nextInt(3) - 1
                        : maxBound - random.nextInt(run == 0 ? 1 : maxBound / 2 + 2))
                    + " : index"));
      }
      arguments.addAll(
          List.of(constant(String.valueOf(run % 3 > 0)), constant(String.valueOf(run == 5))));
      calls.append(
          "call @run_%s(%s) : (index, index, index, index, index, i1, i1) -> ()\n"
              .formatted(name, String.join(", ", arguments)));
    }
  }

  private String constant(String value) {
    String name = "%c" + calls.length();
    calls.append(name).append(" = arith.constant ").append(value).append('\n');
    return name;
  }

  /** Returns the program with its functions after some passes. */
  String after(String passes) {
    String module = Core.ir(functions.toString(), passes);
    return module.substring(0, module.lastIndexOf('}'))
        + SUPPORT
        + drivers
        + """
        func.func private @matrix(%bytes: memref<8112xi8>, %at: index) -> memref<26x26xi32> {
          %view = memref.view %bytes[%at][] : memref<8112xi8> to memref<26x26xi32>
          return %view : memref<26x26xi32>
        }
        func.func @main() {
        """
        + calls
        + "return\n}\n}\n";
  }

  /** Returns a counter of the last of some passes. */
  long count(String passes, String counter) {
    List<PassRun> runs = Core.success(functions.toString(), passes).metrics().passes();
    return runs.get(runs.size() - 1).counters().get(counter);
  }
}
