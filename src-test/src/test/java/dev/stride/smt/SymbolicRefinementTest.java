package dev.stride.smt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.PartialBits;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.validate.smt.SmtSolver;
import dev.stride.core.validate.smt.SolverAnswer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Chosen rewrites, at widths that brute force cannot cover. */
class SymbolicRefinementTest {
  private static final SolverAnswer PROVED = new SolverAnswer.Proved(false);

  private static final SmtSolver FORBIDDEN =
      (script, maxNanos, budget) -> {
        throw new AssertionError("the solver was called");
      };

  /** Makes two functions of {@code %x} and {@code %y}, whose lines are divided by semicolons. */
  private static Rewrite rewrite(String type, String src, String tgt, String declarations) {
    String function = "define T @%s(T %%x, T %%y) {\nentry:\n%s\n}\n";
    return new Rewrite(
        (declarations + function.formatted("src", src) + function.formatted("tgt", tgt))
            .replace("; ", "\n")
            .replaceAll("\\bT\\b", type));
  }

  private static List<@Nullable RuntimeValue> counterexample(Rewrite rewrite) {
    SolverAnswer answer = rewrite.check();
    assertThat(answer).isInstanceOf(SolverAnswer.Counterexample.class);
    return ((SolverAnswer.Counterexample) answer).arguments();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %r = add T %x, %x; ret T %r | %r = shl T %x, 1; ret T %r
          %r = mul T %x, %y; %s = add T %r, %x; ret T %s | %r = mul T %y, %x; %s = add T %x, %r; ret T %s
          %r = add nsw T %x, %y; ret T %r | %r = add T %x, %y; ret T %r
          %r = add T %x, undef; ret T %r | ret T 5
          %r = mul T undef, 2; ret T %r | ret T 6
          ret T poison | ret T undef
          %v = insertelement <2 x T> poison, T %x, i8 0; %s = shufflevector <2 x T> %v, <2 x T> poison, <2 x i32> zeroinitializer; %r = call T @llvm.vector.reduce.add.v2i32(<2 x T> %s); ret T %r | %r = add T %x, %x; ret T %r
          ret T undef | %f = freeze T poison; ret T %f
          ret T %x | %f = freeze T %x; ret T %f
          %f = freeze T %x; %r = mul T %f, 2; ret T %r | %f = freeze T %x; %r = add T %f, %f; ret T %r
          %f = freeze T %x; %r = add T %f, %y; ret T %r | %f = freeze T %x; %r = add T %y, %f; ret T %r
          %f = freeze T undef; %r = sub T %f, %f; ret T %r | ret T 0
          switch T %x, label %a []; a:; %f = freeze T %x; ret T %f | ret T %x
          %p = alloca T; %r = load T, ptr %p; ret T %r | ret T 7
          %p = alloca T; call void @llvm.lifetime.start.p0(ptr %p); store T %x, ptr %p; %r = load T, ptr %p; call void @llvm.lifetime.end.p0(ptr %p); ret T %r | ret T %x
          ret T add (T 1, T bitcast (<2 x i16> <i16 1, i16 0> to T)) | ret T 2
          """)
  void proves(String src, String tgt) {
    assertThat(rewrite("i32", src, tgt, "").check()).isEqualTo(PROVED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          number | ret T 0 | ret T undef
          number | ret T undef | ret T poison
          number | %r = mul T undef, 2; ret T %r | ret T 7
          number | %f = freeze T undef; ret T %f | ret T undef
          number | %f = freeze T undef; %r = sub T %f, %f; ret T %r | %r = sub T undef, undef; ret T %r
          number | ret T 0 | %p = alloca T; %a = load T, ptr %p; %r = xor T %a, %a; ret T %r
          number | ret T 0 | %d = udiv T 1, undef; ret T 0
          poison | ret T undef | ret T %x
          poison | %f = freeze T %x; ret T %f | ret T %x
          poison | ret T 0 | %r = and T %x, 0; ret T %r
          undef | %r = mul T %x, 2; ret T %r | %r = add T %x, %x; ret T %r
          undef | %r = and T %x, 0; ret T %r | %r = sub T %x, %x; ret T %r
          undef | %c = icmp ule T 0, %x; br i1 %c, label %a, label %a; a:; %f = freeze T %x; ret T %f | ret T %x
          """)
  void needsAFirstArgumentThatIs(String kind, String src, String tgt) {
    RuntimeValue first = counterexample(rewrite("i32", src, tgt, "")).get(0);

    assertThat(first)
        .isInstanceOf(
            switch (kind) {
              case "number" -> Bits.class;
              case "undef" -> PartialBits.class;
              default -> RuntimeValue.Marker.class;
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          i32 | %m = mul T %x, 1103515245; %c = icmp eq T %m, 12345; %r = zext i1 %c to T; ret T %r | %r = and T %x, 0; ret T %r
          i64 | %m = mul T %x, 6364136223846793005; %h = lshr T %m, 29; %v = xor T %m, %h; %c = icmp eq T %v, 81985529216486895; %r = select i1 %c, T 1, T %y; ret T %r | ret T %y
          i64 | %a = xor T %x, 1234567890123; %r = sub T 0, %a; ret T %r | %a = xor T %x, 1234567890123; %r = sub nsw T 0, %a; ret T %r
          i128 | ret T %y | %d = add T %x, 36893488147419103232123; %q = udiv T 0, %d; ret T %y
          """)
  void findsOneRareValue(String type, String src, String tgt) {
    Rewrite rewrite = rewrite(type, src, tgt, "");
    List<RuntimeValue> arguments = counterexample(rewrite);

    assertThat(arguments).allMatch(Numbers::isDefined);
    assertThat(rewrite.differsOn(arguments)).isTrue();
  }

  @Test
  void aSourceThatIsAlwaysUndefinedIsRefinedVacuously() {
    for (String src :
        List.of(
            "unreachable",
            "%r = udiv T %x, 0; ret T %r",
            "br i1 undef, label %a, label %a; a:; ret T 0")) {
      assertThat(rewrite("i8", src, "ret T 1", "").check())
          .isEqualTo(new SolverAnswer.Proved(true));
    }
  }

  @Test
  void theByteOrderDecidesWhichLaneIsLow() {
    String src =
        "%v = bitcast T %x to <2 x i8>; %e = extractelement <2 x i8> %v, i8 $; %r = zext i8 %e to T; ret T %r";
    String tgt = "%r = and T %x, 255; ret T %r";
    String big = "target datalayout = \"E\"\n";

    assertThat(rewrite("i16", src.replace("$", "0"), tgt, "").check()).isEqualTo(PROVED);
    assertThat(rewrite("i16", src.replace("$", "1"), tgt, big).check()).isEqualTo(PROVED);
    assertThat(counterexample(rewrite("i16", src.replace("$", "0"), tgt, big))).hasSize(2);
  }

  @Test
  void aTableEqualsItsSwitchUnlessItsAddressCanWrap() {
    String table = "@t = constant [3 x i32] [i32 5, i32 9, i32 2]\n";
    String load =
        "%p = getelementptr $ [3 x i32], ptr @t, i64 0, T %x; %e = load i32, ptr %p; %r = zext i32 %e to T; ret T %r";
    String cases =
        "switch T %x, label %u [T 0, label %a T 1, label %b T 2, label %c]; a:; ret T 5; b:; ret T 9; c:; ret T 2; u:; unreachable";

    assertThat(rewrite("i64", cases, load.replace("$", "inbounds nuw"), table).check())
        .isEqualTo(PROVED);
    assertThat(rewrite("i64", load.replace("$", "inbounds"), cases, table).check())
        .isEqualTo(PROVED);
    Rewrite wrapping = rewrite("i64", load.replace("$", ""), cases, table);
    assertThat(wrapping.differsOn(counterexample(wrapping))).isTrue();
  }

  private static String loop(String start, String step, String limit) {
    return "br label %l; l:; %i = phi T ["
        + start
        + ", %entry], [%n, %l]; %n = "
        + step
        + "; %c = icmp eq T %n, "
        + limit
        + "; br i1 %c, label %e, label %l; e:; ret T %n";
  }

  @Test
  void aLoopIsProvedOnlyIfItCannotExceedTheBound() {
    assertThat(rewrite("i32", loop("0", "add T %i, 1", "500"), "ret T 500", "").check())
        .isEqualTo(PROVED);
    assertThat(rewrite("i16", loop("%x", "lshr T %i, 1", "0"), "ret T 0", "").check())
        .isEqualTo(PROVED);
    assertThat(rewrite("i32", loop("0", "add T %i, 1", "%x"), "ret T %x", "").check())
        .isInstanceOf(SolverAnswer.Unknown.class);
  }

  @Test
  void aTargetThatMayNotEndIsNotProved() {
    String src = "switch T %x, label %a []; a:; ret T 0";

    assertThat(rewrite("i8", src, loop("%x", "ashr T %i, 1", "0"), "").check())
        .isInstanceOf(SolverAnswer.Unknown.class);
    assertThat(rewrite("i8", src, "br label %l; l:; br label %l", "").check())
        .isInstanceOf(SolverAnswer.Unknown.class);
  }

  @Test
  void aCycleWithTwoEntriesIsNotProvedFromItsFirstRound() {
    String tgt =
        "%c = icmp eq T %x, 0; br i1 %c, label %a, label %b; "
            + "a:; %i = phi T [0, %entry], [%m, %b]; %n = add T %i, 1; br label %b; "
            + "b:; %j = phi T [0, %entry], [%n, %a]; %m = add T %j, 1; %d = icmp ult T %m, 9; br i1 %d, label %a, label %e; "
            + "e:; ret T %m";
    Rewrite rewrite = rewrite("i8", "switch T %x, label %a []; a:; ret T 10", tgt, "");

    assertThat(rewrite.differsOn(counterexample(rewrite))).isTrue();
  }

  @Test
  void anUnusedParameterMayBeAnything() {
    Rewrite rewrite =
        new Rewrite(
            """
            define i8 @src(ptr noundef %p, float %f, i8 %x) {
              %spill = alloca ptr
              store ptr %p, ptr %spill
              ret i8 %x
            }
            define i8 @tgt(ptr noundef readnone captures(none) %p, float %f, i8 range(i8 8, 7) %x) { ret i8 %x }
            """);

    assertThat(counterexample(rewrite)).containsExactly(null, null, new Bits(7));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "define i8 @tgt(ptr %p, i8 %x) noreturn { ret i8 %x }",
        "define i8 @tgt(ptr %p, i8 %x) speculatable { ret i8 %x }",
        "define i8 @tgt(ptr %p, i8 returned %x) { ret i8 %x }",
        "define i8 @tgt(ptr noundef %p, i8 %x) { ret i8 %x }",
        "define i8 @tgt(ptr dereferenceable(1) %p, i8 %x) { ret i8 %x }",
        "define i8 @tgt(ptr %p, i16 %x) { ret i8 0 }",
        "BODY %r = add i8 %x, 0, !unheard !{}; ret i8 %r }",
        "BODY %r = load i8, ptr %p; ret i8 %x }",
        "BODY call void @llvm.assume(i1 true) [\"nonnull\"(ptr %p)]; ret i8 %x }",
        "BODY %r = call fastcc i8 @f(i8 %x); ret i8 %r }; define i8 @f(i8 %x) { ret i8 %x }",
        "BODY %r = call i8 @f(i8 %x) noreturn; ret i8 %r }; define i8 @f(i8 %x) { ret i8 %x }",
        "BODY %r = call i8 @f(i8 %x); ret i8 %r }; define weak i8 @f(i8 %x) { ret i8 %x }",
        "BODY %r = call i8 @f(i8 %x); ret i8 %x }; define i8 @f(i8 %x) { %r = call i8 @f(i8 %x); ret i8 %r }",
        "BODY call void @f(); ret i8 %x }; declare void @f()",
        "BODY %r = call i8 @llvm.scmp.i8.i8(i8 %x); ret i8 %x }; declare i8 @llvm.scmp.i8.i8(i8)",
        "BODY %a = alloca i8; store volatile i8 %x, ptr %a; ret i8 %x }",
        "BODY %a = alloca i8; store i8 %x, ptr %a, align 64; ret i8 %x }",
        "BODY %a = alloca i8; store i16 0, ptr %a, align 1; ret i8 %x }",
        "BODY %a = alloca i8, i32 0; store i8 %x, ptr %a; ret i8 %x }",
        "BODY %a = alloca i8; store i8 %x, ptr %a; call void @llvm.lifetime.start.p0(ptr %a); ret i8 %x }",
        "BODY %z = load i8, ptr @g; %r = add i8 %x, %z; ret i8 %r }; @g = global i8 0",
        "BODY %z = load i8, ptr @g; %r = add i8 %x, %z; ret i8 %r }; @g = weak constant i8 0",
        "BODY %a = alloca ptr; store ptr %p, ptr %a; %q = load ptr, ptr %a, !noundef !{}; ret i8 %x }",
        "BODY store i8 0, ptr @g; ret i8 %x }; @g = constant i8 0",
      })
  void refusesWhatItDoesNotModel(String tgt) {
    Rewrite rewrite =
        new Rewrite(
            "define i8 @src(ptr %p, i8 %x) { ret i8 %x }\n"
                + tgt.replace("BODY", "define i8 @tgt(ptr %p, i8 %x) {").replace("; ", "\n"));

    assertThat(rewrite.check(FORBIDDEN, Rewrite.STEPS)).isInstanceOf(SolverAnswer.Unknown.class);
  }

  private static Rewrite inMlir(String attributes, String body) {
    return new Rewrite(
        """
        llvm.mlir.global private constant @t(dense<[0, 0]> : tensor<2xi8>) : !llvm.array<2 x i8>
        llvm.func @id(%%x: i8) -> i8 { llvm.return %%x : i8 }
        llvm.func @src(%%x: i8) -> i8 { llvm.return %%x : i8 }
        llvm.func @tgt(%%x: i8 %s) -> i8 {
          %%one = llvm.mlir.constant(1 : i64) : i64
          %s
          llvm.return %%r : i8
        }
        """
            .formatted(attributes, body.replace("; ", "\n")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Proved | | %d = llvm.sub %x, %x : i8; %r = llvm.add %x, %d : i8
          Proved | | llvm.br ^a(%x : i8); ^a(%y: i8):; %r = llvm.call @id(%y) : (i8) -> i8
          Proved | | %p = llvm.alloca %one x i8 : (i64) -> !llvm.ptr; llvm.store %x, %p : i8, !llvm.ptr; %r = llvm.load %p : !llvm.ptr -> i8
          Proved | | %t = llvm.mlir.addressof @t : !llvm.ptr; %p = llvm.getelementptr inbounds %t[0, %one] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<2 x i8>; %z = llvm.load %p : !llvm.ptr -> i8; %r = llvm.or %x, %z : i8
          Proved | | %u = llvm.mlir.poison : vector<2xi8>; %v = llvm.insertelement %x, %u[%one : i64] : vector<2xi8>; %s = llvm.shufflevector %v, %u [1, 1] : vector<2xi8>; %r = "llvm.intr.vector.reduce.and"(%s) : (vector<2xi8>) -> i8
          Counterexample | | %r = llvm.mlir.undef : i8
          Counterexample | {llvm.noundef} | %r = llvm.freeze %x : i8
          Counterexample | | %c = llvm.trunc %x : i8 to i1; llvm.intr.assume %c : i1; %r = llvm.freeze %x : i8
          Unknown | {llvm.returned} | %r = llvm.freeze %x : i8
          Unknown | | %r = llvm.freeze %x {some.promise} : i8
          Unknown | | %r = "some.op"(%x) : (i8) -> i8
          Unknown | | %c = llvm.trunc %x : i8 to i1; cf.assert %c, "odd"; %r = llvm.freeze %x : i8
          Unknown | | %p = llvm.alloca %one x i8 : (i64) -> !llvm.ptr; llvm.store %x, %p : i8, !llvm.ptr; %r = llvm.load %p invariant : !llvm.ptr -> i8
          """)
  void answersInTheLlvmDialect(String answer, @Nullable String attributes, String body) {
    assertThat(inMlir(attributes == null ? "" : attributes, body).check().toString())
        .startsWith(answer);
  }

  @Test
  void givesUpWithoutASolverOrEnoughEffort() {
    Rewrite rewrite =
        rewrite("i32", "%r = add T %x, %x; ret T %r", "%r = shl T %x, 1; ret T %r", "");

    assertThat(rewrite.check(FORBIDDEN, 10_000)).isInstanceOf(SolverAnswer.Unknown.class);
    assertThat(rewrite.check(SmtSolver.NONE, Rewrite.STEPS))
        .isInstanceOf(SolverAnswer.Unknown.class);
    assertThat(
            rewrite.check(
                (script, nanos, budget) -> Optional.of("(error \"x\")\nunsat\n(:rlimit 1)"),
                Rewrite.STEPS))
        .isInstanceOf(SolverAnswer.Unknown.class);
  }

  @Test
  void aHardQuestionEndsAtTheLimitOfItsEffort() {
    String src = "%q = udiv T %x, %y; %p = mul T %q, %y; %r = sub T %x, %p; ret T %r";
    String tgt = "%r = urem T %x, %y; ret T %r";

    assertThat(rewrite("i4", src, tgt, "").check()).isEqualTo(PROVED);
    assertThat(rewrite("i32", src, tgt, "").check(Rewrite.Z3, Rewrite.STEPS / 24))
        .isInstanceOf(SolverAnswer.Unknown.class);
  }
}
