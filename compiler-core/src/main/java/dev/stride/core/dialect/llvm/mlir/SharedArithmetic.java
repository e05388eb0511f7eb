package dev.stride.core.dialect.llvm.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.arith.ComparisonOps;
import dev.stride.core.dialect.arith.Elementwise;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.CompareOp;
import dev.stride.core.dialect.llvm.instruction.SelectOp;
import dev.stride.core.dialect.llvm.instruction.UnaryOp;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.interfaces.CmpPredicate;
import dev.stride.core.ir.interfaces.FCmpPredicate;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.IntegerOperator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds MLIR's syntax and rules to the arithmetic, cast and comparison instructions. */
final class SharedArithmetic {
  private static final String OPERANDS = " $lhs, $rhs";
  private static final String TYPE = "$attributes : type($lhs)";
  private static final TypeConstraint INTEGERS = LlvmRules.INTEGERS;
  private static final TypeConstraint FLOATS = LlvmRules.FLOATS;
  private static final TypeConstraint POINTERS = LlvmRules.POINTERS;
  private static final TypeConstraint COMPARABLE =
      TypeConstraint.of(
          "an integer or a pointer, or a vector of such",
          type -> INTEGERS.test().test(type) || POINTERS.test().test(type));
  private static final TypeConstraint SCALARS =
      TypeConstraint.of(
          "a type that LLVM has, but no struct or array",
          type -> LlvmRules.isCompatible(type) && !Types.isAggregate(type));

  private static final List<DeclaredOp> BINARY =
      BinaryOp.ALL.stream().map(instruction -> binary(instruction).build()).toList();

  private static final List<DeclaredOp> CASTS =
      List.of(
          cast(CastOp.TRUNC, INTEGERS, INTEGERS)
              .with(LlvmRules::overflow)
              .format(" $in" + LlvmRules.OVERFLOW_SYNTAX + "$attributes : type($in) to type($out)")
              .build(),
          extension(CastOp.ZEXT)
              .with(SharedArithmetic::nonNegative)
              .folder(SharedArithmetic::foldZExt)
              .build(),
          extension(CastOp.SEXT).build(),
          cast(CastOp.FPTRUNC, FLOATS, FLOATS).build(),
          cast(CastOp.FPEXT, FLOATS, FLOATS).build(),
          cast(CastOp.UITOFP, INTEGERS, FLOATS).with(SharedArithmetic::nonNegative).build(),
          cast(CastOp.SITOFP, INTEGERS, FLOATS).build(),
          cast(CastOp.FPTOUI, FLOATS, INTEGERS).build(),
          cast(CastOp.FPTOSI, FLOATS, INTEGERS).build(),
          cast(CastOp.PTRTOINT, POINTERS, INTEGERS).build(),
          cast(CastOp.INTTOPTR, INTEGERS, POINTERS)
              .with(LlvmRules::dereferenceable)
              .format(" $in` dereferenceable$dereferenceable`$attributes : type($in) to type($out)")
              .build(),
          cast(CastOp.ADDRSPACECAST, POINTERS, POINTERS)
              .folder(SharedArithmetic::foldCastChain)
              .build(),
          cast(CastOp.BITCAST, SCALARS, SCALARS)
              .verifyThat(
                  SharedArithmetic::keepsPointers,
                  "can turn a pointer only into a pointer of the same kind")
              .folder(SharedArithmetic::foldCastChain)
              .build());

  private static final List<DeclaredOp> OTHERS =
      List.of(
          comparison(
                  CompareOp.ICMP,
                  COMPARABLE,
                  ComparisonOps.INTEGER_PREDICATES,
                  ICmpPredicate.values())
              .folder(SharedArithmetic::foldICmp)
              .build(),
          comparison(
                  CompareOp.FCMP,
                  FLOATS,
                  "_false " + ComparisonOps.FLOAT_PREDICATES + " _true",
                  FCmpPredicate.values())
              .with(LlvmRules::fastMath)
              .build(),
          unary(UnaryOp.FNEG, FLOATS).with(LlvmRules::fastMath).build(),
          unary(UnaryOp.FREEZE, LlvmRules.VALUE).build(),
          Declaration.forInstruction(SelectOp.KIND)
              .operand("condition", LlvmRules.BOOLEANS)
              .operand("whenTrue", TypeConstraint.sameAs("result"))
              .operand("whenFalse", TypeConstraint.sameAs("result"))
              .result("result", LlvmRules.VALUE)
              .with(LlvmRules::fastMath)
              .format(
                  " $condition, $whenTrue, $whenFalse$attributes : type($condition), type($result)")
              .build());

  static final List<DeclaredOp> ALL = Dialect.join(BINARY, CASTS, OTHERS);

  private SharedArithmetic() {}

