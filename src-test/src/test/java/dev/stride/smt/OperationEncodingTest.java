package dev.stride.smt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.machine.Bits;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.validate.smt.SolverAnswer;
import dev.stride.testing.Runs;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each operation must be proved equal to the table of what the interpreter makes of it, on all
 * operands of a few bits, poison included.
 */
class OperationEncodingTest {
  /**
   * Code that computes {@code %r} from operands of type {@code T}, {@code %a} and perhaps {@code
   * %b}.
   */
  private record Case(boolean isMlir, int width, String result, String code) {
    int arity() {
      return code.contains("%b") ? 2 : 1;
    }

    /** One argument holds the bits of each operand, and one more that makes it poison. */
    String key() {
      return "i" + arity() * (width + 1);
    }

    String source() {
      StringBuilder text =
          new StringBuilder(
              isMlir
                  ? "func.func @src(%k: K {llvm.noundef}) -> R {\n"
                  : "define R @src(K noundef %k) {\n");
      text.append(isMlir ? "%poison = ub.poison : T\n" : "");
      for (int index = 0; index < arity(); index++) {
        text.append(
            (isMlir ? MLIR_OPERAND : LLVM_OPERAND)
                .replace("$x", "%" + "ab".charAt(index))
                .replace("$flag", String.valueOf(index * (width + 1)))
                .replace("$bits", String.valueOf(index * (width + 1) + 1)));
      }
      return typed(
          text + code.replace("; ", "\n") + (isMlir ? "\nreturn %r : R\n}\n" : "\nret R %r\n}\n"));
    }

    String typed(String text) {
      return text.replaceAll("\\bR\\b", result)
          .replaceAll("\\bT\\b", "i" + width)
          .replaceAll("\\bK\\b", key());
    }
  }

  private static final String LLVM_OPERAND =
      """
      $x.1 = lshr K %k, $flag
      $x.2 = trunc K $x.1 to i1
      $x.3 = lshr K %k, $bits
      $x.4 = trunc K $x.3 to T
      $x = select i1 $x.2, T poison, T $x.4
      """;

  private static final String MLIR_OPERAND =
      """
      $x.flag = arith.constant $flag : K
      $x.bits = arith.constant $bits : K
      $x.1 = arith.shrui %k, $x.flag : K
      $x.2 = arith.trunci $x.1 : K to i1
      $x.3 = arith.shrui %k, $x.bits : K
      $x.4 = arith.trunci $x.3 : K to T
      $x = arith.select $x.2, %poison, $x.4 : T
      """;

