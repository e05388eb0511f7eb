package dev.stride.core.transform.polyhedral;

import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.dialect.llvm.constant.MetadataOperand;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.FunctionOp;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.global.Linking;
import dev.stride.core.dialect.llvm.global.Placement;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.CallSite;
import dev.stride.core.dialect.llvm.metadata.MetadataNode;
import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.SourceText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Calls the intrinsic that starts an alias scope, and declares it in a module that lacks it. One
 * serves one module.
 */
final class ScopeDeclaration {
  private static final String NAME = "llvm.experimental.noalias.scope.decl";
  private static final Signature SIGNATURE =
      Signature.plain(new FunctionType(KeywordType.VOID, List.of(KeywordType.METADATA), false));

  private @Nullable Constant callee;

  /** {@code list} has just the scope. */
  void call(MetadataNode list, CodeWriter writer) {
    if (callee == null) {
      callee = findOrDeclare(writer.current().region().owner().block(), writer.ir);
    }
    writer.append(
        new Operation(writer.ir, CallOp.CALL)
            .setProperties(new CallSite(SIGNATURE, 1, CallSite.Tail.UNMARKED, List.of()))
            .setOperands(callee, writer.ir.constant(new MetadataOperand(list))));
  }

  private static Constant findOrDeclare(Block module, Context ir) {
    Name name = ir.names().intern(NAME);
    for (Operation op = module.first(); op != null; op = op.next()) {
      ir.budget().tick();
      if (op.properties() instanceof FunctionHeader header && header.symbol().name() == name) {
        return header.address();
      }
    }
    Constant address =
        ir.constant(new GlobalSymbol(PointerType.DEFAULT, name, -1, SourceText.NO_POSITION));
    module.append(
        FunctionOp.create(
            ir,
            new FunctionHeader(
                address,
                Linking.EXTERNAL,
                Placement.DEFAULT,
                SIGNATURE,
                FunctionHeader.Support.NONE)));
    return address;
  }
}
