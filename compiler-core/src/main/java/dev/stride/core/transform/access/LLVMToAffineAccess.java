package dev.stride.core.transform.access;

import dev.stride.core.dialect.affine.AffineValidity;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassArguments;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.pass.PassParameter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Splits accesses through selected addresses, raises {@code llvm.load} and {@code llvm.store} to
 * accesses to views of their base pointers, and cleans up.
 *
 * <pre>
 * before: %g = llvm.getelementptr %p[%i, 1] : !llvm.array&lt;3 x f32&gt;
 *         %x = llvm.load %g : f32
 * after:  %m = "enzymexla.pointer2memref"(%p) : memref&lt;?xf32&gt;
 *         %x = affine.load %m[%i * 3 + 1]
 * </pre>
 */
public final class LLVMToAffineAccess implements Pass.OnFunctions {
  private static final PassParameter.Choice KERNEL_SCOPE =
      new PassParameter.Choice(
          "kernel-scope",
          "Whether what an enzymexla.gpu_wrapper computes can be a symbol in it, which plain mlir-opt refuses: auto (if the input has such a symbol), always or never.",
          List.of("auto", "always", "never"));

  public static final PassDefinition DEFINITION =
      new PassDefinition(
          "llvm-to-affine-access",
          PassDefinition.Role.TRANSFORM,
          "Splits accesses through selected pointers, and raises llvm.load and llvm.store to affine or memref accesses.",
          Set.of(Language.MLIR),
          List.of(KERNEL_SCOPE),
          Stream.of(
                  SplitSelectedAccess.COUNTERS,
                  List.of(IterArgClosedForms.CLOSED_FORM, SelectDistribution.DISTRIBUTED),
                  AccessRaiser.COUNTERS,
                  ViewCleanup.COUNTERS)
              .flatMap(List::stream)
              .toList(),
          LLVMToAffineAccess::new);

  private final String kernelScope;
  private final Map<Operation, Boolean> reliesOnKernels = new HashMap<>();

  private LLVMToAffineAccess(PassArguments arguments) {
    kernelScope = arguments.get(KERNEL_SCOPE);
  }

  @Override
  public void run(Operation function, PassContext context) {
    SplitSelectedAccess.countingViewIfs(
        function,
        context,
        () -> {
          IterArgClosedForms.run(function, context);
          IfSplitter.run(function, context);
          SelectDistribution.run(function, context);
          AccessRaiser.run(
              function, access -> true, context, () -> kernelsAreScopes(function, context));
          ViewCleanup.run(function, context);
        });
  }

  /** By default, treats kernels as affine scopes only if the input already relies on that. */
  private boolean kernelsAreScopes(Operation function, PassContext context) {
    if (!kernelScope.equals("auto")) {
      return kernelScope.equals("always");
    }
    Operation root = function;
    while (root.isAttached()) {
      root = root.parentOp();
    }
    return reliesOnKernels.computeIfAbsent(
        root, module -> AffineValidity.needsKernelScopes(module, context.ir().budget()));
  }
}
