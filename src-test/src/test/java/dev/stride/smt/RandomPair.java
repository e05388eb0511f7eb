package dev.stride.smt;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A random function of two narrow integers, and a copy in which one detail is changed. */
final class RandomPair {
  /**
   * The pieces of one language. A statement defines {@code $r} from the earlier values {@code $a},
   * {@code $b} and {@code $c}, with the operation {@code $op} and the predicate {@code $is}.
   */
  private record Syntax(
      String prelude,
      String header,
      String footer,
      List<String> operations,
      List<String> statements) {}

  private static final List<String> PREDICATES =
      List.of("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge");

  private static final Syntax LLVM =
      new Syntax(
          """
          @table = constant [3 x i8] [i8 6, i8 1, i8 poison]
          define range(T 1, 0) T @callee(T noundef %x, T %y) {
            %r = sub nsw T %x, %y
            ret T %r
          }
          """,
          """
          define T @$name(T %v0, T %v1) {
            %v2 = add T 0, 1
            %v3 = sub T 0, 1
          """,
          "ret T $a\n}\n",
          Stream.of(
                  "add,add nsw,sub,sub nuw,mul,mul nsw,and,or,or disjoint,xor,shl,ashr exact,udiv,srem"
                      .split(","))
              .map(name -> name + " T $x, $y")
              .toList(),
          List.of(
              "$r = $op($a, $b)",
              "$r = $op($c, $a)",
              "$r.t = icmp $is T $a, $b\n$r = select i1 $r.t, T $c, T $b",
              "$r = call T @callee(T $a, T $b)",
              """
              $r.t = icmp $is T $a, $b
              br i1 $r.t, label $r.then, label $r.else
              $l.then:
              $r.x = $op($c, $b)
              br label $r.end
              $l.else:
              br label $r.end
              $l.end:
              $r = phi T [$r.x, $r.then], [$a, $r.else]
              """,
              """
              $r.p = alloca T
              store T $b, ptr $r.p
              switch T $a, label $r.end [T 0, label $r.zero T 1, label $r.one]
              $l.zero:
              store T $c, ptr $r.p
              br label $r.end
              $l.one:
              $r.t = icmp $is T $b, $c
              br i1 $r.t, label $r.early, label $r.zero
              $l.early:
              ret T $c
              $l.end:
              $r = load T, ptr $r.p
              """,
              """
              br label $r.entry
              $l.entry:
              br label $r.loop
              $l.loop:
              $r.i = phi T [0, $r.entry], [$r.next, $r.latch]
              $r.x = phi T [$b, $r.entry], [$r.y, $r.latch]
              $r.y = phi T [$c, $r.entry], [$r.z, $r.latch]
              $r.t = icmp eq T $r.i, $a
              br i1 $r.t, label $r.end, label $r.latch
              $l.latch:
              $r.z = $op($r.x, $r.i)
              $r.next = add T $r.i, 1
              $r.u = icmp $is T $r.z, $c
              br i1 $r.u, label $r.end, label $r.loop
              $l.end:
              $r = phi T [$r.x, $r.loop], [$r.y, $r.latch]
              """,
              """
              $r.p = getelementptr inbounds [3 x i8], ptr @table, i64 0, T $a
              $r.x = load i8, ptr $r.p
              $r = trunc i8 $r.x to T
              """));

