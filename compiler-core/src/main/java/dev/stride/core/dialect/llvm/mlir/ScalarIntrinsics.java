package dev.stride.core.dialect.llvm.mlir;

import static dev.stride.core.dialect.llvm.mlir.IntrinsicShapes.family;
import static dev.stride.core.dialect.llvm.mlir.IntrinsicShapes.functions;
import static dev.stride.core.dialect.llvm.mlir.IntrinsicShapes.intrinsic;
import static dev.stride.core.dialect.llvm.mlir.IntrinsicShapes.listed;

import dev.stride.core.dialect.builtin.attribute.NodeAttribute;
import dev.stride.core.dialect.declare.AttrConstraint;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Trait;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Declares the arithmetic intrinsics, the optimizer hints and the debug intrinsics. */
final class ScalarIntrinsics {
  private static final AttrConstraint ROUNDING =
      EnumInfo.of("", "towardzero tonearest upward downward tonearestaway _ _ dynamic")
          .asInteger(IntegerType.I64);
  private static final AttrConstraint EXCEPTIONS =
      EnumInfo.of("", "ignore maytrap strict").asInteger(IntegerType.I64);

  static final List<DeclaredOp> ALL =
      Dialect.join(
          functions(
              """
              acos asin atan ceil cos cosh exp exp10 exp2 fabs floor log log10 log2 nearbyint rint round
              roundeven sin sinh sqrt tan tanh trunc
              """,
              "F:0",
              LlvmRules::fastMath),
          functions(
              "atan2 copysign maximum maxnum minimum minnum pow", "F0:0", LlvmRules::fastMath),
          functions("fma fmuladd", "F00:0", LlvmRules::fastMath),
          functions("powi ldexp", "FI:A", LlvmRules::fastMath),
          functions("frexp sincos", "F:A", LlvmRules::fastMath),
          functions("llrint llround lrint lround", "F:I", UnaryOperator.identity()),
          functions("bitreverse bswap ctpop", "I:0", UnaryOperator.identity()),
          functions(
              "smax smin umax umin sadd.sat ssub.sat sshl.sat uadd.sat usub.sat ushl.sat",
              "I0:0",
              UnaryOperator.identity()),
          functions("fshl fshr", "I00:0", UnaryOperator.identity()),
          functions("scmp ucmp", "I0:I", UnaryOperator.identity()),
          family(
              "sadd.with.overflow ssub.with.overflow smul.with.overflow uadd.with.overflow usub.with.overflow umul.with.overflow",
              "I0:A",
              Declaration::pure),
          family(
              "ctlz cttz", "I:0", op -> op.attr("is_zero_poison", AttrConstraints.BOOLEAN).pure()),
          family(
              "experimental.constrained.sitofp experimental.constrained.uitofp",
              "I:F",
              op -> constrained(op, true)),
          family("trap debugtrap", ":", op -> op.format("$attributes")),
          Stream.of(
                  intrinsic("abs", "I:0").attr("is_int_min_poison", AttrConstraints.BOOLEAN).pure(),
                  intrinsic("is.fpclass", "F:M").attr("bit", AttrConstraints.I32).pure(),
                  intrinsic("is.constant", "A:B").pure(),
                  intrinsic("ubsantrap", ":")
                      .attr("failureKind", AttrConstraints.number(IntegerType.I8))
                      .custom(
                          "equals",
                          (in, state) -> state.set("failureKind", in.attribute()),
                          (op, out) -> out.attribute(Ops.get(op, "failureKind")))
                      .elidedAttrs("failureKind")
                      .format(" <{failureKind = $equals}>$attributes"),
                  intrinsic("expect", "I0:0").format(" $a, $b$attributes : type($a)").pure(),
                  intrinsic("expect.with.probability", "I0:0")
                      .attr("prob", AttrConstraints.number(FloatType.DOUBLE))
                      .format(" $a, $b, $prob$attributes : type($a)")
                      .pure(),
                  intrinsic("assume", "B:")
                      .traits(Trait.ASSUMPTION)
                      .with(OperandBundles::declare)
                      .format(" $a$bundles : type($a)$attributes"),
                  intrinsic("ssa.copy", "A:0").format(" $a$attributes : type($a)").pure(),
                  listed("eh.typeid.for", "P:A"),
                  constrained(intrinsic("experimental.constrained.fptrunc", "F:F"), true),
                  constrained(intrinsic("experimental.constrained.fpext", "F:F"), false),
                  debugIntrinsic("dbg.value", "A:"),
                  debugIntrinsic("dbg.declare", "P:"),
                  intrinsic("dbg.label", ":")
                      .attr("label", AttrConstraints.node("llvm.di_label"))
                      .format(" $label$attributes"))
              .map(Declaration::build)
              .toList());

  private ScalarIntrinsics() {}

  private static Declaration constrained(Declaration declaration, boolean rounds) {
    return (rounds ? declaration.attr("roundingmode", ROUNDING) : declaration)
        .attr("fpExceptionBehavior", EXCEPTIONS)
        .format(
            " $a"
                + (rounds ? " $roundingmode" : "")
                + " $fpExceptionBehavior$attributes : type($a) to type($result)");
  }

  private static Declaration debugIntrinsic(String name, String signature) {
    return intrinsic(name, signature)
        .attr("varInfo", AttrConstraints.node("llvm.di_local_variable"))
        .defaultValuedAttr(
            "locationExpr",
            AttrConstraints.of(
                "an #llvm.di_expression", AttrConstraints.node("llvm.di_expression")::accepts),
            new NodeAttribute("llvm.di_expression", List.of("<>")))
        .format(" $varInfo` $locationExpr` = $a : type($a)$attributes");
  }
}
