package dev.stride.core.driver;

import dev.stride.core.pass.PassDefinition;
import dev.stride.core.pass.Pipeline;
import dev.stride.core.transform.Verify;
import dev.stride.core.transform.access.DelinearizeIndexing;
import dev.stride.core.transform.access.LLVMToAffineAccess;
import dev.stride.core.transform.access.SplitSelectedAccess;
import dev.stride.core.transform.canonical.Canonicalize;
import dev.stride.core.transform.conversion.LinalgToLoops;
import dev.stride.core.transform.conversion.LowerAffine;
import dev.stride.core.transform.flow.SimplifyCFG;
import dev.stride.core.transform.loop.AffineParallelize;
import dev.stride.core.transform.loop.IndVarSimplify;
import dev.stride.core.transform.loop.LCSSA;
import dev.stride.core.transform.loop.LICM;
import dev.stride.core.transform.loop.LoopFullUnroll;
import dev.stride.core.transform.loop.LoopSimplify;
import dev.stride.core.transform.polyhedral.PollyCanonicalize;
import dev.stride.core.transform.polyhedral.PollyCodegen;
import dev.stride.core.transform.polyhedral.PollyOpt;
import dev.stride.core.transform.polyhedral.PrintNests;
import dev.stride.core.transform.polyhedral.PrintScops;
import dev.stride.core.transform.postupdate.InferVPTOVecScope;
import dev.stride.core.transform.postupdate.VPTOSoftPostUpdate;
import dev.stride.core.transform.print.CompareDelinearization;
import dev.stride.core.transform.print.PrintCFG;
import dev.stride.core.transform.print.PrintDelinearization;
import dev.stride.core.transform.print.PrintDependences;
import dev.stride.core.transform.print.PrintDominators;
import dev.stride.core.transform.print.PrintLoops;
import dev.stride.core.transform.print.PrintRegions;
import dev.stride.core.transform.print.PrintScalarEvolution;
import dev.stride.core.transform.scalar.CSE;
import dev.stride.core.transform.scalar.DCE;
import dev.stride.core.transform.scalar.EarlyCSE;
import dev.stride.core.transform.scalar.LoopInvariantCodeMotion;
import dev.stride.core.transform.scalar.Mem2Reg;
import dev.stride.core.transform.scalar.SROA;
import dev.stride.core.transform.scalar.SymbolDCE;
import dev.stride.core.transform.simplify.InstSimplify;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The passes that a pipeline can name. */
public final class PassRegistry implements Pipeline.Registry {
  /** All built-in passes. A new pass is registered here and nowhere else. */
  public static final PassRegistry STANDARD =
      new PassRegistry(
          List.of(
              Verify.DEFINITION,
              Mem2Reg.DEFINITION,
              SROA.DEFINITION,
              DCE.DEFINITION,
              InstSimplify.DEFINITION,
              EarlyCSE.DEFINITION,
              SimplifyCFG.DEFINITION,
              LoopSimplify.DEFINITION,
              LCSSA.DEFINITION,
              LICM.DEFINITION,
              IndVarSimplify.DEFINITION,
              LoopFullUnroll.DEFINITION,
              Canonicalize.DEFINITION,
              CSE.DEFINITION,
              LoopInvariantCodeMotion.DEFINITION,
              LinalgToLoops.TO_SCF,
              LinalgToLoops.TO_AFFINE,
              LowerAffine.DEFINITION,
              SymbolDCE.DEFINITION,
              AffineParallelize.DEFINITION,
              SplitSelectedAccess.DEFINITION,
              LLVMToAffineAccess.DEFINITION,
              DelinearizeIndexing.DEFINITION,
              InferVPTOVecScope.DEFINITION,
              VPTOSoftPostUpdate.DEFINITION,
              PollyCanonicalize.DEFINITION,
              PollyCodegen.DEFINITION,
              PollyOpt.DEFINITION,
              PrintDominators.DOMINATORS,
              PrintDominators.POST_DOMINATORS,
              PrintCFG.DEFINITION,
              PrintLoops.DEFINITION,
              PrintRegions.DEFINITION,
              PrintScalarEvolution.DEFINITION,
              PrintDelinearization.DEFINITION,
              CompareDelinearization.DEFINITION,
              PrintDependences.DEFINITION,
              PrintScops.DETECT,
              PrintScops.SCOPS,
              PrintScops.DEPENDENCES,
              PrintScops.AST,
              PrintNests.DEFINITION));

  private final Map<String, PassDefinition> byName = new LinkedHashMap<>();

  private PassRegistry(List<PassDefinition> passes) {
    for (PassDefinition pass : passes) {
      if (byName.put(pass.name(), pass) != null) {
        throw new IllegalArgumentException("two passes are named " + pass.name());
      }
    }
  }

  /** Returns a registry that has further passes. */
  public PassRegistry with(PassDefinition... more) {
    return new PassRegistry(Stream.concat(byName.values().stream(), Stream.of(more)).toList());
  }

  public List<PassDefinition> all() {
    return List.copyOf(byName.values());
  }

  @Override
  public Map<String, PassDefinition> byName() {
    return Collections.unmodifiableMap(byName);
  }
}
