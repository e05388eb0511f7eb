package dev.stride.core.pipeline;

import dev.stride.core.rewrite.PassDefinition;
import dev.stride.core.transform.Verify;
import dev.stride.core.transform.access.RaiseToAffineAccess;
import dev.stride.core.transform.access.SplitSelectedAccess;
import dev.stride.core.transform.canonical.Canonicalize;
import dev.stride.core.transform.flow.SimplifyControlFlow;
import dev.stride.core.transform.loop.CloseLoops;
import dev.stride.core.transform.loop.MoveInvariantCode;
import dev.stride.core.transform.loop.ReplaceExitValues;
import dev.stride.core.transform.loop.SimplifyLoops;
import dev.stride.core.transform.polyhedral.PollyCanonicalize;
import dev.stride.core.transform.polyhedral.PollyCodegen;
import dev.stride.core.transform.polyhedral.PollyOpt;
import dev.stride.core.transform.polyhedral.PrintScops;
import dev.stride.core.transform.postupdate.InferVectorScopes;
import dev.stride.core.transform.postupdate.SoftPostUpdate;
import dev.stride.core.transform.print.CompareDelinearization;
import dev.stride.core.transform.print.PrintControlFlow;
import dev.stride.core.transform.print.PrintDelinearization;
import dev.stride.core.transform.print.PrintDependences;
import dev.stride.core.transform.print.PrintDominators;
import dev.stride.core.transform.print.PrintLoops;
import dev.stride.core.transform.print.PrintRegions;
import dev.stride.core.transform.print.PrintScalarEvolution;
import dev.stride.core.transform.scalar.EliminateCommonSubexpressions;
import dev.stride.core.transform.scalar.EliminateDeadCode;
import dev.stride.core.transform.scalar.EliminateRedundancy;
import dev.stride.core.transform.scalar.HoistLoopInvariants;
import dev.stride.core.transform.scalar.PromoteMemoryToRegisters;
import dev.stride.core.transform.simplify.SimplifyInstructions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The passes that a pipeline can name. */
public final class PassRegistry {
  /** Every pass of the product: a new one is added here and nowhere else. */
  public static final PassRegistry STANDARD =
      new PassRegistry(
          List.of(
              Verify.DEFINITION,
              PromoteMemoryToRegisters.DEFINITION,
              EliminateDeadCode.DEFINITION,
              SimplifyInstructions.DEFINITION,
              EliminateRedundancy.DEFINITION,
              SimplifyControlFlow.DEFINITION,
              SimplifyLoops.DEFINITION,
              CloseLoops.DEFINITION,
              MoveInvariantCode.DEFINITION,
              ReplaceExitValues.DEFINITION,
              Canonicalize.DEFINITION,
              EliminateCommonSubexpressions.DEFINITION,
              HoistLoopInvariants.DEFINITION,
              SplitSelectedAccess.DEFINITION,
              RaiseToAffineAccess.DEFINITION,
              InferVectorScopes.DEFINITION,
              SoftPostUpdate.DEFINITION,
              PollyCanonicalize.DEFINITION,
              PollyCodegen.DEFINITION,
              PollyOpt.DEFINITION,
              PrintDominators.DOMINATORS,
              PrintDominators.POST_DOMINATORS,
              PrintControlFlow.DEFINITION,
              PrintLoops.DEFINITION,
              PrintRegions.DEFINITION,
              PrintScalarEvolution.DEFINITION,
              PrintDelinearization.DEFINITION,
              CompareDelinearization.DEFINITION,
              PrintDependences.DEFINITION,
              PrintScops.DETECT,
              PrintScops.SCOPS,
              PrintScops.DEPENDENCES,
              PrintScops.AST));

  private final Map<String, PassDefinition> byName = new LinkedHashMap<>();

  private PassRegistry(List<PassDefinition> passes) {
    for (PassDefinition pass : passes) {
      if (byName.put(pass.name(), pass) != null) {
        throw new IllegalArgumentException("two passes are named " + pass.name());
      }
    }
  }

  /** A registry with further passes. */
  public PassRegistry with(PassDefinition... more) {
    return new PassRegistry(Stream.concat(byName.values().stream(), Stream.of(more)).toList());
  }

  public List<PassDefinition> all() {
    return List.copyOf(byName.values());
  }

  @Nullable PassDefinition find(String name) {
    return byName.get(name);
  }

  Set<String> names() {
    return byName.keySet();
  }
}
