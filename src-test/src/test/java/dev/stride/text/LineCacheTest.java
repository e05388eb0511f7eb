package dev.stride.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.core.ir.Language;
import dev.stride.testing.Core;
import dev.stride.testing.Damage;
import dev.stride.testing.Llvm;
import dev.stride.testing.Mlir;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The oracle is the same text with a comment of its own on each line, so that none repeats. */
class LineCacheTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        // Another type under the same text.
        "%a = add i32 %x, 1\n%b = add i32 %w, 1\n%c = add i32 %x, 1",
        // One value twice, and a value that is defined later.
        "%a = sub i32 %x, %x\n%b = sub i32 %x, %y\n%c = sub i32 %y, %y\n%d = sub i32 %e, %x\n%e = sub i32 %y, %x",
        // A value with the name of a type.
        "%a = load %p, ptr %q\n%b = load %q, ptr %p\n%c = load %p, ptr %p\n%d = load %p, ptr %q",
        // A name in a string or a comment, beside the same one in quotes.
        "call void asm \"%x\", \"r\"(i32 %\"x\")\ncall void asm \"%y\", \"r\"(i32 %\"x\")\ncall void asm \"\", \"\"()",
        "%a = add i32 /* %x */ %\"x\", 1\n%b = add i32 /* %y */ %\"x\", 1\n%c = add i32 0, 0",
        // An instruction that goes on in the next line.
        "%a = load i8, ptr %p\n%b = load i8, ptr %q\n, align 8\n%c = load i8, ptr %p",
        "call void @g()\ncall void @g()\nnounwind\ncall void @g()\n#0\ncall void @g()",
        // Two in one line.
        "%a = add i32 %x, 1 %b = add i32 %y, 1\n%c = add i32 %y, 1 %d = add i32 %x, 1\n%e = add i32 0, 0"
      })
  void instructionsThatOnlyLookAlike(String body) {
    assertReadAlike(
        """
        %%p = type { i8 }
        %%q = type { i64 }
        declare void @g()
        define void @f(i32 %%x, i32 %%y, i64 %%w, ptr %%p, ptr %%q) {
        %s
        ret void
        }
        attributes #0 = { cold }
        """
            .formatted(body),
        ";");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%a = affine.load %m[%i, %j] : memref<4x4xf32>\n%b = affine.load %m[%i, %i] : memref<4x4xf32>\n%c = affine.load %m[%j, %i] : memref<4x4xf32>\n%d = arith.addi %i, %j : index",
        "%r:2 = arith.mului_extended %i, %j : index\n%a = arith.addi %r#1, %i : index\n%b = arith.addi %r#1, %j : index\n%c = arith.addi %r#0, %j : index\n%d = arith.addi %i#1, %j : index\n%e = arith.addi %i, %j : index",
        "%a = arith.addi %i, %j : index\n%b = arith.addi %j, %i : index\nloc(\"here\")\n%c = arith.addi %i, %j : index",
        "%a = arith.addi %i, %j : index\n%b = arith.addi %m, %j : index\n%c = arith.addi %i, %j : index"
      })
  void operationsThatOnlyLookAlike(String body) {
    assertReadAlike(
        "func.func @f(%m: memref<4x4xf32>, %i: index, %j: index) {\n" + body + "\nreturn\n}\n",
        "//");
  }

  @Test
  void aFrontEndsOutputWholeAndDamaged() {
    Llvm.require();
    Random random = new Random(1);
    Map<String, String> comments =
        new TreeMap<>(
            Map.of(
                Llvm.lower("control.c", Llvm.RAW),
                ";",
                Mlir.imported("control.c", Llvm.RAW),
                "//"));
    comments.forEach(
        (ir, comment) -> {
          assertReadAlike(ir, comment);
          for (int round = 0; round < 150; round++) {
            assertReadAlike(Damage.anywhere(ir, random) + "\n", comment);
          }
        });
  }

  private static void assertReadAlike(String ir, String comment) {
    List<String> lines = ir.lines().toList();
    String distinct =
        IntStream.range(0, lines.size())
            .mapToObj(index -> lines.get(index) + " " + comment + " " + index + "\n")
            .collect(Collectors.joining());
    Language language = comment.equals(";") ? Language.LLVM : Language.MLIR;
    assertThat(outcome(ir, language)).isEqualTo(outcome(distinct, language));
  }

  private static String outcome(String ir, Language language) {
    CompileResult result = Core.compileAs(language, ir, "", Option.GENERIC);
    return result instanceof CompileResult.Success success
        ? success.ir().toString()
        : result.diagnostics().get(0).code() + " " + result.diagnostics().get(0).message();
  }
}
