package dev.stride.core.dialect.llvm.mlir;

import static dev.stride.core.dialect.llvm.mlir.IntrinsicShapes.family;
import static dev.stride.core.dialect.llvm.mlir.IntrinsicShapes.functions;
import static dev.stride.core.dialect.llvm.mlir.IntrinsicShapes.intrinsic;
import static dev.stride.core.dialect.llvm.mlir.IntrinsicShapes.listed;

import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.ir.Effect;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Declares the vector, vector-predicated and matrix intrinsics. */
final class VectorIntrinsics {
  private static final String INTO = " $a, $b, $c$attributes : type($a), type($c) into type($b)";
  private static final String CALL_ATTRIBUTES = "arg_attrs res_attrs";

  private static final List<DeclaredOp> PREDICATED =
      Dialect.join(
          predicated(
              "add sub mul sdiv udiv srem urem and or xor shl ashr lshr smax smin umax umin",
              "IIMW:A"),
          predicated("fadd fsub fmul fdiv frem", "FFMW:A"),
          predicated("fneg", "FMW:A"),
          predicated("fma fmuladd", "FFFMW:A"),
          predicated(
              "trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint inttoptr",
              "VMW:A"),
          predicated("select merge", "MVVW:A"),
          predicated(
              """
              reduce.add reduce.mul reduce.and reduce.or reduce.xor reduce.smax reduce.smin reduce.umax reduce.umin
              reduce.fadd reduce.fmul reduce.fmax reduce.fmin
              """,
              "AVMW:A"),
          family("vp.load", "PMW:A", UnaryOperator.identity()),
          family("vp.store", "VPMW:", UnaryOperator.identity()),
          family("experimental.vp.strided.load", "PIMW:A", UnaryOperator.identity()),
          family("experimental.vp.strided.store", "VPIMW:", UnaryOperator.identity()));

  static final List<DeclaredOp> ALL =
      Dialect.join(
          PREDICATED,
          family(reductions("add and mul or smax smin umax umin xor"), "I:A", Declaration::pure),
          functions(reductions("fmax fmaximum fmin fminimum"), "F:A", LlvmRules::fastMath),
          family(reductions("fadd fmul"), "FF:A", op -> op.with(LlvmRules::fastMath).pure()),
          Stream.of(
                  intrinsic("vscale", ":A"),
                  intrinsic("stepvector", ":V").format("$attributes : type($result)").pure(),
                  intrinsic("get.active.lane.mask", "II:A")
                      .format(" $a, $b$attributes : type($a), type($b) to type($result)")
                      .pure(),
                  intrinsic("vector.interleave2", "V0:V").pure(),
                  intrinsic("vector.deinterleave2", "V:A").pure(),
                  intrinsic("vector.insert", "VV:0")
                      .attr("pos", AttrConstraints.I64)
                      .format(" $b, $a[$pos]$attributes : type($b) into type($a)")
                      .pure(),
                  intrinsic("vector.extract", "V:V")
                      .attr("pos", AttrConstraints.I64)
                      .format(" $a[$pos]$attributes : type($result) from type($a)")
                      .pure(),
                  masked("masked.load", "PM:V").unitAttr("nontemporal"),
                  masked("masked.gather", "VM:V"),
                  intrinsic("masked.store", "VPM:")
                      .attr("alignment", AttrConstraints.I32)
                      .format(INTO),
                  intrinsic("masked.scatter", "VVM:")
                      .attr("alignment", AttrConstraints.I32)
                      .format(INTO),
                  intrinsic("masked.expandload", "PMV:A")
                      .optionalAttr(CALL_ATTRIBUTES, AttrConstraints.DICTIONARIES),
                  intrinsic("masked.compressstore", "VPM:")
                      .optionalAttr(CALL_ATTRIBUTES, AttrConstraints.DICTIONARIES),
                  listed("matrix.multiply", "VV:V")
                      .attr("lhs_rows lhs_columns rhs_columns", AttrConstraints.I32),
                  matrix("transpose", "V:V").format(" $a$attributes : type($a) into type($result)"),
                  matrix("column.major.load", "PI:V")
                      .attr("isVolatile", AttrConstraints.BOOLEAN)
                      .format(
                          " $a, <stride = $b>$attributes : type($result) from type($a) stride type($b)"),
                  matrix("column.major.store", "VPI:")
                      .attr("isVolatile", AttrConstraints.BOOLEAN)
                      .format(
                          " $a, $b, <stride = $c>$attributes : type($a) to type($b) stride type($c)"))
              .map(Declaration::build)
              .toList());

  private VectorIntrinsics() {}

  private static String prefixed(String prefix, String names) {
    return names.replaceAll("\\S+", prefix + "$0");
  }

  private static String reductions(String names) {
    return prefixed("vector.reduce.", names);
  }

  private static List<DeclaredOp> predicated(String names, String signature) {
    return family(prefixed("vp.", names), signature, op -> op.effects(Effect.NONE));
  }

  private static Declaration masked(String name, String signature) {
    return intrinsic(name, signature)
        .optionalOperand("otherwise", LlvmRules.VECTOR)
        .attr("alignment", AttrConstraints.I32)
        .format(" $a, $b`, $otherwise`$attributes : $signature");
  }

  private static Declaration matrix(String name, String signature) {
    return intrinsic("matrix." + name, signature).attr("rows columns", AttrConstraints.I32);
  }
}
