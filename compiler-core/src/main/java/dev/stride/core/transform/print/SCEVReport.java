package dev.stride.core.transform.print;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEVInfixPrinter;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.BackedgeTakenInfo;
import dev.stride.core.analysis.scev.CouldNotCompute;
import dev.stride.core.analysis.scev.ExitLimit;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.math.Interval;
import dev.stride.core.pass.PassContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds the remarks and the structured result of {@link PrintScalarEvolution}. */
final class SCEVReport {
  private final ScalarEvolution scev;
  private final PassContext context;
  private final Notation notation;
  private final List<LocalValue> values;

  private final SCEVInfixPrinter inData;
  private final SCEVInfixPrinter posted;

  SCEVReport(
      ScalarEvolution scev, PassContext context, List<LocalValue> values, boolean postedNames) {
    this.scev = scev;
    this.context = context;
    this.notation = context.notation();
    this.values = values;
    this.inData = new SCEVInfixPrinter(scev.factory(), notation, postedNames);
    this.posted = new SCEVInfixPrinter(scev.factory(), notation, true);
  }

  void remark() {
    for (LocalValue value : values) {
      if (value.type() instanceof PointerType) {
        remarkOnSelect(value);
      }
    }
    for (NestedLoop loop : scev.nest().all()) {
      ExitLimit total = scev.backedgeTakenInfo(loop).total();
      SCEV exact = total.exact();
      if (exact != null) {
        context.applied(
            loop.remarkAnchor(),
            "counted",
            "the loop repeats %s times after its first iteration",
            new Notation.Deferred(() -> posted.ofCount(exact)));
      } else {
        CouldNotCompute reason = requireNonNull(total.reason());
        context.declined(
            placeOf(loop, reason),
            reason.code(),
            "the loop has no exact count: " + reason.explanation());
      }
    }
  }

  private void remarkOnSelect(LocalValue pointer) {
    CouldNotCompute reason = scev.whyUnknown(pointer);
    SCEV expr = scev.of(pointer);
    Operation op = pointer.definingOp();
    Operation place = op != null ? op : requireNonNull(pointer.parentBlock().front());
    if (reason != null) {
      context.declined(
          place, reason.code(), "%s has no closed form: " + reason.explanation(), pointer);
    } else if (scev.isPointerSelect(pointer)) {
      context.applied(
          place, "choice", "%s is %s", pointer, new Notation.Deferred(() -> posted.of(expr)));
    }
  }

  /** Returns the terminator of the first exit that fails for a reason, or else the loop. */
  private Operation placeOf(NestedLoop loop, CouldNotCompute reason) {
    return scev.backedgeTakenInfo(loop).exits().entrySet().stream()
        .filter(exit -> exit.getValue().reason() == reason)
        .map(exit -> exit.getKey().terminator())
        .findFirst()
        .orElse(loop.remarkAnchor());
  }

  Map<String, Object> asData() {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("values", values.stream().map(this::asData).toList());
    data.put("loops", scev.nest().all().stream().map(this::asData).toList());
    return data;
  }

  private Map<String, Object> asData(LocalValue value) {
    SCEV expr = scev.of(value);
    NestedLoop loop = scev.loopOf(value);
    Map<String, Object> entry = new LinkedHashMap<>();
    entry.put("value", inData.nameOf(value));
    Operation definition = value.definingOp();
    context.putLine(
        entry, definition != null ? definition : value.parentBlock().parent().parentOp());
    put(entry, "expression", expr, inData::of);
    for (boolean signed : List.of(false, true)) {
      Interval range = scev.factory().range(expr, signed);
      entry.put(
          signed ? "signed" : "unsigned", List.of(range.min().toString(), range.max().toString()));
    }
    if (loop != null) {
      entry.put("loop", loop.index());
      put(entry, "exitValue", scev.exitValue(expr, loop), inData::of);
    }
    put(entry, "reason", scev.whyUnknown(value), CouldNotCompute::code);
    return entry;
  }

  private Map<String, Object> asData(NestedLoop loop) {
    BackedgeTakenInfo counts = scev.backedgeTakenInfo(loop);
    Map<String, Object> entry = new LinkedHashMap<>();
    entry.put("name", inData.nameOf(loop));
    NestedLoop parent = loop.parent();
    if (parent != null) {
      entry.put("parent", parent.index());
    }
    putCount(entry, counts.total());
    put(entry, "trips", counts.trips(), inData::ofCount);
    entry.put("tripMultiple", counts.tripMultiple());
    List<Map<String, Object>> exits = new ArrayList<>();
    for (Map.Entry<Block, ExitLimit> exit : counts.exits().entrySet()) {
      String block = notation.describe(exit.getKey());
      exits.add(putCount(new LinkedHashMap<>(Map.of("block", block)), exit.getValue()));
    }
    entry.put("exits", exits);
    return entry;
  }

  private Map<String, Object> putCount(Map<String, Object> entry, ExitLimit count) {
    put(entry, "count", count.exact(), inData::ofCount);
    put(entry, "constantMax", count.constantMax(), inData::ofCount);
    put(entry, "symbolicMax", count.symbolicMax(), inData::ofCount);
    put(entry, "reason", count.reason(), CouldNotCompute::code);
    return entry;
  }

  private <T> void put(
      Map<String, Object> entry, String key, @Nullable T known, Function<T, String> printer) {
    if (known != null) {
      String text = printer.apply(known);
      context.ir().budget().borrow(OpOperand.BYTES + 2L * text.length());
      entry.put(key, text);
    }
  }
}
