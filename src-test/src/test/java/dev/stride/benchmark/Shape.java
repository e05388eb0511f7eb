package dev.stride.benchmark;

import static dev.stride.core.ir.Language.LLVM;
import static dev.stride.core.ir.Language.MLIR;

import dev.stride.core.driver.CompileJob;
import dev.stride.core.driver.Option;
import dev.stride.core.driver.PassRegistry;
import dev.stride.core.ir.Language;
import dev.stride.core.pass.PassDefinition;
import dev.stride.testing.Core;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A way in which a module can be large.
 *
 * @param module makes one in which something occurs about so many times
 * @param pipeline puts before a pass those that give it something to do
 */
record Shape(
    String name, Language language, IntFunction<String> module, UnaryOperator<String> pipeline) {
  private static final Pattern REPEATED = Pattern.compile("«(.*?)»", Pattern.DOTALL);

  private static final String LOOP =
      """
      entry:
        br label %loop
      loop:
        %i = phi i64 [ 0, %entry ], [ %next, %loop ]
      """;

  private static final String LOOP_END =
      """
        %next = add nsw i64 %i, 1
        %more = icmp slt i64 %next, %n
        br i1 %more, label %loop, label %done
      done:
        ret void
      }
      """;

  static final List<Shape> ALL = all();

  static Shape named(String name) {
    return ALL.stream().filter(shape -> shape.name.equals(name)).findFirst().orElseThrow();
  }

  /** Each pass, and the one setting that changes how a pass grows. */
  static List<String> passesFor(Language language) {
    return Stream.concat(
            PassRegistry.STANDARD.all().stream()
                .filter(pass -> pass.languages().contains(language))
                .map(PassDefinition::name),
            Stream.of("print<da><no-pairs>"))
        .toList();
  }

  CompileJob job(int count, String pass, Option... options) {
    return Core.job(module.apply(count), null, pipeline.apply(pass), options);
  }

  private static List<Shape> all() {
    List<Shape> all = new ArrayList<>();
    for (LoopStyle style : LoopStyle.values()) {
      all.add(of(style, "functions", count -> style.module(count / 2, 1, 2)));
      all.add(of(style, "length", count -> style.module(1, count / 2, 2)));
      all.add(of(style, "depth", count -> style.module(1, 1, Math.min(200, count / 10))));
    }
    all.addAll(wideLoops());
    all.addAll(longFunctions());
    all.addAll(chains());
    all.addAll(mlirChains());
    all.addAll(mlirLists());
    return List.copyOf(all);
  }

  private static Shape of(LoopStyle style, String direction, IntFunction<String> module) {
    String name = style.name().toLowerCase(Locale.ROOT) + "-" + direction;
    return new Shape(name, style.language, module, style::pipelineFor);
  }

  /**
   * In a template, what stands between guillemets is repeated. There {@code #} counts from 0 and
   * {@code §} from 1. Anywhere, {@code ¶} is how many repetitions there are.
   */
  private static Shape of(String name, Language language, String template) {
    return new Shape(name, language, count -> expand(template, count), pass -> pass);
  }

  private static String expand(String template, int count) {
    return REPEATED
        .matcher(template)
        .replaceAll(
            match -> {
              StringBuilder text = new StringBuilder();
              for (int index = 0; index < count; index++) {
                text.append(match.group(1).replace("#", "" + index).replace("§", "" + (index + 1)));
              }
              return Matcher.quoteReplacement(text.toString());
            })
        .replace("¶", "" + count);
  }

  private static List<Shape> wideLoops() {
    return List.of(
        of(
            "globals",
            LLVM,
            "«@g# = global i64 0\n»define void @f(i64 %n) {\n"
                + LOOP
                + "«%l# = load i64, ptr @g#\n%x# = xor i64 %l#, %i\nstore i64 %x#, ptr @g#\n»"
                + LOOP_END),
        of(
            "pointers",
            LLVM,
            "define void @f(«ptr %p#, »i64 %n) {\n"
                + LOOP
                + "«%a# = getelementptr inbounds i64, ptr %p#, i64 %i\nstore i64 %i, ptr %a#\n»"
                + LOOP_END),
        of(
            "unrolled",
            LLVM,
            "define void @f(ptr %p, i64 %n) {\n"
                + LOOP
                + "«%a# = getelementptr inbounds [¶ x i64], ptr %p, i64 %i, i64 #\n»"
                + "«store i64 %i, ptr %a#\n»"
                + LOOP_END),
        of(
            "long-names",
            LLVM,
            ("define void @f(ptr %p, i64 %n) {\n"
                    + LOOP
                    + "%b = getelementptr inbounds i64, ptr %p, i64 %i\n"
                    + "«%a# = getelementptr inbounds i64, ptr %b, i64 #\n%l# = load i64, ptr %a#\n»"
                    + "store i64 %i, ptr %b\n"
                    + LOOP_END)
                .replaceAll("%([pn])\\b", "%$1" + "_".repeat(5000))),
        of(
            "phis",
            LLVM,
            "define void @f(ptr %p, i64 %n) {\n"
                + LOOP
                + "«%v# = phi i64 [ #, %entry ], [ %w#, %loop ]\n»«%w# = add i64 %v#, %i\n»"
                + LOOP_END.replace("  ret", "«store volatile i64 %w#, ptr %p\n»  ret")),
        of(
            "exits",
            LLVM,
            """
            define i64 @f(ptr %p, i64 %n) {
            entry:
              br label %b0
            «b#:
              %c# = icmp eq i64 %n, #
              br i1 %c#, label %done, label %b§
            »b¶:
              store i64 %n, ptr %p
              br label %b0
            done:
              %r = phi i64 «[ #, %b# ], »[ 0, %other ]
              ret i64 %r
            other:
              br label %done
            }
            """));
  }

  private static List<Shape> longFunctions() {
    return List.of(
        of(
            "nests",
            LLVM,
            """
            define void @f(i64 %n, ptr %A, ptr %B) {
              br label %before0
            «before#:
              br label %outer#
            outer#:
              %j# = phi i64 [ 0, %before# ], [ %nj#, %latch# ]
              br label %inner#
            inner#:
              %i# = phi i64 [ 0, %outer# ], [ %ni#, %inner# ]
              %a# = getelementptr inbounds [1024 x double], ptr %A, i64 %i#, i64 %j#
              %b# = getelementptr inbounds [1024 x double], ptr %B, i64 %i#, i64 %j#
              %x# = load double, ptr %a#
              store double %x#, ptr %b#
              %ni# = add nsw i64 %i#, 1
              %mi# = icmp slt i64 %ni#, %n
              br i1 %mi#, label %inner#, label %latch#
            latch#:
              %nj# = add nsw i64 %j#, 1
              %mj# = icmp slt i64 %nj#, 1024
              br i1 %mj#, label %outer#, label %before§
            »before¶:
              ret void
            }
            """),
        of(
            "diamonds",
            LLVM,
            """
            define i32 @f(i32 %v0, ptr %p) {
              br label %b0
            «b#:
              %c# = icmp slt i32 %v#, #
              br i1 %c#, label %t#, label %j#
            t#:
              %l# = load i32, ptr %p
              br label %j#
            j#:
              %v§ = phi i32 [ %v#, %b# ], [ %l#, %t# ]
              br label %b§
            »b¶:
              ret i32 %v¶
            }
            """),
        of(
            "cases",
            LLVM,
            """
            define i32 @f(i32 %x) {
            entry:
              switch i32 %x, label %done [ «i32 #, label %c# »]
            «c#:
              br label %done
            »done:
              %r = phi i32 «[ §, %c# ], »[ 0, %entry ]
              ret i32 %r
            }
            """),
        of(
            "variables",
            LLVM,
            """
            declare void @use(i32)
            define void @f(i32 %x) {
            «%s# = alloca i32
            »«store i32 %x, ptr %s#
            »«%l# = load i32, ptr %s#
            call void @use(i32 %l#)
            »ret void
            }
            """),
        of(
            "calls",
            LLVM,
            """
            «@g# = global i32 #
            define i32 @f#(i32 %x) "id"="#" {
              %l = load i32, ptr @g#, !tbaa !0
              %r = call i32 @f§(i32 %l)
              ret i32 %r
            }
            »declare i32 @f¶(i32)
            !0 = !{!1, !1, i64 0}
            !1 = !{!"int", !2, i64 0}
            !2 = !{!"root"}
            """));
  }

  private static List<Shape> chains() {
    return List.of(
        of(
            "sums",
            LLVM,
            """
            define i64 @f(i64 %v0, ptr %p) {
            «%l# = load volatile i64, ptr %p
            %v§ = add nsw i64 %v#, %l#
            »ret i64 %v¶
            }
            """),
        of(
            "addresses",
            LLVM,
            "define void @f(ptr %p0, i64 %n) {\n"
                + LOOP
                + "«%p§ = getelementptr inbounds i64, ptr %p#, i64 %i\nstore i64 #, ptr %p§\n»"
                + LOOP_END),
        of(
            "selects",
            LLVM,
            """
            define i32 @f(ptr %p0, ptr %q, i32 %x) {
            «%c# = icmp eq i32 %x, #
            %p§ = select i1 %c#, ptr %p#, ptr %q
            store i32 #, ptr %p§
            »ret i32 0
            }
            """),
        of(
            "members",
            LLVM,
            """
            %T = type [¶ x i32]
            define %T @f(%T %v0, i32 %x, ptr %p) {
            «%v§ = insertvalue %T %v#, i32 %x, #
            »«%e# = extractvalue %T %v¶, #
            store volatile i32 %e#, ptr %p
            »ret %T %v¶
            }
            """));
  }

  private static List<Shape> mlirChains() {
    return List.of(
        of(
            "insertions",
            MLIR,
            """
            !T = !llvm.array<¶ x i32>
            llvm.func @f(%x: i32, %p: !llvm.ptr) -> !T {
            %v0 = llvm.mlir.undef : !T
            «%v§ = llvm.insertvalue %x, %v#[#] : !T
            »«%e# = llvm.extractvalue %v¶[#] : !T
            llvm.store %e#, %p : i32, !llvm.ptr
            »llvm.return %v¶ : !T
            }
            """),
        of(
            "index-steps",
            MLIR,
            """
            func.func @f(%m: memref<?xf32>, %v0: index, %x: f32) {
            %one = arith.constant 1 : index
            «%v§ = arith.addi %v#, %one : index
            memref.store %x, %m[%v§] : memref<?xf32>
            »return
            }
            """),
        of(
            "index-sums",
            MLIR,
            """
            func.func @f(%m: memref<?xf32>, «%a#: index, »%x: f32) {
            affine.for %v0 = 0 to 64 {
            «%v§ = arith.addi %v#, %a# : index
            »memref.store %x, %m[%v¶] : memref<?xf32>
            }
            return
            }
            """),
        of(
            "index-terms",
            MLIR,
            """
            func.func @f(%m: memref<?xf32>, %n: index, %x: f32) {
            %three = arith.constant 3 : index
            affine.for %v0 = 0 to 64 {
            «%t# = arith.muli %v#, %three : index
            %u# = arith.subi %t#, %v0 : index
            %v§ = arith.addi %u#, %n : index
            %c# = arith.cmpi slt, %v§, %n : index
            %s# = arith.select %c#, %v§, %n : index
            memref.store %x, %m[%s#] : memref<?xf32>
            »}
            return
            }
            """),
        of(
            "index-symbols",
            MLIR,
            """
            func.func @f(%m: memref<?xf32>, %v0: index, %n: index, %x: f32) {
            affine.for %i = 0 to 64 {
            «%v§ = arith.addi %v#, %n : index
            affine.store %x, %m[%i + %v§] : memref<?xf32>
            »}
            return
            }
            """),
        of(
            "applications",
            MLIR,
            """
            func.func @f(%m: memref<?xf32>, %n: index, %x: f32) {
            affine.for %v0 = 0 to 64 {
            «%v§ = affine.apply affine_map<(d)[s] -> (d + s + 1)>(%v#)[%n]
            affine.store %x, %m[%v§] : memref<?xf32>
            »}
            return
            }
            """),
        of(
            "casts",
            MLIR,
            """
            func.func @f(%v0: index, %p0: !llvm.ptr) -> index {
            «%w# = arith.index_cast %v# : index to i64
            %p§ = llvm.getelementptr %p#[1] : (!llvm.ptr) -> !llvm.ptr, i64
            llvm.store %w#, %p§ : i64, !llvm.ptr
            %v§ = arith.index_cast %w# : i64 to index
            »return %v¶ : index
            }
            """));
  }

  private static List<Shape> mlirLists() {
    return List.of(
        of(
            "memref-globals",
            MLIR,
            """
            «memref.global @g# : memref<64xi32> = dense<#>
            »func.func @f() {
            affine.for %i = 0 to 64 {
            «%m# = memref.get_global @g# : memref<64xi32>
            %k# = arith.constant # : i32
            affine.store %k#, %m#[%i] : memref<64xi32>
            »}
            return
            }
            """),
        of(
            "constant-tables",
            MLIR,
            """
            «memref.global constant @g# : memref<2xi32> = dense<[1, #]>
            func.func @f#() -> i32 {
              %m = memref.get_global @g# : memref<2xi32>
              %one = arith.constant 1 : index
              %l = memref.load %m[%one] : memref<2xi32>
              return %l : i32
            }
            »"""),
        of(
            "ifs",
            MLIR,
            """
            func.func @f(%v0: i32, %m: memref<i32>) -> i32 {
            «%k# = arith.constant # : i32
            %c# = arith.cmpi slt, %v#, %k# : i32
            %v§ = scf.if %c# -> i32 {
              %l = memref.load %m[] : memref<i32>
              scf.yield %l : i32
            } else {
              scf.yield %v# : i32
            }
            »return %v¶ : i32
            }
            """),
        of(
            "blocks",
            MLIR,
            """
            func.func @f(%x: i32, %c: i1) -> i32 {
            cf.br ^b0(%x : i32)
            «^b#(%v#: i32):
            %w# = arith.muli %v#, %x : i32
            cf.cond_br %c, ^b§(%w# : i32), ^done(%v# : i32)
            »^b¶(%last: i32):
            cf.br ^done(%last : i32)
            ^done(%r: i32):
            return %r : i32
            }
            """),
        of(
            "carried",
            MLIR,
            """
            func.func @f(%n: index, %x: i32, %m: memref<i32>) {
            %zero = arith.constant 0 : index
            %one = arith.constant 1 : index
            «%r#, »%last = scf.for %i = %zero to %n step %one iter_args(«%a# = %x, »%a¶ = %x)
                -> («i32, »i32) {
            «%b# = arith.addi %a#, %a§ : i32
            »scf.yield «%b#, »%x : «i32, »i32
            }
            memref.store %r0, %m[] : memref<i32>
            return
            }
            """));
  }
}
