package dev.stride.validate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.validate.FunctionVerdict;
import dev.stride.core.validate.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An attribute that can be false is a difference, and one that the code implies is not. */
class AttributesTest {
  private static final String PRELUDE =
      """
      @g = global i32 0, align 4
      @slot = global ptr null
      declare void @free(ptr)
      declare void @unknown(ptr)
      declare void @reader(ptr captures(none)) memory(argmem: read) nounwind willreturn
      declare ptr @source()
      declare i32 @number()
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      DIFFERS | void @f(ptr %p) | void @f(ptr %p) memory(read) | store i8 1, ptr %p ret void
      AGREED  | void @f(ptr %p) | void @f(ptr writeonly captures(none) %p) memory(argmem: write) | store i8 1, ptr %p ret void
      DIFFERS | void @f(ptr %p) | void @f(ptr %p) memory(argmem: readwrite) | store i32 1, ptr @g ret void
      AGREED  | void @f(ptr %p) | void @f(ptr %p) memory(none) | %s = alloca i8 store i8 1, ptr %s ret void
      DIFFERS | void @f(ptr %p) | void @f(ptr %p) memory(argmem: readwrite) | %q = load ptr, ptr %p store i8 1, ptr %q ret void
      DIFFERS | void @f(ptr %p, ptr %q) | void @f(ptr readonly %p, ptr %q) | %r = getelementptr i8, ptr %p, i64 4 store i8 1, ptr %r ret void
      AGREED  | void @f(ptr %p, ptr %q) | void @f(ptr readnone %p, ptr %q) | store i8 1, ptr %q ret void
      DIFFERS | i8 @f(ptr %p) | i8 @f(ptr writeonly %p) | %v = load i8, ptr %p ret i8 %v
      DIFFERS | void @f(ptr %p) | void @f(ptr captures(none) %p) | store ptr %p, ptr @slot ret void
      AGREED  | void @f(ptr %p) | void @f(ptr captures(none) %p) | store ptr %p, ptr @slot store ptr null, ptr @slot ret void
      DIFFERS | ptr @f(ptr %p) | ptr @f(ptr captures(none) %p) | ret ptr %p
      AGREED  | ptr @f(ptr %p) | ptr @f(ptr returned captures(ret: address, provenance) %p) | ret ptr %p
      DIFFERS | i64 @f(ptr %p) | i64 @f(ptr captures(none) %p) | %n = ptrtoint ptr %p to i64 ret i64 %n
      DIFFERS | void @f(ptr %p) | void @f(ptr captures(none) %p) | call void @unknown(ptr %p) ret void
      AGREED  | void @f(ptr %p) | void @f(ptr readonly captures(none) %p) memory(argmem: read) nounwind willreturn nofree nosync | call void @reader(ptr %p) ret void
      DIFFERS | void @f(ptr %p) | void @f(ptr %p) nounwind | call void @unknown(ptr %p) ret void
      DIFFERS | void @f(ptr %p) | void @f(ptr %p) willreturn | call void @unknown(ptr %p) ret void
      DIFFERS | void @f(ptr %p) | void @f(ptr %p) nofree | call void @unknown(ptr %p) ret void
      DIFFERS | void @f(ptr %p) | void @f(ptr %p) nosync | call void @unknown(ptr %p) ret void
      DIFFERS | void @f(ptr %p) | void @f(ptr nofree %p) | call void @free(ptr %p) ret void
      DIFFERS | void @f() | void @f() noreturn | ret void
      DIFFERS | i32 @f(i32 %x) | i32 @f(i32 returned %x) | ret i32 0
      DIFFERS | ptr @f(ptr %p) | noalias ptr @f(ptr %p) | ret ptr %p
      DIFFERS | void @f(ptr %p, ptr %q) | void @f(ptr noalias %p, ptr %q) | store i8 1, ptr %p store i8 2, ptr %q ret void
      AGREED  | void @f(ptr %p, ptr %q) | void @f(ptr noalias %p, ptr %q) | load i8, ptr %p load i8, ptr %q ret void
      AGREED  | void @f(ptr %p) | void @f(ptr initializes((0, 4)) %p) | store i32 1, ptr %p ret void
      DIFFERS | void @f(ptr %p) | void @f(ptr initializes((0, 8)) %p) | store i32 1, ptr %p ret void
      DIFFERS | void @f(ptr %p) | void @f(ptr dead_on_return %p) | store i32 1, ptr %p ret void
      DIFFERS | ptr @f(ptr %p) | ptr @f(ptr align 4 %p) | ret ptr %p
      AGREED  | ptr @f(ptr align 8 %p) | align 4 ptr @f(ptr align 8 %p) | ret ptr %p
      DIFFERS | ptr @f(ptr %p) | nonnull ptr @f(ptr %p) | ret ptr %p
      DIFFERS | void @f(ptr %p) | void @f(ptr dereferenceable(8) %p) | store i32 1, ptr %p ret void
      AGREED  | void @f(ptr %p) | void @f(ptr noundef nonnull align 4 dereferenceable(4) %p) | store i32 1, ptr %p, align 4 ret void
      DIFFERS | i32 @f(i32 %x) | noundef i32 @f(i32 %x) | ret i32 %x
      DIFFERS | i32 @f(i32 %x) | range(i32 0, 7) i32 @f(i32 %x) | %r = and i32 %x, 7 ret i32 %r
      AGREED  | i32 @f(i32 %x) | range(i32 0, 8) i32 @f(i32 %x) | %r = and i32 %x, 7 ret i32 %r
      DIFFERS | void @f(i1 %c) | void @f(i1 %c) willreturn | br label %l l: br i1 %c, label %l, label %e e: ret void
      """)
  void ofFunctions(Verdict expected, String before, String after, String body) {
    Rewrites.check(expected, PRELUDE, before + " { " + body + " }", after + " { " + body + " }");
  }

  @Test
  void anOriginalThatAlwaysBreaksItsPromiseIsNamed() {
    String header = "void @f(ptr captures(none) %p) { ";
    FunctionVerdict found =
        Rewrites.check(
            Verdict.INCONCLUSIVE,
            PRELUDE,
            header + "store ptr %p, ptr @slot ret void }",
            header + "unreachable }");
    assertThat(found.reason()).contains("breaks its own attributes");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      DIFFERS | call void @unknown(ptr %p) | call void @unknown(ptr %p) memory(none)
      DIFFERS | call void @unknown(ptr %p) | call void @unknown(ptr %p) memory(argmem: readwrite, inaccessiblemem: readwrite)
      AGREED  | call void @unknown(ptr %p) memory(none) nounwind willreturn | call void @unknown(ptr %p)
      DIFFERS | call void @unknown(ptr %p) | call void @unknown(ptr readonly %p)
      AGREED  | call void @unknown(ptr readonly %p) | call void @unknown(ptr %p)
      DIFFERS | call void @unknown(ptr %p) | call void @unknown(ptr captures(address) %p)
      DIFFERS | call void @unknown(ptr %p) | call void @unknown(ptr nonnull %p)
      DIFFERS | call void @unknown(ptr %p) | call void @unknown(ptr noundef %p)
      DIFFERS | call void @unknown(ptr %p) | call void @unknown(ptr align 8 %p)
      DIFFERS | call void @unknown(ptr %p) | call void @unknown(ptr dereferenceable(64) %p)
      DIFFERS | call void @unknown(ptr %p) | call void @unknown(ptr %p) nounwind
      DIFFERS | %s = alloca i8 call void @llvm.lifetime.start.p0(ptr %s) store i8 0, ptr %s | %s = alloca i8 store i8 0, ptr %s call void @llvm.lifetime.start.p0(ptr %s)
      DIFFERS | call void @llvm.assume(i1 true) | call void @llvm.assume(i1 true) ["noundef"(ptr %p)]
      DIFFERS | call void @unknown(ptr %p) | call void @unknown(ptr %p) noreturn
      AGREED  | call void @unknown(ptr %p) noreturn | call void @unknown(ptr %p)
      AGREED  | call void @reader(ptr %p) | call void @reader(ptr readonly captures(none) %p) nounwind
      AGREED  | call void @unknown(ptr %p) | tail call void @unknown(ptr %p)
      DIFFERS | %s = alloca i8 call void @unknown(ptr %s) | %s = alloca i8 tail call void @unknown(ptr %s)
      DIFFERS | %s = alloca i8 call void @unknown(ptr %s) call i32 @number() | %s = alloca i8 call void @unknown(ptr %s) tail call i32 @number()
      DIFFERS | %v = call ptr @source() store ptr %v, ptr %p | %v = call nonnull ptr @source() store ptr %v, ptr %p
      DIFFERS | %v = call ptr @source() store ptr %v, ptr %p | %v = call align 4 ptr @source() store ptr %v, ptr %p
      DIFFERS | call i32 @number() | call noundef i32 @number()
      DIFFERS | %v = call i32 @number() store i32 %v, ptr %p | %v = call range(i32 0, 100) i32 @number() store i32 %v, ptr %p
      DIFFERS | store i32 0, ptr %p, align 4 | store i32 0, ptr %p, align 16
      DIFFERS | store i32 0, ptr @g, align 4 | store i32 0, ptr @g, align 16
      DIFFERS | %s = alloca i64, align 4 store volatile i64 0, ptr %s, align 4 | %s = alloca i64, align 4 store volatile i64 0, ptr %s, align 8
      AGREED  | %s = alloca i64, align 4 store volatile i64 0, ptr %s, align 4 | %s = alloca i64, align 8 store volatile i64 0, ptr %s, align 8
      """)
  void ofCallsAndAccesses(Verdict expected, String before, String after) {
    String format = "void @f(ptr %%p) { %s ret void }";
    Rewrites.check(expected, PRELUDE, format.formatted(before), format.formatted(after));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      DIFFERS | unknown
      AGREED  | fclose
      """)
  void onlyALibraryFunctionMayGainAttributes(Verdict expected, String callee) {
    String caller = " define void @f(ptr %p) { call i32 @" + callee + "(ptr noundef %p) ret void }";
    Rewrites.checkModules(
        expected,
        "declare i32 @" + callee + "(ptr noundef)" + caller,
        "declare noundef i32 @" + callee + "(ptr noundef captures(none)) nounwind nofree" + caller);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      DIFFERS | store i8 2, ptr null store i8 3, ptr %p %v = load i8, ptr null ret i8 %v | store i8 2, ptr null store i8 3, ptr %p ret i8 2
      AGREED  | store i8 2, ptr null %v = load i8, ptr null ret i8 %v | store i8 2, ptr null ret i8 2
      DIFFERS | load i8, ptr %p %c = icmp eq ptr %p, null %v = zext i1 %c to i8 ret i8 %v | load i8, ptr %p ret i8 0
      """)
  void nullMayBeValid(Verdict expected, String before, String after) {
    String format = "i8 @f(ptr dereferenceable(1) %%p) null_pointer_is_valid { %s }";
    Rewrites.check(expected, "", format.formatted(before), format.formatted(after));
  }
}
