package dev.stride.core.polyhedral.extract.mlir;

import dev.stride.core.analysis.alias.AliasAnalysis;
import dev.stride.core.analysis.array.ViewComposition;
import dev.stride.core.dialect.llvm.global.DataLayouts;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IndexWidths;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.Budget;

/** What all regions of one function share. Any edit of the function invalidates it. */
record DetectionContext(
    Operation function, ViewComposition views, AliasAnalysis aliases, boolean requireGain) {
  static DetectionContext of(Operation function, boolean distinctArguments, boolean requireGain) {
    Budget budget = function.body().context().budget();
    DataLayout layout = DataLayouts.of(function, budget);
    return new DetectionContext(
        function,
        new ViewComposition(layout, IndexWidths.at(function), budget),
        new AliasAnalysis(function, layout, distinctArguments),
        requireGain);
  }

  Context ir() {
    return function.body().context();
  }

  Budget budget() {
    return ir().budget();
  }
}
