package dev.stride.core.dialect.gpu;

import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VectorType;
import java.util.List;
import java.util.function.Predicate;

/** Declares the {@code gpu.subgroup_mma} operations on matrices. */
final class MmaOps {
  private static final TypeConstraint MATRIX = matrixOf("numbers", type -> true);

  private static final TypeConstraint FACTOR =
      matrixOf(
          "si8, ui8, f16, f32 or f64",
          type -> MmaMatrixType.isFloat(type) || MmaMatrixType.isByte(type));

  private static final TypeConstraint BUFFER =
      TypeConstraint.memRefThat(
          "a memref of i8, i32, f16, f32 or f64, or of vectors of them, whose last stride is 1",
          MmaOps::isBuffer);

  static final List<DeclaredOp> ALL =
      List.of(
          access(mma("load_matrix"))
              .result("res", MATRIX)
              .format(" $memref[$indices]$attributes : type($memref) -> type($res)")
              .effects(Effect.READ)
              .semantics(MmaSemantics::load)
              .build(),
          access(mma("store_matrix").operand("src", MATRIX))
              .format(" $src, $memref[$indices]$attributes : type($src), type($memref)")
              .verifyThat(
                  op -> MmaMatrixType.of(op.operand(0)).operand().equals("COp"),
                  "can store only a matrix that is a \"COp\"")
              .effects(Effect.WRITE)
              .semantics(MmaSemantics::store)
              .build(),
          mma("compute")
              .traits(Trait.THREAD_DEPENDENT)
              .operand("opA", FACTOR)
              .operand("opB", FACTOR)
              .operand("opC", matrixOf("i32, f16, f32 or f64", type -> !MmaMatrixType.isByte(type)))
              .result("res", TypeConstraint.sameAs("opC"))
              .unitAttr("a_transpose b_transpose")
              .format(" $opA, $opB, $opC$attributes : type($opA), type($opB) -> type($opC)")
              .verifier(MmaOps::checkProduct)
              // All lanes of a subgroup must reach it together, so it is not speculated.
              .effects(Effect.NONE)
              .semantics(MmaSemantics::multiply)
              .build(),
          mma("constant_matrix")
              .operand("value", elementOf("res"))
              .result(
                  "res", matrixOf("si8, ui8, i32, f16 or f32", type -> type != FloatType.DOUBLE))
              .format(" $value$attributes : type($res)")
              .pure()
              .semantics(MmaSemantics::splat)
              .build(),
          mma("elementwise")
              .variadicOperand("args", MATRIX)
              .result("res", MATRIX)
              .attr("opType", GpuAttributes.ELEMENTWISE.asWord())
              .format("  $opType $args$attributes : $signature")
              .pure()
              .semantics(MmaSemantics::elementwise)
              .build(),
          mma("extract_thread_local")
              .traits(Trait.THREAD_DEPENDENT)
              .operand("matrix", MATRIX)
              .variadicOperand("indices", TypeConstraint.INDEX)
              .result("res", elementOf("matrix"))
              .format(" $matrix[$indices]$attributes : type($matrix) -> type($res)")
              .pure()
              .build(),
          mma("insert_thread_local")
              .traits(Trait.THREAD_DEPENDENT)
              .operand("value", elementOf("matrix"))
              .operand("matrix", MATRIX)
              .variadicOperand("indices", TypeConstraint.INDEX)
              .result("res", MATRIX)
              .format(
                  " $value, $matrix[$indices]$attributes : type($value), type($matrix) -> type($res)")
              .pure()
              .build());

  private MmaOps() {}

  private static Declaration mma(String name) {
    return Declaration.of("gpu.subgroup_mma_" + name);
  }

  private static Declaration access(Declaration declaration) {
    return declaration
        .operand("memref", BUFFER)
        .variadicOperand("indices", TypeConstraint.INDEX)
        .attr("leadDimension", AttrConstraints.INDEX)
        .unitAttr("transpose");
  }

  private static TypeConstraint matrixOf(String elements, Predicate<Type> test) {
    return TypeConstraint.of(
        "a !gpu.mma_matrix of " + elements,
        type -> type instanceof MmaMatrixType matrix && test.test(matrix.element()));
  }

  private static TypeConstraint elementOf(String source) {
    return TypeConstraint.derived(
        source, type -> type instanceof MmaMatrixType matrix ? matrix.element() : null);
  }

  private static boolean isBuffer(MemRefType type) {
    Type scalar = type.element() instanceof VectorType vector ? vector.element() : type.element();
    StridedLayout layout = StridedLayout.of(type);
    return layout != null
        && (type.rank() == 0 || layout.strides().get(type.rank() - 1) == 1)
        && (MmaMatrixType.isFloat(scalar)
            || IntegerType.I8.equals(scalar)
            || IntegerType.I32.equals(scalar));
  }

  private static void checkProduct(Operation op) {
    MmaMatrixType left = MmaMatrixType.of(op.operand(0));
    MmaMatrixType right = MmaMatrixType.of(op.operand(1));
    MmaMatrixType sum = MmaMatrixType.of(op.operand(2));
    Ops.require(
        op,
        left.operand().equals("AOp")
            && right.operand().equals("BOp")
            && sum.operand().equals("COp"),
        "the operands of %s must be an \"AOp\", a \"BOp\" and a \"COp\"");
    Ops.require(
        op,
        left.columns() == right.rows()
            && left.rows() == sum.rows()
            && right.columns() == sum.columns(),
        "the shapes of the operands of %s do not make a product of matrices");
  }
}