  private static final Syntax MLIR =
      new Syntax(
          """
          func.func @callee(%x: T, %y: T) -> (T, T) {
            %r = arith.subi %x, %y overflow<nsw> : T
            return %y, %r : T, T
          }
          """,
          """
          func.func @$name(%v0: T, %v1: T) -> T {
            %v2 = arith.constant 1 : T
            %v3 = arith.constant -1 : T
          """,
          "return $a : T\n}\n",
          List.of(
              "arith.addi $x, $y : T",
              "arith.addi $x, $y overflow<nsw> : T",
              "arith.subi $x, $y : T",
              "arith.muli $x, $y overflow<nuw> : T",
              "arith.xori $x, $y : T",
              "arith.maxsi $x, $y : T",
              "arith.shrui $x, $y : T",
              "arith.ceildivsi $x, $y : T",
              "llvm.or disjoint $x, $y : T",
              "llvm.and $x, $y : T"),
          List.of(
              "$r = $op($a, $b)",
              "$r = $op($c, $a)",
              "$r.t = arith.cmpi $is, $a, $b : T\n$r = arith.select $r.t, $c, $b : T",
              "$r.x, $r = func.call @callee($a, $b) : (T, T) -> (T, T)",
              """
              $r.t = arith.cmpi $is, $a, $b : T
              $r = scf.if $r.t -> T {
                $r.x = $op($c, $b)
                scf.yield $r.x : T
              } else {
                scf.yield $a : T
              }
              """,
              """
              $r.t = arith.cmpi $is, $a, $b : T
              cf.cond_br $r.t, ^$l.end($c : T), ^$l.else
              ^$l.else:
              cf.switch $c : T, [default: ^$l.end($a : T), 0: ^$l.end($b : T)]
              ^$l.end($r: T):
              """,
              """
              $r.lower = arith.index_cast $a : T to index
              $r.upper = arith.index_cast $b : T to index
              $r.step = arith.index_castui %v2 : T to index
              $r = scf.for $r.i = $r.lower to $r.upper step $r.step iter_args($r.x = $c) -> T {
                $r.j = arith.index_cast $r.i : index to T
                $r.y = $op($r.x, $r.j)
                scf.yield $r.y : T
              }
              """,
              """
              $r.n, $r = scf.while ($r.i = $a, $r.x = $b) : (T, T) -> (T, T) {
                $r.t = arith.cmpi ne, $r.i, $c : T
                scf.condition($r.t) $r.i, $r.x : T, T
              } do {
              ^$l.body($r.j: T, $r.y: T):
                $r.next = arith.addi $r.j, %v2 : T
                $r.z = $op($r.y, $r.j)
                scf.yield $r.next, $r.z : T, T
              }
              """,
              """
              $r.i = arith.index_cast $a : T to index
              $r = scf.index_switch $r.i -> T
              case -1 {
                scf.yield $b : T
              }
              default {
                $r.x = $op($c, $a)
                scf.yield $r.x : T
              }
              """));

  private static final Pattern OPERATION = Pattern.compile("\\$op\\((\\S+), (\\S+)\\)");
  private static final int PREDEFINED = 4;

  /** A statement is chosen by its kind, three operands, an operation and a predicate. */
  private static final int CHOICES = 6;

  private RandomPair() {}

  static String generate(Random random, boolean isMlir) {
    Syntax syntax = isMlir ? MLIR : LLVM;
    int[] choices = random.ints(CHOICES * (2L + random.nextInt(3)), 0, 1 << 20).toArray();
    String src = function(syntax, "src", choices);
    String tgt = src.replace("@src", "@tgt");
    for (String same = tgt; tgt.equals(same); tgt = function(syntax, "tgt", choices)) {
      choices[random.nextInt(choices.length)] = random.nextInt(1 << 20);
    }
    return (syntax.prelude() + src + tgt).replaceAll("\\bT\\b", "i" + (1 + random.nextInt(4)));
  }

  private static String function(Syntax syntax, String name, int[] choices) {
    StringBuilder text = new StringBuilder(syntax.header().replace("$name", name));
    int values = PREDEFINED;
    for (int at = 0; at < choices.length; at += CHOICES, values++) {
      String operation = pick(syntax.operations(), choices[at + 1]);
      text.append(
              OPERATION
                  .matcher(pick(syntax.statements(), choices[at]))
                  .replaceAll(operation.replace("$x", "$1").replace("$y", "$2"))
                  .replace("$is", pick(PREDICATES, choices[at + 2]))
                  .replace("$a", "%v" + choices[at + 3] % values)
                  .replace("$b", "%v" + (at == 0 ? choices[at + 4] % 2 : values - 1))
                  .replace("$c", "%v" + choices[at + 5] % values)
                  .replace("$r", "%v" + values)
                  .replace("$l", "v" + values))
          .append('\n');
    }
    return text + syntax.footer().replace("$a", "%v" + (values - 1));
  }

  private static String pick(List<String> options, int choice) {
    return options.get(choice % options.size());
  }
}
