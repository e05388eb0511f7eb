package dev.stride.llvm;

import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes loops whose bodies fill, copy and search two small local arrays. */
final class RandomLocalArrays {
  private static final String DECLARATIONS =
      """
      @table = constant [4 x i8] c"\\03\\00\\02\\01"
      declare void @use(i8) memory(inaccessiblemem: readwrite)
      declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
      declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
      """;

  private static final String FUNCTION =
      """
      define i8 @f%d(i8 %%x, i8 %%y, i32 noundef %%wide, ptr noalias dereferenceable(4) %%q) {
      entry:
        %%a = alloca [4 x i8]
        %%b = alloca [4 x i8]
        store i32 %%wide, ptr %%a, align 1
        call void @llvm.memcpy.p0.p0.i64(ptr %%b, ptr @table, i64 4, i1 false)
        br label %%outer
      outer:
        %%n = phi i8 [ 0, %%entry ], [ %%next, %%latch ]
      %s  br label %%latch
      latch:
        %%next = add i8 %%n, 1
        %%more = icmp ult i8 %%next, 2
        br i1 %%more, label %%outer, label %%exit
      exit:
        %%last = load i8, ptr %%a
        ret i8 %%last
      }
      """;

  /** In these, '#' makes names unique, A and B are the arrays, and K and L are offsets. */
  private static final String[] STATEMENTS = {
    """
      %p# = getelementptr i8, ptr A, i64 K
      %v# = add i8 %x, %n
      store i8 %v#, ptr %p#
    """,
    """
      %p# = getelementptr i8, ptr A, i64 K
      call void @llvm.memset.p0.i64(ptr %p#, i8 L, i64 2, i1 false)
    """,
    """
      %p# = getelementptr i8, ptr A, i64 K
      %r# = getelementptr i8, ptr B, i64 L
      call void @llvm.memcpy.p0.p0.i64(ptr %p#, ptr %r#, i64 2, i1 false)
    """,
    """
      %p# = getelementptr i8, ptr A, i64 K
      call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %p#, i64 2, i1 false)
    """,
    """
      %p# = getelementptr i8, ptr A, i64 K
      %v# = trunc i32 %wide to i16
      store i16 %v#, ptr %p#, align 1
    """,
    """
      br label %before#
    before#:
      br label %head#
    head#:
      %i# = phi i64 [ K, %before# ], [ %j#, %body# ]
      %best# = phi ptr [ A, %before# ], [ %pick#, %body# ]
      %in# = icmp ult i64 %i#, 4
      br i1 %in#, label %test#, label %end#
    test#:
      %p# = getelementptr i8, ptr A, i64 %i#
      %v# = load i8, ptr %p#
      %stop# = icmp eq i8 %v#, %y
      br i1 %stop#, label %end#, label %body#
    body#:
      %old# = load i8, ptr %best#
      %less# = icmp slt i8 %v#, %old#
      %pick# = select i1 %less#, ptr %p#, ptr %best#
      %j# = add i64 %i#, 1
      br label %head#
    end#:
      %w# = getelementptr i8, ptr A, i64 L
      store i8 %x, ptr %w#
      %found# = load i8, ptr %best#
      call void @use(i8 %found#)
    """,
    """
      br label %before#
    before#:
      br label %head#
    head#:
      %i# = phi i64 [ L, %before# ], [ %j#, %head# ]
      %s# = phi i8 [ %y, %before# ], [ %sum#, %head# ]
      %t# = phi i8 [ %n, %before# ], [ %s#, %head# ]
      %p# = getelementptr i8, ptr A, i64 %i#
      %v# = load i8, ptr %p#
      %sum# = add i8 %t#, %v#
      %r# = getelementptr i8, ptr B, i64 %i#
      store i8 %sum#, ptr %r#
      %j# = add i64 %i#, 1
      %in# = icmp ule i64 %j#, 2
      br i1 %in#, label %head#, label %end#
    end#:
      call void @use(i8 %s#)
    """,
    """
      %p# = getelementptr i8, ptr A, i64 K
      %r# = getelementptr i8, ptr A, i64 L
      %c# = icmp slt i8 %x, %y
      br i1 %c#, label %left#, label %right#
    left#:
      br label %end#
    right#:
      br label %end#
    end#:
      %pick# = phi ptr [ %p#, %left# ], [ %r#, %right# ]
      store i8 %n, ptr %p#
      %v# = load i8, ptr %pick#
      call void @use(i8 %v#)
    """
  };

  private RandomLocalArrays() {}

  static String generate(Random random, int functions) {
    return DECLARATIONS
        + IntStream.range(0, functions)
            .mapToObj(number -> FUNCTION.formatted(number, body(random)))
            .collect(Collectors.joining());
  }

  private static String body(Random random) {
    StringBuilder text = new StringBuilder();
    for (int count = 2 + random.nextInt(4); count > 0; count--) {
      boolean swaps = random.nextBoolean();
      text.append(
          STATEMENTS[random.nextInt(STATEMENTS.length)]
              .replace("#", "." + count)
              .replace("A", swaps ? "%b" : "%a")
              .replace("B", swaps ? "%a" : "%b")
              .replace("K", Integer.toString(random.nextInt(3)))
              .replace("L", Integer.toString(random.nextInt(3))));
    }
    return text.toString();
  }
}