  /**
   * A row is a result type, code, and the words that stand for its {@code $} in turn. They are
   * divided by semicolons if one has a comma.
   */
  private static final String LLVM =
      """
      T | %r = $ T %a, %b | add,add nsw,add nuw,add nuw nsw,sub,sub nsw,sub nuw,mul,mul nsw,mul nuw
      T | %r = $ T %a, %b | shl,shl nsw,shl nuw,lshr,lshr exact,ashr,ashr exact,and,or,or disjoint,xor
      T | %r = $ T %a, %b | udiv,udiv exact,sdiv,sdiv exact,urem,srem
      i1 | %r = icmp $ T %a, %b | eq,ne,slt,sle,sgt,sge,ult,ule,ugt,uge,samesign ult,samesign eq
      i6 | %r = $ T %a to i6 | zext,zext nneg,sext
      T | %w = sext T %a to i6; %s = add i6 %w, %w; %r = $ i6 %s to T | trunc,trunc nsw,trunc nuw
      T | %t = icmp ne T %a, 0; %r = select i1 %t, T %b, T $ | 1,poison
      T | %r = call T @llvm.$.T(T %a, T %b) | smax,smin,umax,umin,sadd.sat,uadd.sat,ssub.sat,usub.sat,sshl.sat,ushl.sat
      T | %r = call T @llvm.$.T(T %a, i1 true) | abs,ctlz,cttz
      T | %r = call T @llvm.$.T(T %a, i1 false) | abs,ctlz,cttz
      T | %r = call T @llvm.$.T(T %a) | ctpop,bitreverse
      i16 | %w = sext T %a to i16; %m = mul i16 %w, 291; %r = call i16 @llvm.$.i16(i16 %m) | bswap
      T | %n = xor T %a, 1; %r = call T @llvm.$.T(T %a, T %n, T %b) | fshl,fshr
      T | %r = call T @llvm.fshl.T(T $) | 1, T %a, T %b;%a, T 1, T %b
      i2 | %r = call i2 @llvm.$.i2.T(T %a, T %b) | scmp,ucmp
      T | %r = call T @llvm.$.T(T %a, T 1) | expect
      T | %t = icmp ult T %a, %b; call void @llvm.$(i1 %t); %r = add T %a, 0 | assume
      T | %r = call $ T @llvm.umax.T(T %a, T %b) | noundef;range(T 1, 0)
      T | %r = call T @llvm.umax.T(T $ %a, T %b) | noundef;noundef range(T 0, 1)
      i1 | %p = call {T, i1} @llvm.$.with.overflow.T(T %a, T %b); %r = extractvalue {T, i1} %p, 1 | sadd,uadd,ssub,usub,smul,umul
      T | %p = call {T, i1} @llvm.$.with.overflow.T(T %a, T %b); %r = extractvalue {T, i1} %p, 0 | sadd,usub,smul
      T | VECTOR; %r = call T @llvm.vector.reduce.$.v2i#(<2 x T> %v) | add,mul,and,or,xor,smax,smin,umax,umin
      T | VECTOR; %r = extractelement <2 x T> %v, T $ | %a,1
      T | %v = insertelement <2 x T> zeroinitializer, T %a, T %b; %r = extractelement <2 x T> %v, i8 $ | 0,1,2
      T | VECTOR; %s = shufflevector <2 x T> %v, <2 x T> splat (T 1), <4 x i32> <i32 1, i32 poison, i32 3, i32 1>; %r = extractelement <4 x T> %s, T $ | %a
      T | VECTOR; %s = udiv <2 x T> splat (T -1), %v; %r = extractelement <2 x T> %s, i8 $ | 0
      i2 | VECTOR; %s = bitcast <2 x T> %v to <# x i2>; %r = extractelement <# x i2> %s, i8 $ | 0,1,2
      T | %p = insertvalue {T, [2 x T]} zeroinitializer, T %a, 1, 1; %q = insertvalue {T, [2 x T]} %p, T %b, 0; %r = extractvalue {T, [2 x T]} %q, $ | 0;1, 0;1, 1
      """;

  private static final String MLIR =
      """
      T | %r = arith.$ %a, %b : T | addi,subi,muli,andi,ori,xori,shli,shrsi,shrui,divsi,divui,remsi,remui
      T | %r = arith.$ %a, %b : T | ceildivsi,ceildivui,floordivsi,maxsi,maxui,minsi,minui
      T | %r = arith.$ %a, %b overflow<nsw> : T | addi,subi,muli,shli
      T | %r = arith.$ %a, %b overflow<nuw> : T | addi,subi,muli,shli
      T | %r = arith.$ %a, %b exact : T | shrsi,shrui,divsi,divui
      i1 | %r = arith.cmpi $, %a, %b : T | eq,sle,ugt
      i6 | %r = arith.$ %a : T to i6 | extsi,extui
      T | %w = arith.extsi %a : T to i6; %s = arith.addi %w, %w : i6; %r = arith.trunci %s overflow<$> : i6 to T | nsw,nuw
      T | %l, %r = arith.$_extended %a, %b : T | mulsi,mului
      T | %r, %h = arith.$_extended %a, %b : T | mulsi
      i1 | %s, %r = arith.$_extended %a, %b : T, i1 | addui
      T | %r = math.$ %a : T | absi,ctlz,cttz,ctpop
      i8 | %i = arith.$ %a : T to index; %r = arith.index_cast %i : index to i8 | index_cast,index_castui
      i8 | %i = index.casts %a : T to index; %j = index.castu %b : T to index; %s = index.$ %i, %j; %r = index.casts %s : index to i8 | sub,maxs,shl,minu
      T | %r = llvm.$ : T | add %a, %b overflow<nsw>;or disjoint %a, %b;sdiv exact %a, %b
      T | %r = llvm.intr.$(%a, %b) : (T, T) -> T | smax,usub.sat
      T | %r = "llvm.intr.ctlz"(%a) <{is_zero_poison = $}> : (T) -> T | true,false
      T | %r = "llvm.intr.abs"(%a) <{is_int_min_poison = $}> : (T) -> T | true
      """;

