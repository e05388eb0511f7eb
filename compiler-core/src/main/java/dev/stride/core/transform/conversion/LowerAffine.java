package dev.stride.core.transform.conversion;

import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;

public final class LowerAffine implements Pass.OnScopes {
  public static final PassDefinition DEFINITION =
      PassDefinition.of("lower-affine", PassDefinition.Role.TRANSFORM, "", LowerAffine::new)
          .onlyFor(Language.MLIR);

  @Override
  public void run(Operation scope, PassContext context) {}
}
