package dev.stride.core.transform.polyhedral;

import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;

/** A pass on SCoPs, which are regions of blocks in LLVM IR and runs of nests in MLIR. */
interface PolyhedralPass extends Pass.OnFunctions {
  void runOnBlocks(Operation function, PassContext context);

  void runOnNests(Operation function, PassContext context);

  @Override
  default void run(Operation function, PassContext context) {
    if (context.language() == Language.MLIR) {
      runOnNests(function, context);
    } else {
      runOnBlocks(function, context);
    }
  }
}
