package dev.stride.validate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.Option;
import dev.stride.core.validate.FunctionVerdict;
import dev.stride.core.validate.Validation;
import dev.stride.core.validate.Verdict;
import dev.stride.testing.Core;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A verdict of agreement needs runs that could have shown a difference. */
class EvidenceTest {
  private static final String PRODUCT =
      """
      @a = global [SIZE x double] zeroinitializer
      @b = global [SIZE x double] zeroinitializer
      define void @f() {
      entry:
        br label %loop
      loop:
        %i = phi i64 [ 0, %entry ], [ %next, %loop ]
        %p = getelementptr double, ptr @a, i64 %i
        %q = getelementptr double, ptr @b, i64 %i
        %x = load double, ptr %p
        %y = load double, ptr %q
        %z = fmul double %x, %y
        store double %z, ptr %p
        %next = add i64 %i, 1
        %more = icmp ult i64 %next, SIZE
        br i1 %more, label %loop, label %end
      end:
        ret void
      }
      """
          .replace("SIZE", "20000");

  private static final String COPY =
      """
      func.func @f(%a: memref<NxNxf32>, %b: memref<NxNxf32>) {
        affine.for %i = 0 to N {
          affine.for %j = 0 to N {
            %v = affine.load %a[FIRST, SECOND] : memref<NxNxf32>
            affine.store %v, %b[FIRST, SECOND] : memref<NxNxf32>
          }
        }
        return
      }
      """;

  @Test
  void aLongRunHasDataInTheGlobals() {
    Rewrites.checkModules(
        Verdict.DIFFERS, PRODUCT, PRODUCT.replace("double %x, %y", "double %x, %x"));
    Rewrites.checkModules(
        Verdict.AGREED, PRODUCT, PRODUCT.replace("double %x, %y", "double %y, %x"));
  }

  @Test
  void tooLittleTimeIsInconclusiveAndSaysWhatToDo() {
    Validation hurried = Rewrites.compare(PRODUCT, PRODUCT, 50, false);
    assertThat(hurried.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(hurried.reason()).contains("timeoutMs");
  }

  @Test
  void aCalleeThatExitsTestsNothingAfterIt() {
    String calling =
        "declare void @hook() "
            + PRODUCT.replace("@f()", "@work()").replace("define", "define internal");
    String before = calling + " define void @f() { call void @hook() call void @work() ret void }";
    String after = calling + " define void @f() { call void @hook() ret void }";
    assertThat(Rewrites.compare(before, after, 50, false).functions())
        .extracting(FunctionVerdict::verdict)
        .doesNotContain(Verdict.AGREED);
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 200})
  void overlapsCountAtEverySizeUnlessMemrefsAreDistinct(int size) {
    String rows = copy(size, "%i", "%j");
    String columns = copy(size, "%j", "%i");
    Validation shared = Rewrites.compare(rows, columns, 1000, false);
    assertThat(shared.verdict()).isEqualTo(Verdict.DIFFERS);
    assertThat(shared.reason()).contains("'%a' and '%b' overlap", "distinctMemrefs");
    assertThat(Rewrites.compare(rows, columns, 1000, true).verdict()).isEqualTo(Verdict.AGREED);
    Validation wrong =
        Rewrites.compare(rows, columns.replace("%a[%j, %i]", "%a[%i, %j]"), 1000, false);
    assertThat(wrong.verdict()).isEqualTo(Verdict.DIFFERS);
    assertThat(wrong.reason()).doesNotContain("overlap");
  }

