package dev.stride.core.transform;

import dev.stride.core.ir.IrModule;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;

/** The {@code verify} pass. The input and the final result are verified even without it. */
public final class Verify implements Pass.OnModule {
  public static final PassDefinition DEFINITION =
      PassDefinition.of(
          "verify",
          PassDefinition.Role.CHECK,
          "Checks that the IR is valid at this point.",
          Verify::new);

  @Override
  public void run(IrModule module, PassContext context) {
    context.verifyChanges();
  }
}
