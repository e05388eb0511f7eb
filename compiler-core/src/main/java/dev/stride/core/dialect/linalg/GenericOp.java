package dev.stride.core.dialect.linalg;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.DictionaryAttribute;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.EnumAttribute;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.Lists;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Declares {@code linalg.generic}, which spells out its maps, the kinds of its loops, and its body.
 */
public final class GenericOp {
  public static final String ITERATORS = "iterator_types";
  static final EnumInfo ITERATOR_TYPE = EnumInfo.of("linalg.iterator_type", "parallel reduction");

  /** The attributes that custom syntax prints before the operands. */
  private static final List<String> TRAITS =
      List.of("doc", LinalgSyntax.MAPS, ITERATORS, "library_call");

  public static final StructuredOp KIND =
      new StructuredOp(
          Declaration.of("linalg.generic")
              .with(LinalgSyntax::withInputsAndOutputs)
              .attr(LinalgSyntax.MAPS, LinalgSyntax.MAP_ARRAY)
              .attr(ITERATORS, AttrConstraints.arrayOf(ITERATOR_TYPE.asBracketed()))
              .optionalAttr("doc library_call", AttrConstraints.STRING)
              .custom("all", GenericOp::read, GenericOp::print)
              .format("$all")
              .argumentNames(body -> LinalgSyntax.argumentNames(body, "out"))
              .verifyThat(
                  op ->
                      Lists.all(
                          LinalgSyntax.maps(op),
                          map -> map.dimensions() == Ops.elements(op, ITERATORS).size()),
                  "needs maps with a dimension for each iterator type")
              .verifyThat(
                  op -> op.numOperands() > 0 || Ops.elements(op, ITERATORS).isEmpty(),
                  "needs operands that give the ranges of its loops"),
          LinalgSyntax::maps);

  private GenericOp() {}

  private static void read(OpAsmParser in, OperationState state) {
    int position = in.position();
    if (!(in.attribute() instanceof DictionaryAttribute traits)) {
      throw in.error(position, "expected a dictionary with 'indexing_maps' and 'iterator_types'");
    }
    List<NamedAttribute> attributes = Lists.map(traits.entries(), GenericOp::withIteratorEnums);
    LinalgSyntax.Operands operands = LinalgSyntax.Operands.read(in, attributes);
    state.operands("inputs", operands.inputs()).operands("outputs", operands.outputs());
    if (in.accept("attrs")) {
      in.expect('=');
      attributes.addAll(in.dictionary());
    }
    LinalgSyntax.setAttributes(in, state, attributes);
    in.region(state.region(0), List.of());
    state.types("results", in.accept("->") ? in.resultTypes() : List.of());
  }

  /** Custom syntax writes the iterator types as strings. */
  private static NamedAttribute withIteratorEnums(NamedAttribute entry) {
    if (!(entry.name().is(ITERATORS) && entry.value() instanceof ArrayAttribute array)) {
      return entry;
    }
    UnaryOperator<Attribute> parse =
        each ->
            each instanceof StringAttribute word && word.value().matches("parallel|reduction")
                ? ITERATOR_TYPE.attribute(word.value())
                : each;
    return new NamedAttribute(entry.name(), LinalgSyntax.array(Lists.map(array.elements(), parse)));
  }

  private static void print(Operation op, OpAsmPrinter out) {
    out.text(" {");
    out.list(
        TRAITS.stream().filter(name -> Ops.has(op, name)).toList(),
        name -> out.text(name).text(" = ").attribute(trait(op, name)));
    LinalgSyntax.printOperands(op, out.text('}'));
    out.attributes(op, List.of(), " attrs =  {");
    out.text(' ').region(op.body(), OpAsmPrinter.RegionStyle.WHOLE);
    if (op.numResults() > 0) {
      out.text(" -> ").resultTypes(Values.types(op.results()));
    }
  }

  private static Attribute trait(Operation op, String name) {
    return name.equals(ITERATORS)
        ? LinalgSyntax.array(
            Lists.map(
                Ops.elements(op, name),
                each -> new StringAttribute(ITERATOR_TYPE.spell(((EnumAttribute) each).value()))))
        : Ops.get(op, name);
  }
}
