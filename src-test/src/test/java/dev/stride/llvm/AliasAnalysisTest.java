package dev.stride.llvm;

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
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds the alias analysis against the bytes that accesses touch, on every input. */
class AliasAnalysisTest {
  private static final String[] TYPES = {"i8", "i16", "i32", "{ i8, i16 }"};

  private record TracedAccess(Operation op, MemoryObject object, long offset, long size) {
    boolean overlaps(TracedAccess other) {
      return object == other.object
          && offset < other.offset + other.size
          && other.offset < offset + size;
    }
  }

  private final Random random = new Random(1);

  private String pick(List<String> choices) {
    return choices.get(random.nextBoolean() ? choices.size() - 1 : random.nextInt(choices.size()));
  }

  private String function(int number) {
    List<String> pointers = new ArrayList<>();
    StringBuilder text =
        new StringBuilder(
            """
        define void @f%d(i3 %%x, i3 %%y, i1 %%c) {
          %%a = alloca [512 x i8]
          %%b = alloca [512 x i8]
          %%m = call noalias ptr @malloc(i64 512)
          %%sure = add nsw i3 %%x, 1
          %%wraps = add i3 %%x, 1
          %%wide = sext i3 %%x to i64
          %%less = sub i64 %%wide, 1
          %%plain = zext i3 %%x to i64
        """
                .formatted(number));
    for (String object : List.of("%a", "%b", "%m", "@g", "@h")) {
      pointers.add("%p" + pointers.size());
      text.append(
          "  %s = getelementptr i8, ptr %s, i64 256\n"
              .formatted(pointers.get(pointers.size() - 1), object));
    }
    while (pointers.size() < 16) {
      String name = "%p" + pointers.size();
      text.append(derive(name, pointers))
          .append(
              "\n  store %s zeroinitializer, ptr %s, align 1\n"
                  .formatted(TYPES[random.nextInt(3)], name));
      pointers.add(name);
    }
    return text + "  ret void\n}\n";
  }

  private String derive(String name, List<String> pointers) {
    String base = pick(pointers);
    String index =
        pick(
            List.of(
                "i3 %x",
                "i3 %y",
                "i3 %sure",
                "i3 %wraps",
                "i64 %wide",
                "i64 %less",
                "i64 %plain",
                "i64 -1",
                "i8 2",
                "i64 1"));
    return switch (random.nextInt(11)) {
      case 0 -> "  %s = select i1 %%c, ptr %s, ptr %s".formatted(name, base, pick(pointers));
      case 1 -> "  store ptr %2$s, ptr @cell\n  %1$s = load ptr, ptr @cell".formatted(name, base);
      case 2 ->
          "  %1$s.n = ptrtoint ptr %2$s to i64\n  %1$s = inttoptr i64 %1$s.n to ptr"
              .formatted(name, base);
      case 3 -> "  %s = call ptr @same(ptr %s)".formatted(name, base);
      case 4 -> "  %s = getelementptr { i8, i16 }, ptr %s, %s, i32 1".formatted(name, base, index);
      case 5 ->
          """
            %1$s.n = ptrtoint ptr %2$s to i64
            %1$s.m = sub i64 %1$s.n, 16
            %1$s = getelementptr i8, ptr inttoptr (i64 16 to ptr), i64 %1$s.m
          """
              .formatted(name, base);
      default ->
          "  %s = getelementptr %s, ptr %s, %s"
              .formatted(name, TYPES[random.nextInt(TYPES.length)], base, index);
    };
  }

  @Test
  void accessesThatAreSaidToBeApartNeverOverlap() {
    IrModule module =
        Core.read(
            SourceText.of(
                """
        @g = global [512 x i8] zeroinitializer
        @h = global [512 x i8] zeroinitializer
        @cell = global ptr null
        declare ptr @malloc(i64)
        define ptr @same(ptr %p) { ret ptr %p }
        """
                    + IntStream.range(0, 150)
                        .mapToObj(this::function)
                        .collect(Collectors.joining())));
    Runs runs = new Runs(module);
    int[] counts = new int[2];
    for (Operation function : module.functions().subList(1, 151)) {
      AliasAnalysis aliases = new AliasAnalysis(function);
      Runs.allInputs(function)
          .forEach(input -> check(aliases, trace(runs, function, input), counts));
    }
    assertThat(counts[0]).as("pairs that overlap").isGreaterThan(10_000);
    assertThat(counts[1]).as("pairs in one object that are told apart").isGreaterThan(10_000);
  }

  private static List<TracedAccess> trace(Runs runs, Operation function, List<RuntimeValue> input) {
    List<TracedAccess> trace = new ArrayList<>();
    runs.run(
        function,
        input,
        new Tracer() {
          @Override
          public void accessed(
              Machine machine, MemoryObject object, long offset, long size, boolean writes) {
            trace.add(new TracedAccess(machine.currentOp(), object, offset, size));
          }
        });
    return trace;
  }

  private static void check(AliasAnalysis aliases, List<TracedAccess> trace, int[] counts) {
    for (TracedAccess one : trace) {
      for (TracedAccess other : trace) {
        if (!one.equals(other) && one.object == other.object) {
          boolean mayOverlap =
              aliases.mayAlias(aliases.locationOf(one.op), aliases.locationOf(other.op));
          assertThat(mayOverlap || !one.overlaps(other)).isTrue();
          counts[0] += one.overlaps(other) ? 1 : 0;
          counts[1] += mayOverlap ? 0 : 1;
        }
      }
    }
  }
}
