package dev.stride.dependence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.Option;
import dev.stride.testing.Core;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The loops' verdicts without all pairs are those that all pairs give. */
class VerdictTest {
  private static final String LLVM =
      """
      @g = global [64 x i32] zeroinitializer
      @h = global [64 x i32] zeroinitializer
      declare void @writes(ptr)
      declare void @reads() memory(read)
      define void @f(ptr %a, ptr %b, ptr noalias %c, ptr noalias %d, i1 %which) {
      entry:
        %own = alloca [64 x i32]
        %shown = alloca [64 x i32]
        call void @writes(ptr %shown)
        %loaded = load ptr, ptr %a
        %either = select i1 %which, ptr %own, ptr @g
        br label %loop
      loop:
        %i = phi i64 [ 0, %entry ], [ %next, %loop ]
        %next = add nsw i64 %i, 1
        BODY
        %more = icmp slt i64 %next, 32
        br i1 %more, label %loop, label %done
      done:
        ret void
      }
      """;

  private static final String MLIR =
      """
      memref.global @g : memref<64xi32>
      memref.global @h : memref<64xi32>
      func.func @f(%a: memref<64xi32>, %b: memref<64xi32>, %c: memref<64xi32> {llvm.noalias},
                   %which: i1, %x: i32) {
        %own = memref.alloca() : memref<64xi32>
        %heap = memref.alloc() : memref<64xi32>
        %g = memref.get_global @g : memref<64xi32>
        %again = memref.get_global @g : memref<64xi32>
        %h = memref.get_global @h : memref<64xi32>
        %p, %q = memref.distinct_objects %a, %b : memref<64xi32>, memref<64xi32>
        %either = arith.select %which, %own, %g : memref<64xi32>
        affine.for %i = 0 to 32 {
          BODY
        }
        return
      }
      """;

  private final Random random = new Random(1);
  private final List<Object> verdicts = new ArrayList<>();

  private String oneOf(String choices) {
    String[] words = choices.split(" ", -1);
    return words[random.nextInt(words.length)];
  }

  private static List<Object> verdictsOf(String ir, String pass) {
    Map<String, Object> data = Core.success(ir, pass, Option.STRUCTURED).analyses().get(0).data();
    return ((List<?>) data.get("loops"))
        .stream().<Object>map(loop -> ((Map<?, ?>) loop).get("parallel")).toList();
  }

  private void compare(String ir) {
    List<Object> expected = verdictsOf(ir, "print<da>");
    assertThat(verdictsOf(ir, "print<da><no-pairs>")).as(ir).isEqualTo(expected);
    verdicts.addAll(expected);
  }

  @Test
  void nestsOnOneArray() {
    for (int round = 0; round < 60; round++) {
      RandomNest nest = RandomNest.generate(random);
      compare(nest.toLlvm(RandomNest.Spelling.TYPED));
      compare(nest.toMlir());
    }
    assertThat(verdicts).contains(true, false);
  }

  @Test
  void objectsOfEachKindInLlvm() {
    for (int round = 0; round < 600; round++) {
      StringBuilder body = new StringBuilder();
      for (int access = 0; access < 3; access++) {
        String base = oneOf("%a %b %c %d @g @h %own %shown %loaded %either");
        String index = oneOf("%i %i %next");
        body.append("%%p%d = getelementptr i32, ptr %s, i64 %s\n".formatted(access, base, index));
        String use =
            switch (random.nextInt(16)) {
              case 0 -> "call void @reads()";
              case 1 -> "call void @writes(ptr %p#)";
              case 2, 3, 4, 5, 6, 7 -> "store i32 0, ptr %p#";
              default -> "%l# = load i32, ptr %p#";
            };
        body.append(use.replace("#", "" + access)).append('\n');
      }
      compare(LLVM.replace("BODY", body));
    }
    assertThat(verdicts).contains(true, false);
  }

  @Test
  void objectsOfEachKindInMlir() {
    for (int round = 0; round < 600; round++) {
      StringBuilder body = new StringBuilder();
      for (int access = 0; access < 3; access++) {
        body.append(random.nextBoolean() ? "affine.store %x, " : "%l" + access + " = affine.load ")
            .append(oneOf("%a %b %c %own %heap %g %again %h %p %q %either"))
            .append("[%i + " + oneOf("0 0 1") + "] : memref<64xi32>\n");
      }
      compare(MLIR.replace("BODY", body));
    }
    assertThat(verdicts).contains(true, false);
  }

  @Test
  void hiddenLocalsDoNotMaskOneThatEscapes() {
    String body =
        """
        %first = getelementptr i32, ptr %own, i64 %i
        store i32 0, ptr %first
        %second = getelementptr i32, ptr %c, i64 %i
        store i32 0, ptr %second
        %third = getelementptr i32, ptr %shown, i64 %i
        store i32 0, ptr %third
        %l = load i32, ptr %loaded
        """;
    compare(LLVM.replace("BODY", body));
    assertThat(verdicts).containsExactly(false);
  }

  @Test
  void aReadOfTheWrittenArrayDoesNotMaskAnotherThatMayOverlap() {
    String body =
        """
        %first = getelementptr i32, ptr %a, i64 %i
        %old = load i32, ptr %first
        %other = load i32, ptr %b
        store i32 0, ptr %first
        """;
    compare(LLVM.replace("BODY", body));
    assertThat(verdicts).containsExactly(false);
  }

  @Test
  void theTextHasALineForEachLoop() {
    String store = "%p = getelementptr i32, ptr %c, i64 %i\nstore i32 0, ptr %p\n";
    String load = "%q = getelementptr i32, ptr %c, i64 %next\n%l = load i32, ptr %q";
    assertThat(Core.success(LLVM.replace("BODY", store), "print<da><no-pairs>").output().toString())
        .endsWith("'f':\nLoop %loop: parallel\n");
    assertThat(
            Core.success(LLVM.replace("BODY", store + load), "print<da><no-pairs>")
                .output()
                .toString())
        .endsWith("Loop %loop: carries flow [-1] between the 'store' on %c and the 'load' on %c\n");
  }
}
