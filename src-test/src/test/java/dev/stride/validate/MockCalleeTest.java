package dev.stride.validate;

import dev.stride.core.validate.Verdict;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A function without a body does all that its attributes allow, and nothing else. */
class MockCalleeTest {
  private static final String PRELUDE =
      """
      @g = global i32 0
      declare void @any(ptr)
      declare void @tick()
      declare void @borrow(ptr captures(none))
      declare void @calm(ptr) nofree nounwind willreturn
      declare i32 @const(i32) memory(none) nounwind willreturn
      declare i32 @slow(i32) memory(none) nounwind
      declare i32 @total(i32) memory(none) nounwind willreturn speculatable
      declare i32 @peek(ptr) memory(argmem: read) nounwind willreturn
      declare i32 @look() memory(read) nounwind willreturn
      declare void @fill(ptr) memory(argmem: write) nounwind willreturn
      declare void @log() memory(inaccessiblemem: readwrite) nounwind willreturn
      declare noalias nonnull ptr @fresh()
      declare nonnull ptr @sized(i64) allocsize(0)
      declare void @copied(ptr byval(i32))
      declare ptr @same(ptr returned)
      define weak i32 @weak() { ret i32 1 }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      AGREED  | call i32 @const(i32 1) ret i32 0 | ret i32 0
      DIFFERS | call i32 @slow(i32 1) ret i32 0 | ret i32 0
      AGREED  | %a = call i32 @slow(i32 1) %b = call i32 @slow(i32 1) ret i32 %b | %a = call i32 @slow(i32 1) ret i32 %a
      DIFFERS | ret i32 0 | call i32 @const(i32 1) ret i32 0
      AGREED  | ret i32 0 | call i32 @total(i32 1) ret i32 0
      DIFFERS | store i32 1, ptr %p %v = call i32 @peek(ptr %p) ret i32 %v | %v = call i32 @peek(ptr %p) store i32 1, ptr %p ret i32 %v
      AGREED  | %s = alloca i32 store i32 2, ptr %s store i32 1, ptr @g %v = call i32 @peek(ptr %s) ret i32 %v | %s = alloca i32 store i32 2, ptr %s %v = call i32 @peek(ptr %s) store i32 1, ptr @g ret i32 %v
      DIFFERS | store i32 1, ptr @g %v = call i32 @look() ret i32 %v | %v = call i32 @look() store i32 1, ptr @g ret i32 %v
      DIFFERS | call void @tick() %v = call i32 @look() ret i32 %v | %v = call i32 @look() call void @tick() ret i32 %v
      AGREED  | call void @log() %v = call i32 @peek(ptr %p) ret i32 %v | %v = call i32 @peek(ptr %p) call void @log() ret i32 %v
      AGREED  | %s = alloca i32 call void @fill(ptr %s) ret i32 0 | ret i32 0
      DIFFERS | call void @fill(ptr %p) ret i32 0 | ret i32 0
      DIFFERS | store i32 1, ptr %p call void @fill(ptr %p) ret i32 0 | call void @fill(ptr %p) ret i32 0
      AGREED  | store i32 1, ptr @g call void @log() store i32 2, ptr @g ret i32 0 | call void @log() store i32 2, ptr @g ret i32 0
      DIFFERS | call void @log() ret i32 0 | ret i32 0
      DIFFERS | %s = alloca i32 call void @any(ptr %s) store i32 1, ptr %s call void @tick() %v = load i32, ptr %s ret i32 %v | %s = alloca i32 call void @any(ptr %s) store i32 1, ptr %s call void @tick() ret i32 1
      AGREED  | %s = alloca i32 call void @borrow(ptr %s) store i32 1, ptr %s call void @tick() %v = load i32, ptr %s ret i32 %v | %s = alloca i32 call void @borrow(ptr %s) call void @tick() ret i32 1
      AGREED  | %m = call ptr @fresh() store i32 1, ptr %m store i32 2, ptr %p call void @tick() %v = load i32, ptr %m ret i32 %v | %m = call ptr @fresh() store i32 2, ptr %p call void @tick() ret i32 1
      AGREED  | %m = call noundef ptr @sized(i64 8) ret i32 0 | %m = call noundef dereferenceable(8) ptr @sized(i64 8) ret i32 0
      DIFFERS | %m = call noundef ptr @sized(i64 8) ret i32 0 | %m = call noundef dereferenceable(9) ptr @sized(i64 8) ret i32 0
      AGREED  | %s = alloca i32 %v = load i32, ptr %p store i32 %v, ptr %s call void @copied(ptr byval(i32) %s) ret i32 0 | call void @copied(ptr byval(i32) %p) ret i32 0
      AGREED  | %s = alloca i32 store i32 1, ptr %s call void @copied(ptr byval(i32) %s) %v = load i32, ptr %s ret i32 %v | %s = alloca i32 store i32 1, ptr %s call void @copied(ptr byval(i32) %s) ret i32 1
      AGREED  | %r = call ptr @same(ptr %p) %v = load i32, ptr %r ret i32 %v | call ptr @same(ptr %p) %v = load i32, ptr %p ret i32 %v
      DIFFERS | call void @tick() %q = sdiv i32 1, %x ret i32 %q | %q = sdiv i32 1, %x call void @tick() ret i32 %q
      AGREED  | call void @calm(ptr %p) %q = sdiv i32 1, %x ret i32 %q | %q = sdiv i32 1, %x call void @calm(ptr %p) ret i32 %q
      DIFFERS | load i32, ptr %p call void @any(ptr %p) ret i32 0 | call void @any(ptr %p) load i32, ptr %p ret i32 0
      AGREED  | load i32, ptr %p call void @calm(ptr %p) ret i32 0 | call void @calm(ptr %p) load i32, ptr %p ret i32 0
      DIFFERS | %v = call i32 @weak() ret i32 %v | ret i32 1
      """)
  void calls(Verdict expected, String before, String after) {
    String format = "i32 @f(ptr %%p, i32 %%x) { %s }";
    Rewrites.check(expected, PRELUDE, format.formatted(before), format.formatted(after));
  }
}
