package dev.stride.validate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.testing.Core;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The reason for a difference shows what differs, even where both values would print alike. */
class ReasonTest {
  private static String reason(String template, String before, String after) {
    return Core.compare(template.replace("HOLE", before), template.replace("HOLE", after)).reason();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      i32 | mul i32 %x, 2 | add i32 %x, %x | the result can be 1 after, but not before, where it is only partly undef
      i32 | or i32 undef, 1 | add i32 1, 1 | the result can be 2 after, but not before
      i32 | urem i32 undef, 5 | add i32 3, 4 | the result can be 7 after, but not before
      i32 | or i32 undef, 1 | add i32 poison, 1 | the result is undef before and poison after
      <2 x i8> | or <2 x i8> undef, <i8 0, i8 1> | or <2 x i8> undef, zeroinitializer | element 1 of the result can be 0 after
      <2 x i8> | insertelement <2 x i8> zeroinitializer, i8 1, i8 1 | freeze <2 x i8> zeroinitializer | the result is [0, 1] before and [0, 0] after
      <99 x i8> | insertelement <99 x i8> zeroinitializer, i8 1, i8 98 | freeze <99 x i8> zeroinitializer | element 98 of the result is 1 before and 0 after
      """)
  void aResult(String type, String before, String after, String expected) {
    String function = "define TYPE @f(i32 %x) { %r = HOLE ret TYPE %r }".replace("TYPE", type);
    assertThat(reason(function, before, after)).contains(expected);
  }

  @Test
  void memoryThatIsPartlyUndef() {
    String function = "define void @f(i32 %x, ptr %p) { %r = HOLE store i32 %r, ptr %p ret void }";
    assertThat(reason(function, "mul i32 %x, 2", "add i32 %x, %x"))
        .contains("the i8 at offset 0 of '%p' can be 1 after, but not before");
  }

  @Test
  void theEndOfALongLine() {
    String module =
        """
        @text = private constant [302 x i8] c"%sHOLE\\00"
        declare i32 @puts(ptr)
        define void @f() { call i32 @puts(ptr @text) ret void }
        """
            .formatted("x".repeat(300));
    assertThat(reason(module, "a", "b")).contains("it prints '...xxx", "xxa", "xxb");
  }

  @Test
  void theStridesOfAMemref() {
    String function =
        """
        func.func @f(%m: memref<8xi32>) -> memref<2xi32, strided<[?]>> {
          %step = arith.constant HOLE : index
          %r = memref.subview %m[0] [2] [%step] : memref<8xi32> to memref<2xi32, strided<[?]>>
          return %r : memref<2xi32, strided<[?]>>
        }
        """;
    assertThat(reason(function, "1", "2")).contains("strides [1]) before", "strides [2]) after");
  }
}
