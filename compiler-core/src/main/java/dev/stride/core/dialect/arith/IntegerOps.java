package dev.stride.core.dialect.arith;

import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.semantics.IntegerFunctions.Unbounded;
import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.machine.Assembler;
import dev.stride.core.math.IntegerOperator;
import java.util.List;

/** Declares the integer arithmetic of {@code arith}. */
public final class IntegerOps {
  public static final DeclaredOp ADDI =
      wrapping("addi", IntegerOperator.ADD).folder(SumFolds::foldAdd).build();
  public static final DeclaredOp SUBI =
      wrapping("subi", IntegerOperator.SUB).folder(SumFolds::foldSub).build();
  public static final DeclaredOp MULI =
      wrapping("muli", IntegerOperator.MUL).folder(SumFolds::foldMul).build();
  public static final DeclaredOp ANDI =
      plain("andi", IntegerOperator.AND)
          .folder(BitFolds::foldAnd)
          .folder(BitFolds::foldExtensions)
          .build();
  public static final DeclaredOp ORI =
      plain("ori", IntegerOperator.OR)
          .folder(BitFolds::foldOr)
          .folder(BitFolds::foldExtensions)
          .build();
  public static final DeclaredOp XORI =
      plain("xori", IntegerOperator.XOR)
          .folder(BitFolds::foldXor)
          .folder(BitFolds::foldExtensions)
          .build();

  public static final DeclaredOp ADDUI_EXTENDED =
      OpFamilies.binary(Declaration.of("arith.addui_extended"), ArithDialect.INTEGERS)
          .result("overflow", TypeConstraint.i1Like("lhs"))
          .traits(Trait.COMMUTATIVE)
          .format(" $lhs, $rhs$attributes : type($lhs), type($overflow)")
          .resultNames(op -> List.of("sum", "overflow"))
          .pure()
          .semantics(IntegerOps::addWithCarry)
          .build();

  public static final DeclaredOp MULSI_EXTENDED = extendedProduct("arith.mulsi_extended", true);
  public static final DeclaredOp MULUI_EXTENDED = extendedProduct("arith.mului_extended", false);
  public static final List<DeclaredOp> MUL_EXTENDED = List.of(MULSI_EXTENDED, MULUI_EXTENDED);

  static final List<DeclaredOp> ALL =
      Dialect.join(
          List.of(ADDI, SUBI, MULI, ANDI, ORI, XORI, ADDUI_EXTENDED),
          MUL_EXTENDED,
          List.of(
              wrapping("shli", IntegerOperator.SHL).build(),
              exact("shrsi", IntegerOperator.ASHR).build(),
              exact("shrui", IntegerOperator.LSHR).build(),
              exact("divsi", IntegerOperator.SDIV)
                  .folder((op, context) -> SumFolds.foldDiv(op, Flags.NSW))
                  .build(),
              exact("divui", IntegerOperator.UDIV)
                  .folder((op, context) -> SumFolds.foldDiv(op, Flags.NUW))
                  .build(),
              plain("ceildivsi", IntegerOperator.CEIL_SDIV).build(),
              plain("ceildivui", IntegerOperator.CEIL_UDIV).build(),
              plain("floordivsi", IntegerOperator.FLOOR_SDIV).build(),
              plain("remsi", IntegerOperator.SREM).build(),
              plain("remui", IntegerOperator.UREM).build(),
              plain("maxsi", IntegerOperator.SMAX).build(),
              plain("maxui", IntegerOperator.UMAX).build(),
              plain("minsi", IntegerOperator.SMIN).build(),
              plain("minui", IntegerOperator.UMIN).build()));

  private IntegerOps() {}

  private static DeclaredOp extendedProduct(String name, boolean signed) {
    return OpFamilies.binary(Declaration.of(name), ArithDialect.INTEGERS)
        .result("high", TypeConstraint.sameAs("lhs"))
        .traits(Trait.COMMUTATIVE)
        .format(" $lhs, $rhs$attributes : type($lhs)")
        .resultNames(op -> List.of("low", "high"))
        .pure()
        .semantics((op, code) -> multiplyExtended(op, signed, code))
        .build();
  }

  private static void addWithCarry(Operation op, Assembler code) {
    Unbounded sum = new Unbounded(IntegerOperator.ADD, false, Lanes.of(op.result(), code).width());
    Lanes.emitPair(op, code, Lanes.strict(sum.bitsFrom(0)), Lanes.strict(sum.overflows()));
  }

  private static void multiplyExtended(Operation op, boolean signed, Assembler code) {
    int width = Lanes.of(op.result(), code).width();
    Unbounded exact = new Unbounded(IntegerOperator.MUL, signed, width);
    Lanes.emitPair(op, code, Lanes.strict(exact.bitsFrom(0)), Lanes.strict(exact.bitsFrom(width)));
  }

  private static Declaration binary(String name, IntegerOperator operator, String flags) {
    return OpFamilies.binary(Declaration.of("arith." + name), ArithDialect.INTEGERS)
        .format(" $lhs, $rhs" + flags + "$attributes : type($lhs)")
        .folder(Elementwise.integers(operator))
        .with(declaration -> IntegerIdentities.declare(declaration, operator));
  }

  private static Declaration plain(String name, IntegerOperator operator) {
    return binary(name, operator, "");
  }

  private static Declaration wrapping(String name, IntegerOperator operator) {
    return binary(name, operator, ArithDialect.OVERFLOW_SYNTAX).with(ArithDialect::overflow);
  }

  private static Declaration exact(String name, IntegerOperator operator) {
    return binary(name, operator, "` exact$isExact`").flag("isExact", Flags.EXACT);
  }
}
