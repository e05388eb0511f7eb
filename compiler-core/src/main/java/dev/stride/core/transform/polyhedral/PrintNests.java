package dev.stride.core.transform.polyhedral;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassArguments;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.pass.PassParameter;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.extract.llvm.ExtractedScop;
import dev.stride.core.polyhedral.extract.llvm.ScopDetection;
import dev.stride.core.polyhedral.extract.llvm.ScopRegion;
import dev.stride.core.polyhedral.extract.mlir.NestDetection;
import dev.stride.core.polyhedral.extract.mlir.StructuredScop;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Prints what {@code polly-opt} would do to each loop nest, in the user's names.
 *
 * <pre>
 * Nest at line 4
 *   before:
 *     for (j = 0; j &lt; n; j++) {
 * </pre>
 */
public final class PrintNests implements Pass.OnFunctions {
  private static final PassParameter.Switch SPACE =
      new PassParameter.Switch(
          "iteration-space",
          "Adds the first iterations, with their order and dependences, to the structured data.",
          false);

  public static final PassDefinition DEFINITION =
      new PassDefinition(
          "print<polly-nests>",
          PassDefinition.Role.PRINT,
          "Prints each loop nest before and after polly-opt, with the steps, the check, or why it is left alone.",
          Set.of(Language.values()),
          Stream.concat(OptimizerRemarks.PARAMETERS.stream(), Stream.of(SPACE)).toList(),
          List.of(),
          PrintNests::new);

  private final DetectionRemarks detection;
  private final NestRemarks structured;
  private final OptimizerRemarks optimizer;
  private final boolean withSpace;

  private PrintNests(PassArguments arguments) {
    this.detection = new DetectionRemarks(arguments);
    this.structured = new NestRemarks(arguments);
    this.optimizer = new OptimizerRemarks(arguments);
    this.withSpace = arguments.get(SPACE);
  }

  @Override
  public void run(Operation function, PassContext context) {
    List<Map<String, Object>> nests =
        context.language() == Language.MLIR
            ? ofNests(function, context)
            : ofBlocks(function, context);
    nests.sort(Comparator.comparing(nest -> (Integer) nest.getOrDefault("line", 0)));
    StringBuilder text = new StringBuilder("Nests in Function ");
    text.append(context.notation().functionName(function)).append('\n');
    nests.forEach(nest -> write(nest, text));
    context.output().appendUnicode(text.toString());
    context.publish(function, () -> Map.of("nests", nests));
  }

  private List<Map<String, Object>> ofBlocks(Operation function, PassContext context) {
    List<Map<String, Object>> nests = new ArrayList<>();
    ScopDetection found = detection.detect(function, context, false);
    if (found == null) {
      return nests;
    }
    LoopHints hints = LoopHints.of(function, context);
    LoopRemarks remarks = new LoopRemarks(found, hints, context);
    Places places = new Places(context, op -> hints.around(op.block()));
    // All is decided first, so that nothing that the listings ask of the analyses can change it.
    Map<ScopRegion, OptimizerRemarks.Optimized<ExtractedScop>> results = new HashMap<>();
    for (ExtractedScop scop : found.scops()) {
      OptimizerRemarks.Optimized<ExtractedScop> result =
          optimizer.run(scop, context, verdicts -> remarks.noteDeclined(scop.region(), verdicts));
      if (result != null) {
        remarks.noteRegenerated(scop.region());
        results.put(scop.region(), result);
      }
    }
    Map<Loop, LoopRemarks.Verdict> alone = remarks.verdicts();
    for (ExtractedScop scop : found.scops()) {
      List<Map<String, Object>> reasons = new ArrayList<>();
      for (Loop loop : scop.region().loops()) {
        LoopRemarks.Verdict verdict = alone.remove(loop);
        if (verdict != null) {
          reasons.add(reason(verdict, places));
        }
      }
      if (results.containsKey(scop.region()) || !reasons.isEmpty()) {
        Operation start =
            scop.region().loops().stream()
                .findFirst()
                .map(loop -> loop.header().terminator())
                .orElse(scop.entry());
        Map<String, Object> data =
            new NestReport(scop, places, withSpace).data(results.get(scop.region()));
        nests.add(nest(start, data, reasons, places));
      }
    }
    alone.forEach(
        (loop, verdict) ->
            nests.add(
                nest(
                    loop.header().terminator(),
                    Map.of(),
                    List.of(reason(verdict, places)),
                    places)));
    return nests;
  }

  private List<Map<String, Object>> ofNests(Operation function, PassContext context) {
    List<Map<String, Object>> nests = new ArrayList<>();
    NestRemarks.Found found = structured.run(function, context);
    Places places = new Places(context, context.notation()::sourceOf);
    for (StructuredScop scop : found.scops()) {
      List<Map<String, Object>> reasons = new ArrayList<>();
      OptimizerRemarks.Optimized<StructuredScop> result =
          optimizer.run(scop, context, verdicts -> reasons.add(reason(verdicts.get(0), places)));
      nests.add(
          nest(
              scop.entry(), new NestReport(scop, places, withSpace).data(result), reasons, places));
    }
    Set<Operation> rejected =
        new HashSet<>(Lists.map(found.rejected(), NestDetection.Rejected::nest));
    for (NestDetection.Rejected each : found.rejected()) {
      if (!isInside(each.nest(), rejected)) {
        RejectReason why = each.rejection();
        LoopRemarks.Verdict verdict =
            new LoopRemarks.Verdict(why.reason().code(), why.culprit(), why.words(), true);
        nests.add(nest(each.nest(), Map.of(), List.of(reason(verdict, places)), places));
      }
    }
    return nests;
  }

  private static boolean isInside(Operation op, Set<Operation> others) {
    return op.isAttached() && (others.contains(op.parentOp()) || isInside(op.parentOp(), others));
  }

  private static Map<String, Object> nest(
      Operation start, Map<String, Object> data, List<Map<String, Object>> reasons, Places places) {
    Map<String, Object> nest = places.around(start, new LinkedHashMap<>());
    nest.putAll(data);
    nest.put("reasons", reasons.stream().distinct().toList());
    return nest;
  }

  private static Map<String, Object> reason(LoopRemarks.Verdict verdict, Places places) {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("code", verdict.code());
    data.put("text", places.context().notation().format("%s", verdict.words()));
    return places.at(verdict.culprit(), data);
  }

  private static void write(Map<String, Object> nest, StringBuilder text) {
    text.append(nest.containsKey("line") ? "Nest at line " + nest.get("line") : "Nest")
        .append('\n');
    for (String part : List.of("before", "after", "steps", "check", "reasons")) {
      if (nest.get(part) instanceof List<?> entries && !entries.isEmpty()) {
        text.append("  ").append(part).append(":\n");
        entries.forEach(
            each -> text.append("    ").append(((Map<?, ?>) each).get("text")).append('\n'));
      }
    }
  }
}
