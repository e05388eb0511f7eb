package dev.stride.core.dialect.linalg;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.declare.AttrConstraint;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.tensor.Tensors;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.support.Lists;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The parts of custom syntax that structured operations share. */
final class LinalgSyntax {
  static final String MAPS = "indexing_maps";
  static final AttrConstraint MAP_ARRAY = AttrConstraints.arrayOf(AttrConstraints.MAP);

  /** The values after {@code ins} and {@code outs}. */
  record Operands(List<Value> inputs, List<Value> outputs) {
    /** Reads both lists, each of which may be missing. A dictionary may come before them. */
    static Operands read(OpAsmParser in, List<NamedAttribute> attributes) {
      attributes.addAll(in.optionalDictionary());
      return new Operands(readList("ins", in), readList("outs", in));
    }

    List<Value> all() {
      return Stream.concat(inputs.stream(), outputs.stream()).toList();
    }

    List<Type> elements() {
      return Lists.map(all(), operand -> Tensors.elementOf(operand.type()));
    }
  }

  private LinalgSyntax() {}

  /** Declares the two groups of operands. */
  static Declaration withInputsAndOutputs(Declaration declaration) {
    return declaration
        .variadicOperand("inputs", TypeConstraint.ANY)
        .variadicOperand("outputs", TypeConstraint.ANY);
  }

  private static List<Value> readList(String keyword, OpAsmParser in) {
    if (!in.accept(keyword)) {
      return List.of();
    }
    in.expect('(');
    List<Value> values = in.typedOperands();
    in.expect(')');
    return values;
  }

  static void printOperands(Operation op, OpAsmPrinter out) {
    printList(" ins(", StructuredOp.inputs(op), out);
    printList(" outs(", StructuredOp.outputs(op), out);
  }

  private static void printList(String opening, List<Value> values, OpAsmPrinter out) {
    if (!values.isEmpty()) {
      out.text(opening).typedValues(values).text(')');
    }
  }

  /** Sets the attributes that were read from several dictionaries. */
  static void setAttributes(OpAsmParser in, OperationState state, List<NamedAttribute> entries) {
    Map<String, NamedAttribute> sorted = new TreeMap<>();
    for (NamedAttribute entry : entries) {
      if (sorted.put(entry.name().toLatin1(), entry) != null) {
        throw in.error(state.op().position(), "%s is given '%s' twice", state.op(), entry.name());
      }
    }
    state.attributes(List.copyOf(sorted.values()));
  }

  static List<AffineMap> maps(Operation op) {
    return Lists.map(Ops.elements(op, MAPS), AffineMap.class::cast);
  }

  static ArrayAttribute array(List<? extends Attribute> elements) {
    return new ArrayAttribute(List.copyOf(elements));
  }

  /** Returns the map that picks these of so many loops, in this order. */
  static AffineMap projection(int loops, IntStream picked) {
    return new AffineMap(
        loops, 0, picked.<AffineExpression>mapToObj(AffineExpression.Dimension::new).toList());
  }

  static AffineMap identity(int loops) {
    return projection(loops, IntStream.range(0, loops));
  }

  /** Returns names for the arguments of a body: {@code in} for an input, else the given one. */
  static List<String> argumentNames(Region body, String output) {
    Operation op = body.parentOp();
    int inputs = StructuredOp.inputCount(op);
    return Lists.tabulate(op.numOperands(), at -> at < inputs ? "in" : output);
  }

  /** Gives an operation that is being read a body with these arguments, and returns it. */
  static Block addBody(OperationState state, List<Type> arguments) {
    Block body = new Block(state.context());
    state.region(0).append(body);
    arguments.forEach(type -> body.addArgument(state.context(), type));
    return body;
  }

  static void appendYield(Block body, OperationState state, Value value) {
    OperationState terminator = StructuredOp.YIELD.newState(state.context()).at(state.op());
    body.append(terminator.operands("operands", List.of(value)).finish());
  }
}