  private static String copy(int size, String first, String second) {
    return COPY.replace("FIRST", first)
        .replace("SECOND", second)
        .replace("N", Integer.toString(size));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      DIFFERS | ret void | br label %l l: br label %l
      DIFFERS | ret void | br label %l l: %i = phi i8 [ 0, %0 ], [ %n, %l ] %n = add i8 %i, 2 %c = icmp ne i8 %n, %x br i1 %c, label %l, label %e e: ret void
      AGREED  | ret void | br label %l l: %i = phi i8 [ 0, %0 ], [ %n, %l ] %n = add i8 %i, 1 %c = icmp ne i8 %n, %x br i1 %c, label %l, label %e e: ret void
      DIFFERS | ret void | %s = alloca i8 br label %l l: store i8 %x, ptr %s br label %l
      DIFFERS | call void @hook() ret void | br label %l l: call void @hook() br label %l
      AGREED  | br label %l l: br label %l | br label %l l: br label %m m: br label %l
      INCONCLUSIVE | %c = icmp eq i8 %x, 3 br label %l l: br i1 %c, label %l, label %e e: ret void | ret void
      AGREED  | %c = icmp eq i8 %x, 3 br label %l l: br i1 %c, label %l, label %e, !llvm.loop !0 e: ret void | ret void
      """)
  void termination(Verdict expected, String before, String after) {
    String prelude = "declare void @hook() !0 = distinct !{!0, !{!\"llvm.loop.mustprogress\"}}";
    String format = "void @f(i8 noundef %%x) { %s }";
    Rewrites.check(expected, prelude, format.formatted(before), format.formatted(after));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      DIFFERS | define void @g() { ret void } | declare void @g()
      DIFFERS | define void @g() { ret void } | define internal void @g() { ret void }
      AGREED  | define internal void @g() { ret void } | ``
      AGREED  | define linkonce_odr void @g() { ret void } | ``
      AGREED  | `` | define void @g() { ret void }
      DIFFERS | @k = global i32 1 | ``
      DIFFERS | @k = constant i32 1 | @k = constant i32 2
      DIFFERS | @k = global [2 x i32] [i32 1, i32 0] | @k = global [2 x i32] [i32 1, i32 5]
      DIFFERS | @k = constant i32 1 | @k = constant i64 1
      DIFFERS | @k = global i32 1 | @k = constant i32 1
      AGREED  | @k = constant i32 undef | @k = constant i32 2
      AGREED  | @k = internal constant i32 1 | @k = internal constant i32 2
      AGREED  | @s = private constant i8 1 @k = constant ptr @s | @t = private constant i8 1 @k = constant ptr @t
      DIFFERS | @s = private constant i8 1 @k = constant ptr @s | @s = private constant i8 2 @k = constant ptr @s
      """)
  void exportedSymbols(Verdict expected, String before, String after) {
    String shared = " define void @f() { ret void }";
    Rewrites.checkModules(expected, before + shared, after + shared);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      DIFFERS | func.func @g() { return } | ``
      AGREED  | func.func private @g() { return } | ``
      DIFFERS | memref.global constant @k : memref<i32> = dense<1> | memref.global constant @k : memref<i32> = dense<2>
      AGREED  | memref.global "private" constant @k : memref<i32> = dense<1> | ``
      AGREED  | llvm.func internal @g() { llvm.return } | ``
      """)
  void exportedSymbolsOfMlir(Verdict expected, String before, String after) {
    String shared = "\nfunc.func @f() { return }";
    Rewrites.checkModules(expected, before + shared, after + shared);
  }

  @Test
  void theBoundsOfAVectorPointIntoOneArray() {
    String sum =
        """
        define i32 @f(ptr %vector) {
        entry:
          %begin = load ptr, ptr %vector
          %field = getelementptr ptr, ptr %vector, i64 1
          %end = load ptr, ptr %field
          br label %test
        test:
          %p = phi ptr [ %begin, %entry ], [ %next, %body ]
          %s = phi i32 [ 0, %entry ], [ %t, %body ]
          %done = icmp eq ptr %p, %end
          br i1 %done, label %exit, label %body
        body:
          %x = load i32, ptr %p
          %t = add i32 %s, %x
          %next = getelementptr i32, ptr %p, i64 1
          br label %test
        exit:
          ret i32 %s
        }
        """;
    Rewrites.checkModules(Verdict.AGREED, sum, sum.replace("%s, %x", "%x, %s"));
    Rewrites.checkModules(Verdict.DIFFERS, sum, sum.replace("add i32", "xor i32"));
  }

  @Test
  void aVacuousProofSaysSo() {
    FunctionVerdict found =
        Rewrites.check(Verdict.AGREED, "", "i32 @f() { unreachable }", "i32 @f() { ret i32 0 }");
    assertThat(found.reason()).contains("undefined on every input");
  }

  @Test
  void aLocalVariableMayShrinkToABit() {
    Rewrites.checkModules(
        Verdict.AGREED,
        "@k = internal global i8 5 define i8 @f() { %v = load i8, ptr @k store i8 9, ptr @k ret i8 %v }",
        "@k = internal global i1 0 define i8 @f() { %b = load i1, ptr @k store i1 1, ptr @k %v = select i1 %b, i8 9, i8 5 ret i8 %v }");
  }

  @Test
  void aLongMainIsComparedWithoutItsCallees() {
    String program =
        """
        declare void @report(i64)
        define i64 @sum(i64 %n) {
        entry:
          %s = alloca i64
          store i64 0, ptr %s
          br label %loop
        loop:
          %old = load i64, ptr %s
          %next = add i64 %old, 1
          store i64 %next, ptr %s
          %more = icmp ult i64 %next, %n
          br i1 %more, label %loop, label %end
        end:
          ret i64 %next
        }
        define i32 @main() {
          %n = alloca i64
          store i64 100000000000, ptr %n
          %count = load i64, ptr %n
          %total = call i64 @sum(i64 %count)
          call void @report(i64 %total)
          ret i32 0
        }
        """;
    Validation validation = Core.success(program, "mem2reg", Option.VALIDATE).validation();
    assertThat(validation.verdict()).as(validation.reason()).isEqualTo(Verdict.AGREED);
    assertThat(validation.functions())
        .extracting(FunctionVerdict::name)
        .containsExactly("sum", "main");
  }
}
