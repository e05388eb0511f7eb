package dev.stride.core.dialect.gpu;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.NodeAttribute;
import dev.stride.core.dialect.builtin.attribute.OpaqueAttribute;
import dev.stride.core.dialect.declare.AttrConstraint;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.ir.Trait;
import java.util.List;

/** Declares {@code gpu.module} and {@code gpu.binary}, which hold the code for a device. */
final class GpuModuleOps {
  private static final String HANDLER = "offloadingHandler";

  /** Any dialect may define a handler or a target, so all that can be told is that one does. */
  private static final AttrConstraint OF_A_DIALECT =
      AttrConstraints.of(
          "an attribute of a dialect",
          value -> value instanceof OpaqueAttribute || value instanceof NodeAttribute);

  static final DeclaredOp MODULE =
      Declaration.of("gpu.module")
          .with(SymbolTableCollection::symbol)
          .traits(Trait.ISOLATED_FROM_ABOVE, Trait.SYMBOL_TABLE, Trait.GRAPH_REGION)
          .optionalAttr(HANDLER, OF_A_DIALECT)
          .optionalAttr("targets", oneOrMore(OF_A_DIALECT))
          .region("body", Declaration.Blocks.ONE, OpAsmPrinter.RegionStyle.WITHOUT_ARGUMENTS)
          .format(" $sym_name`<$offloadingHandler>`` $targets`$keyedAttributes $body")
          .verifyThat(OpFamilies::regionsTakeNothing, "cannot have arguments")
          .lateVerifier((op, verifier) -> verifier.symbols().inside(op))
          .build();

  static final DeclaredOp BINARY =
      Declaration.of("gpu.binary")
          .with(SymbolTableCollection::symbol)
          .defaultValuedAttr(HANDLER, OF_A_DIALECT, GpuAttributes.FIRST_OBJECT)
          .attr("objects", oneOrMore(AttrConstraints.node(GpuAttributes.OBJECT)))
          .format(" $sym_name `<$offloadingHandler>`$attributes $objects")
          .build();

  static final List<DeclaredOp> ALL = List.of(MODULE, BINARY);

  private GpuModuleOps() {}

  private static AttrConstraint oneOrMore(AttrConstraint element) {
    AttrConstraint array = AttrConstraints.arrayOf(element);
    return AttrConstraints.withSyntax(
        AttrConstraints.of(
            array.description() + ", with at least one",
            value -> array.accepts(value) && !((ArrayAttribute) value).elements().isEmpty()),
        '[',
        array::read,
        array::print);
  }
}
