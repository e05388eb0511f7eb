package dev.stride.core.polyhedral.codegen.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Notation.Phrase;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.polyhedral.codegen.llvm.CheckObserver.Conjunct;
import dev.stride.core.polyhedral.extract.llvm.ExtractedScop;
import dev.stride.core.polyhedral.extract.llvm.Inspection;
import dev.stride.core.polyhedral.model.Assumption;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Lists;
import java.util.Collections;
import java.util.List;

/** Says for each part of a SCoP's run-time check what it assumes, and of which values. */
record ConjunctWords(ExtractedScop scop) {
  private static final int MAX_VALUES = 6;

  Conjunct ofParameters(String kind, Constraint condition, Value holds) {
    return new Conjunct(holds, entry(), () -> about(kind, parametersOf(condition)));
  }

  Conjunct of(Assumption assumption, Value holds) {
    return new Conjunct(
        holds,
        scop.mapping().operationOf(assumption.origin()),
        () -> {
          List<Symbol.Parameter> all = parametersOf(assumption.condition());
          List<Symbol.Parameter> addresses = Lists.filter(all, each -> !each.isSigned());
          boolean isOverlap =
              assumption.kind() == Assumption.Kind.NO_ALIASING && !addresses.isEmpty();
          return about(assumption.kind().words(), isOverlap ? addresses : all);
        });
  }

  Conjunct of(Inspection.Uniform field, Value holds) {
    return new Conjunct(
        holds,
        requireNonNull(scop.region().context().valueOf(field.expected()).definingOp()),
        () -> Phrase.of("equal lengths (the rows of %s)", field.table().value()));
  }

  Conjunct of(Inspection.Extent first, Inspection.Extent second, Value holds) {
    Operation row = (first.rows() != null ? first : second).base().definingOp();
    return new Conjunct(
        holds,
        row == null ? entry() : row,
        () ->
            first.equals(second)
                ? Phrase.of("no aliasing (%s among themselves)", memoryOf(first))
                : Phrase.of("no aliasing (%s, %s)", memoryOf(first), memoryOf(second)));
  }

  private static Phrase memoryOf(Inspection.Extent extent) {
    Inspection.Rows rows = extent.rows();
    return rows == null
        ? Phrase.of("%s", extent.base())
        : Phrase.of("the rows of %s", rows.table().value());
  }

  private Operation entry() {
    return scop.region().entry().terminator();
  }

  private static List<Symbol.Parameter> parametersOf(Constraint condition) {
    return condition.sides().flatMap(QuasiAffine::parameters).distinct().toList();
  }

  private Phrase about(String kind, List<Symbol.Parameter> parameters) {
    List<Value> values =
        parameters.stream().map(scop.region().context()::valueOf).distinct().toList();
    int shown = Math.min(values.size(), MAX_VALUES);
    String list =
        String.join(", ", Collections.nCopies(shown, "%s"))
            + (shown < values.size() ? ", ..." : "");
    return shown == 0
        ? Phrase.of(kind)
        : new Phrase(kind + " (" + list + ")", List.copyOf(values.subList(0, shown)));
  }
}
