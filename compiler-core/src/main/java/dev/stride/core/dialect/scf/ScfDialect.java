package dev.stride.core.dialect.scf;

import dev.stride.core.dialect.arith.ArithDialect;
import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.declare.VerifierContext;
import dev.stride.core.dialect.semantics.RegionSemantics;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.interfaces.RegionFlow;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/** Declares the operations of {@code scf} other than its loops. */
public final class ScfDialect {
  public static final DeclaredOp YIELD =
      OpFamilies.yielding("scf.yield")
          .hasParent("scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while")
          .lateVerifier(ScfDialect::checkYield)
          .build();

  public static final DeclaredOp IF =
      conditional(Declaration.of("scf.if"), YIELD)
          .operand("condition", TypeConstraint.I1)
          .speculatableIf(op -> RegionSemantics.isSpeculatable(op, op.operands()))
          .semantics((op, code) -> RegionSemantics.conditional(op, op.operand(0), code))
          .regionFlow(op -> new RegionFlow.Conditional(op.operand(0)))
          .custom("types", ScfDialect::readResultTypes, ScfDialect::printResultTypes)
          .format(" $condition$types $then` else $else`$attributes")
          .build();

  public static final DeclaredOp EXECUTE_REGION =
      Declaration.of("scf.execute_region")
          .variadicResult("results", TypeConstraint.ANY)
          .unitAttr("no_inline")
          .semantics(RegionSemantics::once)
          .region("body", Declaration.Blocks.ANY, OpAsmPrinter.RegionStyle.WITHOUT_ARGUMENTS)
          .format("` -> $results`` no_inline$no_inline` $body$attributes")
          .verifyThat(
              op -> !op.body().isEmpty() && OpFamilies.regionsTakeNothing(op),
              "needs a body without arguments")
          .recursiveEffects()
          .build();

  /** Its region 0 is the default, and one region for each case follows. */
  public static final DeclaredOp INDEX_SWITCH =
      Declaration.of("scf.index_switch")
          .operand("selector", TypeConstraint.INDEX)
          .variadicResult("results", TypeConstraint.ANY)
          .attr("cases", AttrConstraints.I64_ARRAY)
          .region("otherwise", Declaration.Blocks.ONE, OpAsmPrinter.RegionStyle.BARE)
          .variadicRegions(Declaration.Blocks.ONE)
          .implicitTerminator(YIELD)
          .custom("cases", ScfDialect::readCases, ScfDialect::printCases)
          .format(" $selector$attributes` -> type($results)` $cases $otherwise")
          .verifier(ScfDialect::checkCases)
          .switchLike(op -> Ops.numbers(op, "cases").stream().map(BigInteger::valueOf).toList())
          .semantics(ScfSemantics::indexSwitch)
          .recursiveEffects()
          .build();

  private ScfDialect() {}

  /** Returns the dialect. It is no constant, because the loops initialise from this class. */
  public static Dialect dialect() {
    List<DeclaredOp> own = List.of(YIELD, IF, EXECUTE_REGION, INDEX_SWITCH);
    List<DeclaredOp> ops = Dialect.join(own, SequentialLoops.ALL, ParallelLoops.ALL);
    return new Dialect("scf", ops, List.of(), ArithDialect::constant);
  }

  /** Declares the regions {@code then} and {@code else}, and their {@code results}. */
  public static Declaration conditional(Declaration declaration, DeclaredOp terminator) {
    return declaration
        .variadicResult("results", TypeConstraint.ANY)
        .region("then", Declaration.Blocks.ONE, OpAsmPrinter.RegionStyle.BARE)
        .region("else", Declaration.Blocks.AT_MOST_ONE, OpAsmPrinter.RegionStyle.BARE)
        .implicitTerminator(terminator)
        .verifyThat(OpFamilies::regionsTakeNothing, "cannot have arguments in its regions")
        .verifyThat(
            op -> op.numResults() == 0 || !op.regions().get(1).isEmpty(),
            "needs an 'else' to have results")
        .recursiveEffects();
  }

  /** Reads {@code -> types} if it comes next. */
  public static void readResultTypes(OpAsmParser in, OperationState state) {
    state.types("results", in.accept("->") ? in.resultTypes() : List.of());
  }

  /** Prints {@code -> (types)} if there are results, with parentheses even for one. */
  public static void printResultTypes(Operation op, OpAsmPrinter out) {
    if (op.numResults() > 0) {
      out.text(" -> (").typesOf(op.results()).text(')');
    }
  }

  /** Returns the cases of an {@code scf.index_switch}, wrapped to the width of an index. */
  public static List<Long> caseValues(Operation op) {
    return Ops.numbers(op, "cases").stream().map(each -> IndexType.wrapAt(each, op)).toList();
  }

  private static void checkYield(Operation op, VerifierContext verifier) {
    if (op.parentOp().kind() == SequentialLoops.WHILE) {
      List<Type> types = Values.types(op.parentOp().operands());
      Values.requireTypes(op, "operands", op.operands(), "initial values of the loop", types);
    } else {
      OpFamilies.yieldsResults(op, verifier);
    }
  }

  private static void readCases(OpAsmParser in, OperationState state) {
    List<Long> values = new ArrayList<>();
    while (in.accept("case")) {
      values.add(in.integer());
      in.region(state.region(values.size()), List.of());
    }
    in.expect("default");
    state.set("cases", DenseArray.of(IntegerType.I64, values));
  }

  private static void printCases(Operation op, OpAsmPrinter out) {
    List<Long> values = Ops.numbers(op, "cases");
    for (int index = 0; index < values.size(); index++) {
      out.newLine().text("case ").number(values.get(index)).text(' ');
      out.region(op.regions().get(index + 1), OpAsmPrinter.RegionStyle.WITHOUT_ARGUMENTS);
    }
    out.newLine().text("default");
  }

  private static void checkCases(Operation op) {
    List<Long> values = Ops.numbers(op, "cases");
    Ops.require(
        op,
        values.size() == op.regions().size() - 1
            && new HashSet<>(values).size() == values.size()
            && OpFamilies.regionsTakeNothing(op),
        "%s needs different values for its cases, and for each a region without arguments");
  }
}
