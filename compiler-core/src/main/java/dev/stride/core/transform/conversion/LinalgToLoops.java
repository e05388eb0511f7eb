package dev.stride.core.transform.conversion;

import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;

public final class LinalgToLoops implements Pass.OnScopes {
  public static final PassDefinition DEFINITION =
      PassDefinition.of(
              "convert-linalg-to-loops", PassDefinition.Role.TRANSFORM, "", LinalgToLoops::new)
          .onlyFor(Language.MLIR);

  @Override
  public void run(Operation scope, PassContext context) {}
}
