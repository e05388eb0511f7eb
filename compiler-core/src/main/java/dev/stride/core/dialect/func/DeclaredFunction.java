package dev.stride.core.dialect.func;

import dev.stride.core.dialect.builtin.BuiltinDialect;
import dev.stride.core.dialect.builtin.attribute.DictionaryAttribute;
import dev.stride.core.dialect.builtin.type.FunctionalType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.support.ErrorCode;
import java.util.function.Function;

/** A kind of MLIR operation that defines a function, like {@code mlir::FunctionOpInterface}. */
public final class DeclaredFunction extends DeclaredOp implements FunctionLike {
  public static final String TYPE = "function_type";

  /** Adds the symbol and body to a declaration. {@code signature} gives an op's function type. */
  public DeclaredFunction(Declaration declaration, Function<Operation, FunctionalType> signature) {
    super(
        declaration
            .with(SymbolTableCollection::symbol)
            .with(SignatureSyntax::declare)
            .traits(Trait.ISOLATED_FROM_ABOVE, Trait.AFFINE_SCOPE, Trait.AUTOMATIC_ALLOCATION_SCOPE)
            .optionalAttr(SymbolTableCollection.VISIBILITY, AttrConstraints.STRING)
            .region("body", Declaration.Blocks.ANY, OpAsmPrinter.RegionStyle.WITHOUT_ARGUMENTS)
            .elidedAttrs(TYPE)
            .verifier(op -> check(op, signature.apply(op))));
  }

  private static void check(Operation op, FunctionalType type) {
    checkAttributes(op, type);
    if (!op.body().isEmpty()) {
      Ops.requireArguments(op, "entry block's arguments", op.body(), "parameters", type.inputs());
    }
  }

  /** Verifies the attributes of a function's arguments and results. */
  public static void checkAttributes(Operation op, FunctionalType type) {
    checkAttributes(op, SignatureSyntax.ARG_ATTRS, type.inputs().size());
    checkAttributes(op, SignatureSyntax.RES_ATTRS, type.results().size());
  }

  private static void checkAttributes(Operation op, String slot, int count) {
    if (Ops.has(op, slot) && Ops.elements(op, slot).size() != count) {
      throw new VerifierException(
          op, ErrorCode.INVALID_ATTRIBUTE, "'%s' of %s must have %s entries", slot, op, count);
    }
    for (Attribute each : Ops.elements(op, slot)) {
      BuiltinDialect.requireDialects(op, ((DictionaryAttribute) each).entries());
    }
  }
}