  private static final String VECTOR =
      "%u = insertelement <2 x T> poison, T %a, i8 0; %v = insertelement <2 x T> %u, T %b, i8 1";

  /** One bit is the edge case of signs and shifts, and three bits are no power of two. */
  static Stream<Case> cases() {
    Stream<Integer> widths =
        Boolean.getBoolean("allWidths") ? Stream.of(1, 2, 3, 4) : Stream.of(1, 3);
    return widths.flatMap(
        width -> Stream.concat(cases(LLVM, false, width), cases(MLIR, true, width)));
  }

  private static Stream<Case> cases(String rows, boolean isMlir, int width) {
    return rows.lines()
        .map(row -> row.replace("VECTOR", VECTOR).replace("#", "" + width).split(" \\| "))
        .flatMap(
            row ->
                Stream.of(row[2].split(row[2].contains(";") ? ";" : ","))
                    .map(
                        word ->
                            new Case(
                                isMlir,
                                width,
                                row[0].replace("T", "i" + width),
                                row[1].replace("$", word))));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void equalsItsTable(Case operation) {
    Rewrite pair = new Rewrite(operation.source() + table(operation));

    assertThat(pair.check("src", "tgt")).isInstanceOf(SolverAnswer.Proved.class);
    assertThat(pair.check("tgt", "src")).isInstanceOf(SolverAnswer.Proved.class);
  }

  /** Returns a function that switches on the argument, and does what the interpreter did. */
  private static String table(Case operation) {
    Rewrite source = new Rewrite(operation.source());
    Map<String, Integer> endings = new LinkedHashMap<>();
    // Most arguments make an operand poison, as this one does, so that is the default.
    endings.put(ending(source.run("src", List.of(Bits.TRUE)), operation.isMlir()), 0);
    StringBuilder labels = new StringBuilder();
    for (List<RuntimeValue> input : Runs.allInputs(source.function("src"))) {
      String ending = ending(source.run("src", input), operation.isMlir());
      int block = endings.computeIfAbsent(ending, first -> endings.size());
      if (block != 0) {
        labels.append(
            (operation.isMlir() ? ", %d: ^b%d" : " K %d, label %%b%d")
                .formatted(((Bits) input.get(0)).value(), block));
      }
    }
    StringBuilder text =
        new StringBuilder(
            operation.isMlir()
                ? "func.func @tgt(%k: K {llvm.noundef}) -> R {\ncf.switch %k : K, [default: ^b0"
                : "define R @tgt(K noundef %k) {\nswitch K %k, label %b0 [");
    text.append(labels).append("]\n");
    endings.forEach(
        (ending, number) ->
            text.append(operation.isMlir() ? "^b" : "b")
                .append(number)
                .append(":\n")
                .append(ending.replace("%r", "%r" + number))
                .append('\n'));
    return operation.typed(text + "}\n");
  }

  private static String ending(RunOutcome outcome, boolean isMlir) {
    if (outcome.kind() == RunOutcome.Kind.UNDEFINED) {
      return isMlir ? "ub.unreachable" : "unreachable";
    }
    assertThat(outcome.kind()).isEqualTo(RunOutcome.Kind.RETURNED);
    if (outcome.results().get(0) == RuntimeValue.POISON) {
      return isMlir ? "%r = ub.poison : R\nreturn %r : R" : "ret R poison";
    }
    long value = ((Bits) outcome.results().get(0)).value();
    return isMlir ? "%r = arith.constant " + value + " : R\nreturn %r : R" : "ret R " + value;
  }
}
