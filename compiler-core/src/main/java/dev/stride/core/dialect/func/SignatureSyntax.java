package dev.stride.core.dialect.func;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.DictionaryAttribute;
import dev.stride.core.dialect.builtin.type.FunctionalType;
import dev.stride.core.dialect.declare.AttributeRules;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpPrinter;
import dev.stride.core.dialect.declare.OpReader;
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

/** {@code (%a: i32 {attributes}, ...) -> (i32 {attributes})}, of a function or of a call. */
public final class SignatureSyntax {
  static final String OF_ARGUMENTS = "arg_attrs";
  static final String OF_RESULTS = "res_attrs";

  private final OpReader in;
  private final List<RegionArgument> parameters = new ArrayList<>();
  private final List<Type> inputs = new ArrayList<>();
  private final List<Type> results = new ArrayList<>();
  private final List<DictionaryAttribute> attributes = new ArrayList<>();
  private boolean variadic;

  private SignatureSyntax(OpReader in) {
    this.in = in;
  }

  /** Declares the slots for the attributes of arguments and results. */
  public static Declaration declare(Declaration declaration) {
    return declaration
        .optional(OF_ARGUMENTS + " " + OF_RESULTS, AttributeRules.DICTIONARIES)
        .spells(OF_ARGUMENTS + " " + OF_RESULTS);
  }

  /** Reads a signature, and puts its attributes into their slots. */
  public static SignatureSyntax read(OpReader in, OperationState draft, boolean mayBeVariadic) {
    SignatureSyntax signature = new SignatureSyntax(in);
    in.expect('(');
    if (in.peek() != ')') {
      do {
        signature.variadic = mayBeVariadic && in.accept("...");
      } while (!signature.variadic && signature.input() && in.accept(','));
    }
    in.expect(')');
    draft.set(OF_ARGUMENTS, signature.takeAttributes());
    if (in.accept("->")) {
      signature.results.addAll(
          in.peek() == '(' ? in.list('(', signature::attributed, ')') : List.of(in.type()));
    }
    draft.set(OF_RESULTS, signature.takeAttributes());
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

  /** The attribute of this name on a function's parameter. */
  public static @Nullable Attribute attributeOf(BlockArgument parameter, String name) {
    List<Attribute> all = Ops.elements(parameter.owner().region().owner(), OF_ARGUMENTS);
    return entries(all, parameter.index()).stream()
        .filter(entry -> entry.name().is(name))
        .map(NamedAttribute::value)
        .findFirst()
        .orElse(null);
  }

  public FunctionalType type() {
    return new FunctionalType(Lists.frozen(inputs), Lists.frozen(results));
  }

  public boolean isVariadic() {
    return variadic;
  }

  /**
   * Reads what follows a function's signature: its other attributes, and its body if it has one.
   */
  public void readRest(OperationState draft, boolean mayBeEmpty) {
    if (in.accept("attributes")) {
      draft.attributes(in.dictionary());
    }
    int position = in.position();
    if (in.peek() == '{') {
      draft.readRegion(in, 0, parameters);
      if (draft.region(0).isEmpty() && !mayBeEmpty) {
        throw in.error(position, "the body of a function cannot be empty");
      }
    }
  }

  /** Prints the signature of a function, whose parameters have names if it has a body. */
  public static void printFunction(
      Operation op, FunctionalType type, boolean variadic, OpPrinter out) {
    List<Attribute> attached = Ops.elements(op, OF_ARGUMENTS);
    out.text('(');
    if (op.body().isEmpty()) {
      printAttributed(type.inputs(), attached, out);
    } else {
      out.list(
          op.body().entry().arguments(),
          each -> out.parameter(each, entries(attached, each.index())));
    }
    out.text(!variadic ? ")" : type.inputs().isEmpty() ? "...)" : ", ...)");
    if (!type.results().isEmpty()) {
      printResults(op, type.results(), out);
    }
  }

  /** Prints what {@link #readRest} reads. */
  public static void printRest(Operation op, OpPrinter out) {
    out.attributes(op, ((DeclaredOp) op.kind()).unwrittenSlots(), " attributes {");
    if (!op.body().isEmpty()) {
      out.text(' ').region(op.body(), OpPrinter.RegionStyle.WITHOUT_ARGUMENTS);
    }
  }

  /** Prints the signature of a call. */
  public static void printCall(Operation op, List<Value> arguments, OpPrinter out) {
    printAttributed(Values.types(arguments), Ops.elements(op, OF_ARGUMENTS), out.text('('));
    printResults(op, Values.types(op.results()), out.text(')'));
  }

  private static void printResults(Operation op, List<Type> types, OpPrinter out) {
    List<Attribute> attached = Ops.elements(op, OF_RESULTS);
    if (types.size() == 1 && entries(attached, 0).isEmpty()) {
      out.text(" -> ").resultTypes(types);
    } else {
      printAttributed(types, attached, out.text(" -> ("));
      out.text(')');
    }
  }

  private static void printAttributed(List<Type> types, List<Attribute> attached, OpPrinter out) {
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