  private static Declaration binary(BinaryOp instruction) {
    int flags = instruction.allowedFlags();
    Declaration declaration =
        OpFamilies.binary(
            Declaration.forInstruction(instruction), flags == Flags.FAST ? FLOATS : INTEGERS);
    if (instruction == BinaryOp.SHL || instruction == BinaryOp.OR) {
      IntegerOperator operator =
          instruction == BinaryOp.OR ? IntegerOperator.OR : IntegerOperator.SHL;
      declaration.folder(onScalars(Elementwise.integers(operator)));
    }
    if (instruction == BinaryOp.ADD || instruction == BinaryOp.MUL) {
      declaration.traits(Trait.COMMUTATIVE);
    }
    if (flags == Flags.EXACT) {
      return declaration.flag("isExact", flags).format("` exact$isExact`" + OPERANDS + TYPE);
    } else if (flags == Flags.DISJOINT) {
      return declaration
          .flag("isDisjoint", flags)
          .format("` disjoint$isDisjoint`" + OPERANDS + TYPE);
    } else if ((flags & Flags.NSW) != 0) {
      return declaration
          .with(LlvmRules::overflow)
          .format(OPERANDS + LlvmRules.OVERFLOW_SYNTAX + TYPE);
    }
    return (flags == Flags.FAST ? LlvmRules.fastMath(declaration) : declaration)
        .format(OPERANDS + TYPE);
  }

  /** Restricts a folder to scalar constants, because mlir-opt folds no more than that here. */
  private static Declaration.Folder onScalars(Declaration.Folder folder) {
    return (op, context) ->
        op.operands().stream()
                .allMatch(operand -> operand.constantValue() instanceof IntegerAttribute)
            ? folder.fold(op, context)
            : null;
  }

  private static Declaration unary(UnaryOp instruction, TypeConstraint rule) {
    return OpFamilies.unary(Declaration.forInstruction(instruction), rule)
        .format(" $operand$attributes : type($operand)");
  }

  private static Declaration comparison(
      CompareOp instruction, TypeConstraint rule, String words, CmpPredicate[] predicates) {
    EnumInfo.Coding predicate = EnumInfo.of("", words).asInteger(IntegerType.I64, "\"", "\"");
    return Declaration.forInstruction(instruction)
        .operand("lhs", rule)
        .operand("rhs", TypeConstraint.sameAs("lhs"))
        .result("result", TypeConstraint.i1Like("lhs"))
        .attr("predicate", predicate)
        .derivedAttr(
            "predicate", op -> predicate.encode(((CmpPredicate) op.properties()).ordinal()))
        .onCreate(
            state -> {
              int ordinal = predicate.decode(requireNonNull(state.get("predicate")));
              state.op().setProperties(predicates[ordinal]);
            })
        .format(" $predicate" + OPERANDS + TYPE);
  }

  private static @Nullable Value foldICmp(Operation op, Context context) {
    ICmpPredicate condition = (ICmpPredicate) op.properties();
    if (condition.compareTo(ICmpPredicate.NE) > 0) {
      return null;
    }
    for (int side = 0; side < 2; side++) {
      if (isStackAddress(op.operand(side))
          && Values.definedBy(op.operand(1 - side), LlvmConstants.ZERO) != null) {
        return Elementwise.splat(context, op.result().type(), condition.holds(1) ? 1 : 0);
      }
    }
    return op.operand(0) == op.operand(1)
        ? Elementwise.splat(context, op.result().type(), condition.holds(0) ? 1 : 0)
        : null;
  }

  /** Returns true for an alloca in address space 0. In other spaces an alloca may be null. */
  private static boolean isStackAddress(Value value) {
    return Values.definedBy(value, AllocaOp.KIND) != null
        && value.type().equals(PointerType.DEFAULT);
  }

  private static Declaration cast(CastOp instruction, TypeConstraint from, TypeConstraint to) {
    return Declaration.forInstruction(instruction)
        .operand("in", from)
        .result("out", to)
        .format(" $in$attributes : type($in) to type($out)");
  }

  private static Declaration extension(CastOp instruction) {
    return cast(instruction, INTEGERS, INTEGERS).verifier(instruction::check);
  }

  private static Declaration nonNegative(Declaration declaration) {
    return declaration
        .flag("nonNeg", Flags.NNEG)
        .format("` nneg$nonNeg` $in$attributes : type($in) to type($out)");
  }

  private static boolean keepsPointers(Operation op) {
    Type from = op.operand(0).type();
    Type to = op.result().type();
    return !(Types.isPointerLike(from) || Types.isPointerLike(to))
        || (from.scalar().equals(to.scalar())
            && (from instanceof VectorType) == (to instanceof VectorType));
  }

  private static @Nullable Value foldZExt(Operation op, Context context) {
    return op.operand(0).constantValue() instanceof IntegerAttribute number
            && Elementwise.isFoldable(op.result().type())
        ? Elementwise.splat(context, op.result().type(), number.unsignedValue())
        : null;
  }

  private static @Nullable Value foldCastChain(Operation op, Context unused) {
    Operation first = Values.definedBy(op.operand(0), op.kind());
    Value source = first == null ? op.operand(0) : first.operand(0);
    if (source.type().equals(op.result().type())) {
      return source;
    }
    return first == null ? null : op.setOperands(source).result();
  }
}
