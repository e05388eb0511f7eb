package dev.stride.benchmark;

import dev.stride.core.ir.Language;
import java.util.stream.IntStream;

/**
 * A way to write loops, from which modules of any size are made. Between them the styles give every
 * pass work in each loop. In a template {@code #} is the number of the loop or of the function.
 */
enum LoopStyle {
  /** Variables in memory and an early exit, as clang writes them. */
  VARIABLES(
      Language.LLVM,
      """
      define i32 @f#(i32 %n, ptr %A, ptr %B) {
        %sum = alloca i32
        store i32 0, ptr %sum
      """,
      "  %i# = alloca i32\n",
      """
        store i32 0, ptr %i#
        br label %head#
      head#:
        %at# = load i32, ptr %i#
        %more# = icmp slt i32 %at#, %n
        br i1 %more#, label %body#, label %after#
      body#:
        %old# = load i32, ptr %sum
        %odd# = trunc i32 %at# to i1
        %from# = select i1 %odd#, ptr %A, ptr %B
        %read# = load i32, ptr %from#
        %new# = add nsw i32 %old#, %read#
        store i32 %new#, ptr %sum
      """,
      """
        %step# = add nsw i32 %at#, 1
        store i32 %step#, ptr %i#
        %full# = icmp eq i32 %new#, 99
        br i1 %full#, label %after#, label %head#
      after#:
      """,
      "  %result = load i32, ptr %sum\n  ret i32 %result\n}\n"),

  /** Affine loops over an array, each with something invariant and a last value that is used. */
  ARRAYS(
      Language.LLVM,
      "define void @f#(i64 %n, ptr %A) {\n",
      "",
      """
        br label %before#
      before#:
        br label %head#
      head#:
        %i# = phi i64 [ 0, %before# ], [ %next#, %latch# ]
        %row# = mul nsw i64 %n, 3
        %at# = getelementptr inbounds [1024 x i64], ptr %A, i64 %i#, i64 1
        %old# = load i64, ptr %at#
        %new# = add i64 %old#, %row#
        store i64 %new#, ptr %at#
      """,
      """
        br label %latch#
      latch#:
        %next# = add nsw i64 %i#, 1
        %more# = icmp slt i64 %next#, %n
        br i1 %more#, label %head#, label %after#
      after#:
        store i64 %next#, ptr %A
      """,
      "  ret void\n}\n"),

  /** Loops that carry a sum, with something to fold, to share and to hoist. */
  STRUCTURED(
      Language.MLIR,
      """
      func.func @f#(%m: memref<?xindex>, %n: index) {
        %zero = arith.constant 0 : index
        %one = arith.constant 1 : index
      """,
      "",
      """
        %r# = scf.for %i# = %zero to %n step %one iter_args(%sum# = %zero) -> (index) {
          %four# = arith.constant 4 : index
          %row# = arith.muli %n, %four# : index
          %same# = arith.addi %i#, %zero : index
          %at# = arith.addi %row#, %same# : index
          %x# = memref.load %m[%at#] : memref<?xindex>
      """,
      """
          %next# = arith.addi %sum#, %x# : index
          scf.yield %next# : index
        }
        memref.store %r#, %m[%one] : memref<?xindex>
      """,
      "  return\n}\n"),

  /** Accesses through chosen pointers, to be split and raised. */
  POINTERS(
      Language.MLIR,
      "func.func @f#(%a: !llvm.ptr, %b: !llvm.ptr, %c: i1, %v: f64) {\n",
      "",
      """
        affine.for %i# = 0 to 64 {
          %k# = arith.index_cast %i# : index to i64
          %p# = arith.select %c, %a, %b : !llvm.ptr
          %at# = llvm.getelementptr %p#[%k#] : (!llvm.ptr, i64) -> !llvm.ptr, f64
          llvm.store %v, %at# : f64, !llvm.ptr
      """,
      "  }\n",
      "  return\n}\n"),

  /** Vector accesses that advance by a regular step. */
  VECTORS(
      Language.MLIR,
      """
      func.func @f#(%b: !pto.ptr<f32, ub>, %mask: !pto.mask<b32>) {
        %zero = arith.constant 0 : index
        %step = arith.constant 64 : index
        %end = arith.constant 640 : index
      """,
      "",
      """
        scf.for %i# = %zero to %end step %step {
          %v# = pto.vlds %b[%i#] : !pto.ptr<f32, ub> -> !pto.vreg<64xf32>
          pto.vsts %v#, %b[%i#], %mask : !pto.vreg<64xf32>, !pto.ptr<f32, ub>, !pto.mask<b32>
      """,
      "  }\n",
      "  return\n}\n");

  final Language language;
  private final String start;
  private final String declaration;
  private final String opening;
  private final String closing;
  private final String end;

  LoopStyle(
      Language language,
      String start,
      String declaration,
      String opening,
      String closing,
      String end) {
    this.language = language;
    this.start = start;
    this.declaration = declaration;
    this.opening = opening;
    this.closing = closing;
    this.end = end;
  }

  /** The passes that this style needs before another has anything to do. */
  String pipelineFor(String pass) {
    String before =
        this == VARIABLES ? "mem2reg" : this == VECTORS ? "pto-infer-vpto-vecscope" : pass;
    return before.equals(pass) ? pass : before + "," + pass;
  }

  /** Each function has {@code nests} in a row, and each of those is {@code depth} loops deep. */
  String module(int functions, int nests, int depth) {
    StringBuilder text = new StringBuilder();
    for (int function = 0; function < functions; function++) {
      append(text, start, IntStream.of(function));
      append(text, declaration, IntStream.range(0, nests * depth));
      for (int nest = 0; nest < nests; nest++) {
        int first = nest * depth;
        append(text, opening, IntStream.range(first, first + depth));
        append(text, closing, IntStream.range(0, depth).map(level -> first + depth - 1 - level));
      }
      text.append(end);
    }
    return text.toString();
  }

  private static void append(StringBuilder text, String template, IntStream numbers) {
    numbers.forEach(number -> text.append(template.replace("#", Integer.toString(number))));
  }
}
