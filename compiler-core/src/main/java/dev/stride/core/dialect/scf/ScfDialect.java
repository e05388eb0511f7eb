package dev.stride.core.dialect.scf;

import dev.stride.core.dialect.arith.ArithDialect;
import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.AttributeRules;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.OpPrinter;
import dev.stride.core.dialect.declare.OpReader;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeRule;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.declare.VerifierContext;
import dev.stride.core.dialect.semantics.RegionSemantics;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.interfaces.RegionFlow;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/** Declares the operations of {@code scf} other than its loops. */
public final class ScfDialect {
  public static final DeclaredOp YIELD =
      OpFamilies.yielding("scf.yield")
          .inside("scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while")
          .checksAround(ScfDialect::checkYield)
          .build();

  public static final DeclaredOp IF =
      conditional(Declaration.of("scf.if"), YIELD)
          .operand("condition", TypeRule.I1)
          .speculatableIf(op -> RegionSemantics.isSpeculatable(op, op.operands()))
          .means((op, code) -> RegionSemantics.conditional(op, op.operand(0), code))
          .runs(op -> new RegionFlow.Conditional(op.operand(0)))
          .part("types", ScfDialect::readResultTypes, ScfDialect::printResultTypes)
          .format(" $condition$types $then` else $else`$attributes")
          .build();

  public static final DeclaredOp EXECUTE_REGION =
      Declaration.of("scf.execute_region")
          .results("results", TypeRule.ANY)
          .units("no_inline")
          .means(RegionSemantics::once)
          .region("body", Declaration.Blocks.ANY, OpPrinter.RegionStyle.WITHOUT_ARGUMENTS)
          .format("` -> $results`` no_inline$no_inline` $body$attributes")
          .requires(
              op -> !op.body().isEmpty() && OpFamilies.regionsTakeNothing(op),
              "needs a body without arguments")
          .effectsOfRegions()
          .build();

  /** Its region 0 is the default, and one region for each case follows. */
  public static final DeclaredOp INDEX_SWITCH =
      Declaration.of("scf.index_switch")
          .operand("selector", TypeRule.INDEX)
          .results("results", TypeRule.ANY)
          .required("cases", AttributeRules.I64_ARRAY)
          .region("otherwise", Declaration.Blocks.ONE, OpPrinter.RegionStyle.BARE)
          .furtherRegions(Declaration.Blocks.ONE)
          .endsIn(YIELD)
          .part("cases", ScfDialect::readCases, ScfDialect::printCases)
          .format(" $selector$attributes` -> type($results)` $cases $otherwise")
          .checks(ScfDialect::checkCases)
          .means(ScfSemantics::indexSwitch)
          .effectsOfRegions()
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
        .results("results", TypeRule.ANY)
        .region("then", Declaration.Blocks.ONE, OpPrinter.RegionStyle.BARE)
        .region("else", Declaration.Blocks.AT_MOST_ONE, OpPrinter.RegionStyle.BARE)
        .endsIn(terminator)
        .requires(OpFamilies::regionsTakeNothing, "cannot have arguments in its regions")
        .requires(
            op -> op.numResults() == 0 || !op.regions().get(1).isEmpty(),
            "needs an 'else' to have results")
        .effectsOfRegions();
  }

  /** Reads {@code -> types} if it comes next. */
  public static void readResultTypes(OpReader in, OperationState state) {
    state.types("results", in.accept("->") ? in.resultTypes() : List.of());
  }

  /** Prints {@code -> (types)} if there are results, with parentheses even for one. */
  public static void printResultTypes(Operation op, OpPrinter out) {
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

  private static void readCases(OpReader in, OperationState state) {
    List<Long> values = new ArrayList<>();
    while (in.accept("case")) {
      values.add(in.integer());
      in.region(state.region(values.size()), List.of());
    }
    in.expect("default");
    state.set("cases", DenseArray.of(IntegerType.I64, values));
  }

  private static void printCases(Operation op, OpPrinter out) {
    List<Long> values = Ops.numbers(op, "cases");
    for (int index = 0; index < values.size(); index++) {
      out.newLine().text("case ").number(values.get(index)).text(' ');
      out.region(op.regions().get(index + 1), OpPrinter.RegionStyle.WITHOUT_ARGUMENTS);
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
