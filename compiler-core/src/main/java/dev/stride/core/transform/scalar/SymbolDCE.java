package dev.stride.core.transform.scalar;

import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;

public final class SymbolDCE implements Pass.OnScopes {
  public static final PassDefinition DEFINITION =
      PassDefinition.of("symbol-dce", PassDefinition.Role.TRANSFORM, "", SymbolDCE::new)
          .onlyFor(Language.MLIR);

  @Override
  public void run(Operation scope, PassContext context) {}
}
