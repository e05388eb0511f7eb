package dev.stride.core.dialect.vector;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.DictionaryAttribute;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.builtin.type.MultiVectorType;
import dev.stride.core.dialect.builtin.type.SignfulType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.EnumAttribute;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Declares {@code vector.contract}, a sum of products over the dimensions that maps relate. */
public final class ContractionOp {
  static final EnumInfo ITERATORS = EnumInfo.of("vector.iterator_type", "parallel reduction");

  private static final String MAPS = "indexing_maps";
  private static final String TYPES = "iterator_types";

  public static final DeclaredOp KIND =
      Declaration.of("vector.contract")
          .operand("lhs", VectorTypes.NONZERO_RANK)
          .operand("rhs", VectorTypes.NONZERO_RANK)
          .operand("acc", TypeConstraint.sameAs("result"))
          .result("result", TypeConstraint.ANY)
          .attr(MAPS, AttrConstraints.arrayOf(AttrConstraints.MAP))
          .attr(TYPES, AttrConstraints.arrayOf(ITERATORS.asBracketed()))
          .with(CombiningKind::addByDefault)
          .elidedAttrs(MAPS + " " + TYPES + " kind")
          .custom("trait", ContractionOp::readTrait, ContractionOp::printTrait)
          .custom("more", ContractionOp::readMore, (op, out) -> out.attributes(op, List.of(), " {"))
          .format(" $trait $lhs, $rhs, $acc$more : type($lhs), type($rhs) into type($result)")
          .verifier(ContractionOp::checkMaps)
          .verifier(ContractionOp::checkSizes)
          .verifier(ContractionOp::checkElements)
          .verifier(CombiningKind::check)
          .semantics(ReductionSemantics::contract)
          .pure()
          .build();

  private ContractionOp() {}

  /** Returns the iterator that indexes each dimension of an operand. */
  static List<Integer> iteratorsOf(Operation op, int operand) {
    AffineMap map = (AffineMap) Ops.elements(op, MAPS).get(operand);
    return Lists.map(map.results(), map::positionOf);
  }

  /** Returns the size of each iterator, as the type of a mask for the operation. */
  static Type iterationSpace(Operation op) {
    int count = Ops.elements(op, TYPES).size();
    List<Long> shape = new ArrayList<>(Collections.nCopies(count, 0L));
    List<Boolean> scalable = new ArrayList<>(Collections.nCopies(count, false));
    for (int operand = 0; operand < 2; operand++) {
      MultiVectorType type = VectorTypes.of(op.operand(operand));
      List<Integer> iterators = iteratorsOf(op, operand);
      for (int at = 0; at < type.rank(); at++) {
        shape.set(iterators.get(at), type.shape().get(at));
        scalable.set(iterators.get(at), type.scalable().get(at));
      }
    }
    return VectorTypes.create(shape, scalable, IntegerType.I1);
  }

  private static void readTrait(OpAsmParser in, OperationState state) {
    int position = in.position();
    if (!(in.attribute() instanceof DictionaryAttribute trait)) {
      throw in.error(position, "expected a dictionary with '%s' and '%s'", MAPS, TYPES);
    }
    state.attributes(Lists.map(trait.entries(), ContractionOp::withEnums));
  }

  /** Reads the second dictionary, whose entries join those of the first. */
  private static void readMore(OpAsmParser in, OperationState state) {
    int position = in.position();
    Map<String, NamedAttribute> all = new TreeMap<>();
    for (List<NamedAttribute> entries :
        List.of(state.op().discardableAttrs(), in.optionalDictionary())) {
      for (NamedAttribute entry : entries) {
        if (all.put(entry.name().toLatin1(), withEnums(entry)) != null) {
          throw in.error(position, "the attribute '%s' is given twice", entry.name().toLatin1());
        }
      }
    }
    state.attributes(List.copyOf(all.values()));
  }

  /** Custom syntax writes the iterator types as strings. */
  private static NamedAttribute withEnums(NamedAttribute entry) {
    if (!entry.name().is(TYPES) || !(entry.value() instanceof ArrayAttribute array)) {
      return entry;
    }
    List<Attribute> enums =
        Lists.map(
            array.elements(),
            each ->
                each instanceof StringAttribute word
                        && List.of("parallel", "reduction").contains(word.value())
                    ? ITERATORS.attribute(word.value())
                    : each);
    return new NamedAttribute(entry.name(), new ArrayAttribute(enums));
  }

  private static void printTrait(Operation op, OpAsmPrinter out) {
    out.text("{" + MAPS + " = ").attribute(Ops.get(op, MAPS)).text(", " + TYPES + " = [");
    out.list(
        Ops.elements(op, TYPES),
        each -> out.string(ITERATORS.spell(((EnumAttribute) each).value())));
    out.text("], kind = ").attribute(Ops.get(op, "kind")).text('}');
  }

  private static void checkMaps(Operation op) {
    List<Attribute> maps = Ops.elements(op, MAPS);
    Ops.require(op, maps.size() == 3, "%s needs one indexing map for each operand");
    for (int operand = 0; operand < maps.size(); operand++) {
      AffineMap map = (AffineMap) maps.get(operand);
      Ops.require(
          op,
          map.symbols() == 0
              && map.dimensions() == Ops.elements(op, TYPES).size()
              && map.results().size() == VectorTypes.rank(op.operand(operand)),
          "each indexing map of %s must lead from its iterators to the dimensions of its operand");
      Ops.require(
          op,
          map.results().stream()
                  .filter(AffineExpression.Dimension.class::isInstance)
                  .distinct()
                  .count()
              == map.results().size(),
          "the results of each indexing map of %s must be distinct iterators");
    }
    Set<Integer> shared = new HashSet<>(iteratorsOf(op, 0));
    shared.retainAll(new HashSet<>(iteratorsOf(op, 1)));
    Attribute reduction = ITERATORS.attribute("reduction");
    Ops.require(
        op,
        shared.stream().anyMatch(at -> Ops.elements(op, TYPES).get(at).equals(reduction)),
        "%s needs a reduction iterator that indexes both 'lhs' and 'rhs'");
    Set<Integer> kept = new HashSet<>(iteratorsOf(op, 2));
    Ops.require(
        op,
        IntStream.range(0, Ops.elements(op, TYPES).size())
            .allMatch(
                at ->
                    kept.contains(at)
                        != (shared.contains(at)
                            && Ops.elements(op, TYPES).get(at).equals(reduction))),
        "the result of %s must have a dimension for each iterator that is not contracted");
  }

  private static void checkSizes(Operation op) {
    MultiVectorType space = VectorTypes.of(iterationSpace(op));
    Ops.require(op, !space.shape().contains(0L), "each iterator of %s must index 'lhs' or 'rhs'");
    for (int operand = 0; operand < op.numOperands(); operand++) {
      Ops.require(
          op,
          Lists.map(iteratorsOf(op, operand), space.shape()::get)
              .equals(VectorTypes.shape(op.operand(operand))),
          "the operands of %s must agree on the size of each iterator");
    }
    Ops.require(
        op,
        VectorTypes.rank(op.result()) > 0 || !VectorTypes.isVector(op.result().type()),
        "the result of %s must be a scalar if all iterators are contracted");
  }

  private static void checkElements(Operation op) {
    Ops.require(
        op,
        VectorTypes.haveSameElement(op.operand(0), op.operand(1))
            && !(op.operand(0).type().scalar() instanceof SignfulType),
        "'lhs' and 'rhs' of %s must have one element type, which has no sign");
  }
}
