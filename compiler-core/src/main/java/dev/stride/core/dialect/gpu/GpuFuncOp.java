package dev.stride.core.dialect.gpu;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.builtin.attribute.TypeAttribute;
import dev.stride.core.dialect.builtin.attribute.UnitAttribute;
import dev.stride.core.dialect.builtin.type.FunctionalType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.RegionArgument;
import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.dialect.func.DeclaredFunction;
import dev.stride.core.dialect.func.FuncDialect;
import dev.stride.core.dialect.func.SignatureSyntax;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Declares {@code gpu.func} and {@code gpu.return}. Unlike other functions, this one has its name
 * among its discardable attributes, and more arguments in its body than in its type.
 */
final class GpuFuncOp extends DeclaredOp implements FunctionLike {
  private static final String KERNEL = "gpu.kernel";
  private static final String KNOWN_SIZES = "known_block_size known_cluster_size known_grid_size";

  static final DeclaredOp KIND = new GpuFuncOp();

  static final DeclaredOp RETURN =
      OpFamilies.yielding("gpu.return")
          .hasParent("gpu.func")
          .semantics(ControlSemantics::ret)
          .verifier(FuncDialect::checkReturn)
          .build();

  private GpuFuncOp() {
    super(
        Declaration.of("gpu.func")
            .hasParent("gpu.module")
            .traits(Trait.ISOLATED_FROM_ABOVE, Trait.AFFINE_SCOPE, Trait.AUTOMATIC_ALLOCATION_SCOPE)
            .attr(DeclaredFunction.TYPE, AttrConstraints.typeThat(FuncDialect.FUNCTION))
            .with(SignatureSyntax::declare)
            .optionalAttr(
                "workgroup_attrib_attrs private_attrib_attrs", AttrConstraints.DICTIONARIES)
            .optionalAttr(
                KNOWN_SIZES,
                AttrConstraints.of(
                    "an array<i32> of three sizes",
                    value ->
                        AttrConstraints.I32_ARRAY.accepts(value) && Ops.numbers(value).size() == 3))
            .region("body", Declaration.Blocks.ANY, OpAsmPrinter.RegionStyle.WITHOUT_ARGUMENTS)
            .custom("function", GpuFuncOp::readFunction, GpuFuncOp::printFunction)
            .format(" $function")
            .verifier(GpuFuncOp::check)
            .semantics(ControlSemantics::body));
  }

  /** Returns true if a function of any dialect may be launched. */
  static boolean isKernel(Operation function) {
    return GpuAttributes.find(function, KERNEL) == UnitAttribute.UNIT;
  }

  static Attributions attributions(Operation function) {
    return Attributions.of(function, FuncDialect.signature(function).inputs().size());
  }

  private static void check(Operation op) {
    FunctionalType type = FuncDialect.signature(op);
    Ops.require(
        op,
        SymbolTableCollection.stringOf(op, SymbolTableCollection.NAME) != null,
        "%s needs a string as its attribute 'sym_name'");
    SymbolTableCollection.checkSymbol(op);
    DeclaredFunction.checkAttributes(op, type);
    Ops.require(
        op, !isKernel(op) || type.results().isEmpty(), "%s is a kernel, so it has no results");
    Attributions.check(op, "parameters", type.inputs());
  }

  private static void readFunction(OpAsmParser in, OperationState state) {
    String name = in.symbolName();
    int position = in.position();
    SignatureSyntax signature = SignatureSyntax.read(in, state, false);
    List<RegionArgument> arguments = new ArrayList<>(signature.parameters());
    if (arguments.size() < signature.type().inputs().size()) {
      throw in.error(position, "the parameters of 'gpu.func' need names");
    }
    state.set(DeclaredFunction.TYPE, new TypeAttribute(signature.type()));
    int shared = Attributions.read(in, state, arguments);
    boolean isKernel = in.accept("kernel");
    state.attributes(in.accept("attributes") ? in.dictionary() : List.of());
    GpuAttributes.imply(state, SymbolTableCollection.NAME, new StringAttribute(name));
    GpuAttributes.imply(state, Attributions.COUNT, IntegerAttribute.of(IntegerType.I64, shared));
    if (isKernel) {
      GpuAttributes.imply(state, KERNEL, UnitAttribute.UNIT);
    }
    state.readRegion(in, 0, arguments);
  }

  private static void printFunction(Operation op, OpAsmPrinter out) {
    out.symbolName(requireNonNull(SymbolTableCollection.stringOf(op, SymbolTableCollection.NAME)));
    SignatureSyntax.printFunction(op, FuncDialect.signature(op), false, out);
    attributions(op).print(op, out);
    List<NamedAttribute> rest = otherAttributes(op);
    out.text(isKernel(op) ? " kernel" : "").text(rest.isEmpty() ? "" : " attributes");
    out.optionalDictionary(rest).text(' ');
    out.region(op.body(), OpAsmPrinter.RegionStyle.WITHOUT_ARGUMENTS);
  }

  private static List<NamedAttribute> otherAttributes(Operation op) {
    List<NamedAttribute> rest =
        GpuAttributes.without(op, SymbolTableCollection.NAME, Attributions.COUNT);
    rest.removeIf(each -> each.name().is(KERNEL) && each.value() == UnitAttribute.UNIT);
    for (String slot : KNOWN_SIZES.split(" ", -1)) {
      if (Ops.has(op, slot)) {
        rest.add(new NamedAttribute(op.body().context().names().intern(slot), Ops.get(op, slot)));
      }
    }
    rest.sort(Comparator.comparing(each -> each.name().toLatin1()));
    return rest;
  }
}
