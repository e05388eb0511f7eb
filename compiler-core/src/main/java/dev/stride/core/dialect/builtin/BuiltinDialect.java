package dev.stride.core.dialect.builtin;

import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.machine.Assembler;
import dev.stride.core.support.ErrorCode;
import java.util.List;

/** Declares {@code builtin.module} and {@code builtin.unrealized_conversion_cast}. */
public final class BuiltinDialect {
  public static final DeclaredOp MODULE =
      Declaration.of("builtin.module")
          .traits(
              Trait.ISOLATED_FROM_ABOVE, Trait.SYMBOL_TABLE, Trait.GRAPH_REGION, Trait.AFFINE_SCOPE)
          .optionalAttr(SymbolTableCollection.NAME, AttrConstraints.SYMBOL_NAME)
          .optionalAttr(SymbolTableCollection.VISIBILITY, AttrConstraints.STRING)
          .region("body", Declaration.Blocks.ONE, OpAsmPrinter.RegionStyle.WITHOUT_ARGUMENTS)
          .defaultDialect("builtin")
          .format("` $sym_name`$keyedAttributes $body")
          .verifyThat(OpFamilies::regionsTakeNothing, "cannot have arguments")
          .verifier(op -> requireDialects(op, op.discardableAttrs()))
          .lateVerifier((op, verifier) -> verifier.symbols().inside(op))
          .build();

  public static final DeclaredOp UNREALIZED_CAST =
      Declaration.of("builtin.unrealized_conversion_cast")
          .variadicOperand("inputs", TypeConstraint.ANY)
          .variadicResult("outputs", TypeConstraint.ANY)
          .format("` $inputs : type($inputs)` to type($outputs)$attributes")
          .verifyThat(op -> op.numResults() > 0, "needs a result")
          .semantics(BuiltinDialect::cast)
          .pure()
          .build();

  public static final Dialect DIALECT = Dialect.of("builtin", MODULE, UNREALIZED_CAST);

  private BuiltinDialect() {}

  /** Executes a cast only if it keeps the types, or is between integers of the same width. */
  private static void cast(Operation op, Assembler code) {
    boolean keepsBits =
        op.numOperands() == 1
            && op.numResults() == 1
            && op.operand(0).type() instanceof IntegralType from
            && op.result().type() instanceof IntegralType to
            && code.linker().layout(from).width() == code.linker().layout(to).width();
    if (!keepsBits && !Values.types(op.operands()).equals(Values.types(op.results()))) {
      throw Assembler.unsupported(op);
    }
    ControlSemantics.forwarding(op, code);
  }

  /** Verifies that each attribute has a dialect prefix, as on modules and function arguments. */
  public static void requireDialects(Operation op, List<NamedAttribute> attributes) {
    for (NamedAttribute attribute : attributes) {
      if (attribute.name().toLatin1().indexOf('.') < 0) {
        String format =
            "the attribute '%s' needs the name of a dialect and a '.' before it to stand here in %s";
        throw new VerifierException(op, ErrorCode.INVALID_ATTRIBUTE, format, attribute.name(), op);
      }
    }
  }
}
