package dev.stride.core.dialect.declare;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Assembler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** Declares what operations of several dialects share, like the base classes of ODS. */
public final class OpFamilies {
  private OpFamilies() {}

  /** Declares {@code lhs}, {@code rhs} and {@code result}, which all have one type. */
  public static Declaration binary(Declaration declaration, TypeConstraint rule) {
    return declaration
        .operand("lhs", rule)
        .operand("rhs", TypeConstraint.sameAs("lhs"))
        .result("result", TypeConstraint.sameAs("lhs"));
  }

  /** Declares {@code operand} and {@code result}, which have the same type. */
  public static Declaration unary(Declaration declaration, TypeConstraint rule) {
    return declaration.operand("operand", rule).result("result", TypeConstraint.sameAs("operand"));
  }

  /** Declares a terminator that returns control to the operation around it. */
  public static Declaration terminator(String name) {
    return Declaration.of(name).traits(Trait.TERMINATOR).semantics(Assembler::leaveRegion);
  }

  /** Declares a terminator that yields any number of operands to its parent. */
  public static Declaration yielding(String name) {
    return terminator(name)
        .variadicOperand("operands", TypeConstraint.ANY)
        .format("$attributes` $operands : type($operands)`")
        .pure();
  }

  /** Declares a terminator that yields exactly one operand to its parent. */
  public static Declaration yieldingOne(String name) {
    return terminator(name)
        .operand("value", TypeConstraint.ANY)
        .format(" $value$attributes : type($value)")
        .pure();
  }

  /** Declares a loop with one block and any results. The caller defines {@code $loop}. */
  public static Declaration loop(String name, DeclaredOp terminator) {
    return Declaration.of(name)
        .traits(Trait.LOOP, Trait.AUTOMATIC_ALLOCATION_SCOPE)
        .variadicResult("results", TypeConstraint.ANY)
        .region("body", Declaration.Blocks.ONE, OpAsmPrinter.RegionStyle.BARE)
        .implicitTerminator(terminator)
        .format(" $loop$attributes")
        .recursiveEffects();
  }

  /** Verifies that a terminator's operands have the types of its parent's results. */
  public static void yieldsResults(Operation op, VerifierContext unused) {
    List<Type> results = Values.types(op.parentOp().results());
    Values.requireTypes(
        op, "operands", op.operands(), "results of the operation around it", results);
  }

  /** Reads {@code (%a = %x, %b = %y)}. Puts the values into the group, and returns the names. */
  public static List<UnresolvedOperand> readAssignments(
      OpAsmParser in, OperationState state, String group) {
    List<UnresolvedOperand> values = new ArrayList<>();
    Supplier<UnresolvedOperand> assignment =
        () -> {
          UnresolvedOperand name = in.operand();
          in.expect('=');
          values.add(in.operand());
          return name;
        };
    List<UnresolvedOperand> names = in.list('(', assignment, ')');
    state.unresolved(group, values);
    return names;
  }

  public static void printAssignments(
      List<BlockArgument> arguments, List<Value> values, OpAsmPrinter out) {
    int first = arguments.size() - values.size();
    out.text('(');
    out.list(
        arguments.subList(first, arguments.size()),
        each -> out.value(each).text(" = ").value(values.get(each.argNumber() - first)));
    out.text(')');
  }

  /** Pairs each name with its type. Throws if the two lists differ in length. */
  public static List<RegionArgument> withTypes(
      OpAsmParser in, List<UnresolvedOperand> names, List<Type> types) {
    if (names.size() != types.size()) {
      String format = "there are %s values before this, but %s types";
      throw in.error(in.position(), format, names.size(), types.size());
    }
    List<RegionArgument> arguments = new ArrayList<>(names.size() + 1);
    for (int index = 0; index < names.size(); index++) {
      arguments.add(new RegionArgument(names.get(index), types.get(index)));
    }
    return arguments;
  }

  public static List<RegionArgument> withIndexType(OpAsmParser in, List<UnresolvedOperand> names) {
    return withTypes(in, names, Collections.nCopies(names.size(), IndexType.INDEX));
  }

  /**
   * Reads {@code keyword(%a = %x) -> (types)} if it comes next, into the groups {@code initial} and
   * {@code results}. Returns the block arguments that carry those values.
   */
  public static List<RegionArgument> readIterArgs(
      OpAsmParser in, OperationState state, String keyword) {
    if (!in.accept(keyword)) {
      return new ArrayList<>();
    }
    List<UnresolvedOperand> names = readAssignments(in, state, "initial");
    in.expect("->");
    List<Type> types = in.resultTypes();
    state.types("initial", types).types("results", types);
    return withTypes(in, names, types);
  }

  public static void printIterArgs(Operation loop, String keyword, OpAsmPrinter out) {
    if (loop.numResults() > 0) {
      out.text(' ').text(keyword);
      printAssignments(loop.body().entry().arguments(), Ops.values(loop, "initial"), out);
      out.text(" -> (").typesOf(loop.results()).text(')');
    }
  }

  /** Verifies that the body takes the induction variables and then a value for each result. */
  public static void checkIterArgs(Operation loop, List<Type> inductionTypes) {
    List<Type> types = new ArrayList<>(Values.types(loop.results()));
    Values.requireTypes(loop, "initial values", Ops.values(loop, "initial"), "results", types);
    types.addAll(0, inductionTypes);
    Ops.requireArguments(
        loop, "body's arguments", loop.body(), "induction variables and carried values", types);
  }

  public static boolean regionsTakeNothing(Operation op) {
    return op.regions().stream()
        .allMatch(region -> region.isEmpty() || region.entry().arguments().isEmpty());
  }
}
