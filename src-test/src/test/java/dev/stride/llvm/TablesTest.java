package dev.stride.llvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.global.Intrinsics;
import dev.stride.core.dialect.llvm.global.ModuleContents;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.LiteralStruct;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VectorType;
import dev.stride.core.support.Budget;
import dev.stride.core.support.SourceText;
import dev.stride.core.text.llvm.LlvmNotation;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds what we have written down about LLVM against what opt does. */
class TablesTest {
  @BeforeAll
  static void requireLlvm() {
    Llvm.require();
  }

  private static void assertPrintsAsOpt(String ir) {
    String header = "source_filename = \"test\"\n";
    assertThat(Core.ir(header + ir, ""))
        .isEqualTo(Llvm.opt(header + ir, "-S", "-disable-verify").clean());
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n"));
  }

  @Test
  void floatsAreSpeltAlike() {
    Random random = new Random(1);
    assertPrintsAsOpt(
        lines(
            5000,
            index -> {
              int exponent = index % 2 == 0 ? random.nextInt(-12, 12) : random.nextInt(-325, 305);
              return "@g"
                  + index
                  + " = global double "
                  + random.nextInt(-99_999, 99_999) / (int) Math.pow(10, index % 5)
                  + ".0e"
                  + exponent;
            }));
  }

  @Test
  void callingConventionsAreSpeltAlike() {
    String ir = lines(140, number -> "declare cc " + number + " void @f" + number + "()");
    assertThat(Core.ir(ir, "").lines().filter(line -> line.startsWith("declare")))
        .containsExactlyElementsOf(
            Llvm.opt(ir, "-S", "-disable-verify")
                .clean()
                .replace("cc  ", "cc ")
                .lines()
                .filter(line -> line.startsWith("declare"))
                .toList());
  }

  @Test
  void everyAttributeWithoutAnArgumentStandsWhereOptAllowsIt() {
    Map<AttributeKind.Place, String> templates =
        Map.of(
            AttributeKind.Place.FUNCTION, "call void @g() %s",
            AttributeKind.Place.PARAMETER, "call void @g(ptr %s null)",
            AttributeKind.Place.RESULT, "call %s ptr @g()");
    for (AttributeKind kind : EnumSet.range(AttributeKind.ALLOCALIGN, AttributeKind.ZEROEXT)) {
      templates.forEach(
          (place, call) -> {
            String ir =
                "declare void @g() define void @f() { "
                    + call.formatted(kind.spelling())
                    + " ret void }";
            assertThat(Llvm.run("llvm-as", ir, "-disable-verify", "-disable-output").status() == 0)
                .as(ir)
                .isEqualTo(kind.appliesTo(place));
          });
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "target triple = \"x86_64-unknown-linux-gnu\"",
        "target triple = \"aarch64-unknown-linux-gnu\"",
        "target triple = \"riscv64\"",
        "target triple = \"riscv32\"",
        "target triple = \"nvptx64\"",
        "target datalayout = \"e-m:e-i64:64-f80:128-n8:16:32:64-S128\" target triple = \"x86_64-unknown-linux-gnu\"",
        "target datalayout = \"E-p:32:32:64-p1:16:16-i8:8:32-i64:32-f64:32:64-v128:64:128-a:16:32\""
      })
  void sizesAndAlignmentsAreOpts(String target) {
    Random random = new Random(1);
    List<String> types = Stream.generate(() -> randomType(random, 3)).limit(200).toList();
    String ir =
        target
            + lines(
                types.size(),
                index ->
                    "define i64 @f%d(ptr %%p) { alloca %s load %2$s, ptr %%p %%end = getelementptr %2$s, ptr null, i32 1 %%size = ptrtoint ptr %%end to i64 ret i64 %%size }"
                        .formatted(index, types.get(index)));
    assertThat(numbers(Core.ir(ir, ""), "align (\\d+)"))
        .hasSize(2 * types.size())
        .isEqualTo(numbers(Llvm.opt(ir, "-S").clean(), "align (\\d+)"));

    IrModule module = Core.read(SourceText.of(ir));
    DataLayout layout = ModuleContents.of(module.root()).target().layout();
    assertThat(
            module.functions().stream()
                .map(
                    function ->
                        layout.allocSize(AllocaOp.allocatedType(function.body().entry().front()))))
        .isEqualTo(numbers(Llvm.opt(ir, "-S", "-passes=instsimplify").clean(), "ret i64 (\\d+)"));
  }

