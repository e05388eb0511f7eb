package dev.stride.mlir;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.declare.DeclaredOp;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One operation for each member of the families of which the test files have only a few. */
public final class OpSamples {
  /**
   * Each row has a pattern for names, the letters of the operands' types, that of the result's, and
   * perhaps properties. The first row that matches counts.
   */
  private static final String ROWS =
      """
      math.(absi|ct..|ctpop)|llvm.intr.(bitreverse|bswap|ctpop) I:I
      math.is.* F:B
      (math|llvm.intr).(atan2|copysign|m..imum|m..num|pow)|llvm.f(add|sub|div|rem) FF:F
      llvm.intr.fma FFF:F
      llvm.intr.fsh. III:I
      llvm.intr.ct.z I:I <{is_zero_poison = true}>
      llvm.intr.ll?r.* F:L
      llvm.intr..*.with.overflow II:O
      llvm.(sub|mul|shl|.div|.shr|.rem|and|xor|intr.([su]m..|.*.sat|ucmp)) II:I
      llvm.sext I:L
      llvm.fptrunc D:F
      llvm.fpext F:D
      llvm.sitofp I:F
      llvm.fpto.i F:I
      llvm.ptrtoint P:L
      llvm.mlir.addressof :P <{global_name = @global}>
      llvm.intr.experimental.constrained.uitofp I:F <{fpExceptionBehavior = 2, roundingmode = 7}>
      llvm.intr.is.constant I:B
      llvm.intr.memmove PPL: <{isVolatile = false}>
      llvm.intr.memset PYL: <{isVolatile = false}>
      llvm.intr.memset.inline PY: <{isVolatile = false, len = 4}>
      llvm.intr.(lifetime.end|vaend) P:
      llvm.intr.(strip.invariant.group|threadlocal.address) P:P
      llvm.intr.annotation IPPI:I
      llvm.intr.ptr.annotation PPPIP:P
      llvm.intr.var.annotation PPPIP:
      llvm.intr.vp.reduce.f.* FXMI:F
      llvm.intr.vp.reduce..* IVMI:I
      llvm.intr.vp.(select|merge) MVVI:V
      llvm.intr.vp.(trunc|.ext) VMI:V
      llvm.intr.vp.(fneg|fptrunc|fpext) XMI:X
      llvm.intr.vp.fpto.i XMI:V
      llvm.intr.vp..itofp VMI:X
      llvm.intr.vp.ptrtoint QMI:V
      llvm.intr.vp.inttoptr VMI:Q
      llvm.intr.vp.fm(a|uladd) XXXMI:X
      llvm.intr.vp.f.* XXMI:X
      llvm.intr.vp.load PMI:V
      llvm.intr.vp.store VPMI:
      llvm.intr.vp..* VVMI:V
      llvm.intr.experimental.vp.strided.load PIMI:V
      llvm.intr.experimental.vp.strided.store VPIMI:
      llvm.intr.vector.reduce.fmul FX:F
      llvm.intr.vector.reduce.f.* X:F
      llvm.intr.vector.reduce..* V:I
      llvm.intr.vector.interleave2 HH:V
      llvm.intr.vector.deinterleave2 V:S
      llvm.intr.vscale :I
      llvm.intr.masked.expandload PMV:V
      llvm.intr.masked.compressstore VPM:
      math..*|llvm.intr..* F:F
      """;

  private static final Map<Character, String> TYPES =
      Map.ofEntries(
          Map.entry('B', "i1"),
          Map.entry('Y', "i8"),
          Map.entry('I', "i32"),
          Map.entry('L', "i64"),
          Map.entry('F', "f32"),
          Map.entry('D', "f64"),
          Map.entry('P', "!llvm.ptr"),
          Map.entry('M', "vector<4xi1>"),
          Map.entry('H', "vector<2xi32>"),
          Map.entry('V', "vector<4xi32>"),
          Map.entry('X', "vector<4xf32>"),
          Map.entry('Q', "vector<4x!llvm.ptr>"),
          Map.entry('O', "!llvm.struct<(i32, i1)>"),
          Map.entry('S', "!llvm.struct<(vector<2xi32>, vector<2xi32>)>"));

  private OpSamples() {}

  /** A module with each operation of the registry that has a row, and is not one of these. */
  public static String without(Set<String> names) {
    return Dialects.ALL.stream()
        .flatMap(dialect -> dialect.ops().stream())
        .map(DeclaredOp::name)
        .filter(name -> !names.contains(name))
        .flatMap(
            name ->
                ROWS.lines()
                    .map(row -> row.split("[ :]", 4))
                    .filter(row -> name.matches(row[0]))
                    .limit(1)
                    .map(row -> function(name, row)))
        .collect(Collectors.joining("", "llvm.mlir.global @global(0 : i32) : i32\n", ""));
  }

  private static String function(String name, String[] row) {
    String operands =
        IntStream.range(0, row[1].length())
            .mapToObj(at -> "%a" + at)
            .collect(Collectors.joining(", "));
    String parameters =
        IntStream.range(0, row[1].length())
            .mapToObj(at -> "%a" + at + ": " + TYPES.get(row[1].charAt(at)))
            .collect(Collectors.joining(", "));
    return "func.func @%s(%s) {\n\"%1$s\"(%s) %s : (%s) -> (%s)\nreturn }\n"
        .formatted(
            name, parameters, operands, row.length > 3 ? row[3] : "", types(row[1]), types(row[2]));
  }

  private static String types(String letters) {
    return letters
        .chars()
        .mapToObj(letter -> TYPES.get((char) letter))
        .collect(Collectors.joining(", "));
  }
}
