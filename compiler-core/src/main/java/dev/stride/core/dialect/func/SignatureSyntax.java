package dev.stride.core.dialect.func;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.DictionaryAttribute;
import dev.stride.core.dialect.builtin.type.FunctionalType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.RegionArgument;
import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and prints a signature, such as {@code (%a: i32 {attributes}, ...) -> i32}. */
public final class SignatureSyntax {
  static final String ARG_ATTRS = "arg_attrs";
  static final String RES_ATTRS = "res_attrs";

  private final OpAsmParser in;
  private final List<RegionArgument> parameters = new ArrayList<>();
  private final List<Type> inputs = new ArrayList<>();
  private final List<Type> results = new ArrayList<>();
  private final List<DictionaryAttribute> attributes = new ArrayList<>();
  private boolean variadic;

  private SignatureSyntax(OpAsmParser in) {
    this.in = in;
  }

  /** Declares {@code arg_attrs} and {@code res_attrs}. */
  public static Declaration declare(Declaration declaration) {
    return declaration
        .optionalAttr(ARG_ATTRS + " " + RES_ATTRS, AttrConstraints.DICTIONARIES)
        .elidedAttrs(ARG_ATTRS + " " + RES_ATTRS);
  }

  /** Reads a signature, and sets the attributes of its arguments and results on the state. */
  public static SignatureSyntax read(OpAsmParser in, OperationState state, boolean mayBeVariadic) {
    SignatureSyntax signature = new SignatureSyntax(in);
    in.expect('(');
    if (in.peek() != ')') {
      do {
        signature.variadic = mayBeVariadic && in.accept("...");
      } while (!signature.variadic && signature.input() && in.accept(','));
    }
    in.expect(')');
    state.set(ARG_ATTRS, signature.takeAttributes());
    if (in.accept("->")) {
      signature.results.addAll(
          in.peek() == '(' ? in.list('(', signature::attributed, ')') : List.of(in.type()));
    }
    state.set(RES_ATTRS, signature.takeAttributes());
    return signature;
  }

  private boolean input() {
    boolean named = inputs.isEmpty() ? in.peek() == '%' : !parameters.isEmpty();
    UnresolvedOperand name = named ? in.operand() : null;
    if (named) {
      in.expect(':');
    }
    Type type = attributed();
    Attribute location = in.location();
    inputs.add(type);
    return name == null || parameters.add(new RegionArgument(name, type, location));
  }

  private Type attributed() {
    Type type = in.type();
    attributes.add(new DictionaryAttribute(in.optionalDictionary()));
    return type;
  }

  private @Nullable Attribute takeAttributes() {
    boolean any = false;
    for (int index = 0; index < attributes.size(); index++) {
      any |= !attributes.get(index).entries().isEmpty();
    }
    Attribute array = any ? new ArrayAttribute(List.copyOf(attributes)) : null;
    attributes.clear();
    return array;
  }

  /** Returns the attribute with this name on a function's argument, or null. */
  public static @Nullable Attribute attributeOf(BlockArgument parameter, String name) {
    List<Attribute> all = Ops.elements(parameter.owner().parent().parentOp(), ARG_ATTRS);
    return entries(all, parameter.argNumber()).stream()
        .filter(entry -> entry.name().is(name))
        .map(NamedAttribute::value)
        .findFirst()
        .orElse(null);
  }

  public FunctionalType type() {
    return new FunctionalType(Lists.copyOf(inputs), Lists.copyOf(results));
  }

  /** Returns the named parameters. There are none if the signature has only types. */
  public List<RegionArgument> parameters() {
    return parameters;
  }

  public boolean isVariadic() {
    return variadic;
  }

  /** Reads the attributes and body after a signature. An empty body is an error unless allowed. */
  public void readRest(OperationState state, boolean mayBeEmpty) {
    if (in.accept("attributes")) {
      state.attributes(in.dictionary());
    }
    int position = in.position();
    if (in.peek() == '{') {
      state.readRegion(in, 0, parameters);
      if (state.region(0).isEmpty() && !mayBeEmpty) {
        throw in.error(position, "the body of a function cannot be empty");
      }
    }
  }

  /** Prints the signature of a function, whose arguments have names if it has a body. */
  public static void printFunction(
      Operation op, FunctionalType type, boolean variadic, OpAsmPrinter out) {
    List<Attribute> attached = Ops.elements(op, ARG_ATTRS);
    out.text('(');
    if (op.body().isEmpty()) {
      printAttributed(type.inputs(), attached, out);
    } else {
      out.list(
          op.body().entry().arguments().subList(0, type.inputs().size()),
          each -> out.parameter(each, entries(attached, each.argNumber())));
    }
    out.text(!variadic ? ")" : type.inputs().isEmpty() ? "...)" : ", ...)");
    if (!type.results().isEmpty()) {
      printResults(op, type.results(), out);
    }
  }

  /** Prints what {@link #readRest} reads. */
  public static void printRest(Operation op, OpAsmPrinter out) {
    out.attributes(op, ((DeclaredOp) op.kind()).attrDictSlots(), " attributes {");
    if (!op.body().isEmpty()) {
      out.text(' ').region(op.body(), OpAsmPrinter.RegionStyle.WITHOUT_ARGUMENTS);
    }
  }

  /** Prints the signature of a call. */
  public static void printCall(Operation op, List<Value> arguments, OpAsmPrinter out) {
    printAttributed(Values.types(arguments), Ops.elements(op, ARG_ATTRS), out.text('('));
    printResults(op, Values.types(op.results()), out.text(')'));
  }

  private static void printResults(Operation op, List<Type> types, OpAsmPrinter out) {
    List<Attribute> attached = Ops.elements(op, RES_ATTRS);
    if (types.size() == 1 && entries(attached, 0).isEmpty()) {
      out.text(" -> ").resultTypes(types);
    } else {
      printAttributed(types, attached, out.text(" -> ("));
      out.text(')');
    }
  }

  private static void printAttributed(
      List<Type> types, List<Attribute> attached, OpAsmPrinter out) {
    for (int index = 0; index < types.size(); index++) {
      out.text(index == 0 ? "" : ", ").type(types.get(index));
      out.optionalDictionary(entries(attached, index));
    }
  }

  private static List<NamedAttribute> entries(List<Attribute> dictionaries, int index) {
    return index < dictionaries.size()
        ? ((DictionaryAttribute) dictionaries.get(index)).entries()
        : List.of();
  }
}
