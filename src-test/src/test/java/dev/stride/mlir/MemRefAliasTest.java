package dev.stride.mlir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.analysis.alias.AliasAnalysis;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.Tracer;
import dev.stride.core.support.SourceText;
import dev.stride.testing.Core;
import dev.stride.testing.Runs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Checks the alias analysis on memrefs against the objects that a loop accesses when it runs. */
class MemRefAliasTest {
  private static final int FUNCTIONS = 150;
  private static final String TYPE = "memref<4xi8>";

  private final Random random = new Random(1);

  /** Builds a loop that swaps two buffers, with derived memrefs before it and inside it. */
  private String function(int number) {
    List<String> memrefs = new ArrayList<>(List.of("%a", "%b", "%s", "%g", "%h", "%g2"));
    String before = derive(memrefs, 4);
    String loop =
        "%%r:2 = affine.for %%i = 0 to 3 iter_args(%%x = %s, %%y = %s) -> (T, T) {\n"
            .formatted(pick(memrefs), pick(memrefs));
    memrefs.addAll(List.of("%x", "%y"));
    return ("""
        func.func @f%d(%%c: i1) {
          %%v = arith.constant 0 : i8
          %%cell = memref.alloca() : memref<T>
          %%a = memref.alloc() : T
          %%b = memref.alloc() : T
          %%s = memref.alloca() : T
          %%g = memref.get_global @g : T
          %%h = memref.get_global @h : T
          %%g2 = memref.get_global @g : T
        """
            .formatted(number)
        + before
        + loop
        + derive(memrefs, 6)
        + memrefs.stream()
            .map("affine.store %%v, %s[0] : T\n"::formatted)
            .collect(Collectors.joining())
        + "affine.yield %y, %x : T, T\n}\nreturn\n}\n");
  }

  private String pick(List<String> memrefs) {
    return memrefs.get(random.nextInt(memrefs.size()));
  }

  private String derive(List<String> memrefs, int count) {
    StringBuilder text = new StringBuilder();
    for (int index = 0; index < count; index++) {
      String name = "%m" + memrefs.size();
      String format =
          switch (random.nextInt(6)) {
            case 0 -> "%1$s = arith.select %%c, %2$s, %3$s : T\n";
            case 1 ->
                "memref.store %2$s, %%cell[] : memref<T>\n%1$s = memref.load %%cell[] : memref<T>\n";
            case 2 -> "%1$s = func.call @same(%2$s) : (T) -> T\n";
            case 3 -> "%1$s = memref.alloc() : T\n";
            case 4 -> "%1$s, %1$s.b = memref.distinct_objects %2$s, %3$s : T, T\n";
            default -> "%1$s = memref.cast %2$s : T to T\n";
          };
      text.append(format.formatted(name, pick(memrefs), pick(memrefs)));
      memrefs.addAll(format.contains(".b") ? List.of(name, name + ".b") : List.of(name));
    }
    return text.toString();
  }

  @Test
  void accessesToOneObjectMayAliasAcrossIterations() {
    String text =
        """
        memref.global @g : T = dense<0>
        memref.global @h : T = dense<0>
        func.func @same(%m: T) -> T { return %m : T }
        """
            + IntStream.range(0, FUNCTIONS).mapToObj(this::function).collect(Collectors.joining());
    IrModule module = Core.readMlir(SourceText.of(text.replace("T", TYPE)));
    Runs runs = new Runs(module);
    int[] counts = new int[2];
    for (Operation function : module.functions().subList(1, FUNCTIONS + 1)) {
      AliasAnalysis aliases = new AliasAnalysis(function);
      for (List<RuntimeValue> input : Runs.allInputs(function)) {
        Map<Operation, Set<MemoryObject>> objects = objectsOf(runs, function, input);
        objects.forEach(
            (one, first) ->
                objects.forEach(
                    (other, second) -> {
                      boolean collide = !Collections.disjoint(first, second);
                      boolean mayAlias =
                          aliases.mayAliasAcrossIterations(
                              aliases.locationOf(one),
                              aliases.locationOf(other),
                              block -> block.parent() != function.body());
                      assertThat(mayAlias || !collide).as("%s and %s", one, other).isTrue();
                      counts[0] += collide && one != other ? 1 : 0;
                      counts[1] += mayAlias ? 0 : 1;
                    }));
      }
    }
    assertThat(counts[0]).as("pairs that collide").isGreaterThan(5_000);
    assertThat(counts[1]).as("pairs that are told apart").isGreaterThan(5_000);
  }

  private static Map<Operation, Set<MemoryObject>> objectsOf(
      Runs runs, Operation function, List<RuntimeValue> input) {
    Map<Operation, Set<MemoryObject>> objects = new HashMap<>();
    runs.run(
        function,
        input,
        new Tracer() {
          @Override
          public void accessed(
              Machine machine, MemoryObject object, long offset, long size, boolean writes) {
            objects.computeIfAbsent(machine.currentOp(), op -> new HashSet<>()).add(object);
          }
        });
    return objects;
  }
}
