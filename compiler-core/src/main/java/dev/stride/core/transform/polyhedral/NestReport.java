package dev.stride.core.transform.polyhedral;

import dev.stride.core.ir.Notation;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.ast.AstBuilder;
import dev.stride.core.polyhedral.ast.Schedule;
import dev.stride.core.polyhedral.extract.SourceScop;
import dev.stride.core.polyhedral.extract.llvm.ExtractedScop;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.Space;
import dev.stride.core.polyhedral.schedule.AppliedTransform;
import dev.stride.core.support.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Describes the loops of one SCoP as structured data: before, after, and what lies between. */
final class NestReport {
  private static final long ALLOWANCE = 5_000_000;

  private final Notation notation;
  private final SourceNames source;
  private final ScopNames names;
  private final Places places;
  private final boolean withSpace;
  private SourceScop<?> scop;
  private List<Ast> before;

  NestReport(SourceScop<?> original, Places places, boolean withSpace) {
    this.notation = places.context().notation();
    this.source = new SourceNames(notation);
    this.names = new ScopNames(original, source);
    this.places = places;
    this.withSpace = withSpace;
    this.scop = original;
    this.before = original.loops();
    if (original instanceof ExtractedScop extracted) {
      dropCopies(extracted);
    }
  }

  /** Phis make statements that only copy a scalar, which the source does not have. */
  private void dropCopies(ExtractedScop original) {
    Space space = original.model().space();
    WorkLimit steps = new WorkLimit(space.steps().budget(), ALLOWANCE);
    try {
      ExtractedScop coalesced = original.withCoalescedScalars(steps);
      Scop model = coalesced.model();
      before =
          new AstBuilder(new Space(space.parameters(), space.depth(), steps), model.bounds())
              .build(Schedule.original(model.statements()));
      scop = coalesced;
    } catch (WorkLimit.Exhausted | AstBuilder.CounterOverflow tooComplex) {
      before = original.loops();
    }
  }

  /** {@code result} is null for a SCoP that is left alone. */
  Map<String, Object> data(OptimizerRemarks.@Nullable Optimized<? extends SourceScop<?>> result) {
    CheckWords words = new CheckWords(scop, names, source);
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("arrays", words.arrays());
    data.put("before", new NestPrinter(scop, names, source, places).lines(before));
    List<Ast> after = null;
    if (result != null) {
      after = result.schedule().loops();
      data.put("after", new NestPrinter(result.scop(), names, source, places).lines(after));
      data.put(
          "steps", result.schedule().transforms().stream().map(this::step).distinct().toList());
      data.put("check", words.parts(result.schedule().isWorthwhile()));
    }
    if (withSpace) {
      data.put("space", new IterationSpace(scop, names, source, places).data(before, after));
    }
    return data;
  }

  private Map<String, Object> step(AppliedTransform transform) {
    Object place =
        scop.model().statements().stream()
            .flatMap(statement -> statement.loops().stream())
            .filter(loop -> loop.origin().equals(transform.origin()))
            .findFirst()
            .map(loop -> StmtCode.inductionOf(scop, loop))
            .<Object>map(induction -> Notation.quoted(source.of(induction.variable())))
            .filter(
                name ->
                    transform.kind() != AppliedTransform.Kind.HELD
                        && transform.kind() != AppliedTransform.Kind.SPLIT)
            .orElse(scop.placeOf(transform.origin()));
    String sizes = String.join(" x ", Lists.map(transform.sizes(), String::valueOf));
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("kind", PollyOpt.codeOf(transform.kind()));
    data.put("text", notation.format(PollyOpt.formatOf(transform.kind()), place, sizes));
    return places.around(scop.anchorOf(transform.origin()), data);
  }
}