  private static List<Long> numbers(String text, String regex) {
    return Pattern.compile(regex)
        .matcher(text)
        .results()
        .map(match -> Long.valueOf(match.group(1)))
        .toList();
  }

  private static String randomType(Random random, int depth) {
    List<String> scalars =
        List.of(
            "i1",
            "i8",
            "i16",
            "i24",
            "i32",
            "i64",
            "i128",
            "i200",
            "half",
            "float",
            "double",
            "x86_fp80",
            "fp128",
            "ptr",
            "ptr addrspace(1)");
    String scalar = scalars.get(random.nextInt(scalars.size()));
    Supplier<String> members =
        () ->
            Stream.generate(() -> randomType(random, depth - 1))
                .limit(random.nextInt(4))
                .collect(Collectors.joining(", "));
    return switch (random.nextInt(depth == 0 ? 3 : 7)) {
      case 0, 1 -> scalar;
      case 2 -> "<" + (1 + random.nextInt(5)) + " x " + scalar + ">";
      case 3 -> "[" + random.nextInt(4) + " x " + randomType(random, depth - 1) + "]";
      case 4 -> "<{" + members.get() + "}>";
      default -> "{" + members.get() + "}";
    };
  }

  @Test
  void knownIntrinsicsHaveOptsNamesAndPurity() {
    List<String> calls = new ArrayList<>();
    for (Intrinsic intrinsic : Intrinsics.all()) {
      FunctionType type = someTypeOf(intrinsic);
      Notation notation = new LlvmNotation(new Context(Budget.unlimited()), SourceText.of(""));
      String arguments =
          type.parameters().stream()
              .map(notation::describe)
              .map(each -> each + " " + argumentOf(each))
              .collect(Collectors.joining(", "));
      calls.add(
          "call "
              + notation.describe(type.result())
              + " @llvm."
              + intrinsic.name()
              + "("
              + arguments
              + ")");
    }
    String ir =
        "@t = thread_local global i8 0 define void @f(double %d, <2 x i16> %v, <2 x double> %w, ...) { %a = alloca i8 store i8 0, ptr %a\n"
            + String.join("\n", calls).replace("address(ptr %a", "address(ptr @t")
            + "\nret void } !0 = !{!1} !1 = !{!1, !2} !2 = !{!2}";
    for (String passes : List.of("verify", "dce")) {
      assertThat(callees(Core.ir(ir, passes)))
          .as(passes)
          .isNotEmpty()
          .isEqualTo(callees(Llvm.opt(ir, "-S", "-passes=" + passes).clean()));
    }
  }

  private static List<String> callees(String ir) {
    return Pattern.compile("call .* (@llvm[^(]*)")
        .matcher(ir)
        .results()
        .map(match -> match.group(1))
        .toList();
  }

  private static String argumentOf(String type) {
    return Map.of(
            "double", "%d", "<2 x i16>", "%v", "<2 x double>", "%w", "ptr", "%a", "metadata", "!0")
        .getOrDefault(type, "0");
  }

  /** Searches the signatures over a few types for one that the intrinsic accepts. */
  private static FunctionType someTypeOf(Intrinsic intrinsic) {
    boolean reducesFloats = intrinsic.name().startsWith("vector.reduce.f");
    Type element = reducesFloats ? FloatType.DOUBLE : IntegerType.of(16);
    List<Type> pool =
        List.of(
            IntegerType.I32,
            FloatType.DOUBLE,
            PointerType.DEFAULT,
            IntegerType.I1,
            IntegerType.I8,
            KeywordType.VOID,
            KeywordType.METADATA,
            element,
            new VectorType(2, false, element),
            new LiteralStruct(List.of(IntegerType.I32, IntegerType.I1), false));
    for (int choice = 0; choice < Math.pow(pool.size(), intrinsic.parameterCount() + 1); choice++) {
      List<Type> types =
          IntStream.iterate(choice, rest -> rest / pool.size())
              .limit(intrinsic.parameterCount() + 1)
              .mapToObj(rest -> pool.get(rest % pool.size()))
              .toList();
      FunctionType type = new FunctionType(types.get(0), types.subList(1, types.size()), false);
      if (intrinsic.mangledName(type) != null) {
        return type;
      }
    }
    throw new AssertionError(intrinsic.name() + " accepts no type");
  }
}
