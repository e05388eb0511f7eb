package dev.stride.core.transform.polyhedral;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassArguments;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.pass.PassParameter;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.extract.SourceScop;
import dev.stride.core.polyhedral.extract.llvm.ExtractedScop;
import dev.stride.core.polyhedral.extract.llvm.ScopRegion;
import dev.stride.core.polyhedral.extract.llvm.StmtBody;
import dev.stride.core.polyhedral.extract.mlir.StructuredScop;
import dev.stride.core.support.Lists;
import dev.stride.core.transform.print.FlatCFG;
import dev.stride.core.transform.print.PrintRegions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Prints the static control parts of each function: their ends, their models, their dependences or
 * their loops.
 *
 * <pre>
 * Detected Scops in Function f
 * Valid Region for Scop: head =&gt; done
 * </pre>
 */
public final class PrintScops implements PolyhedralPass {
  public static final PassDefinition DETECT =
      define(
          "detect",
          "Prints the regions that the polyhedral passes take.",
          "Detected Scops",
          (scop, context, text) -> Map.of());
  public static final PassDefinition SCOPS =
      define(
          "scops",
          "Prints each region's statements, domains, schedule, accesses and assumptions.",
          "Models",
          (scop, context, text) -> new ScopPrinter(scop, context.notation(), text).write());
  public static final PassDefinition DEPENDENCES =
      define(
          "dependences",
          "Prints the exact dependences between each region's statement instances.",
          "Dependences",
          (scop, context, text) -> new DependencePrinter(scop, context.notation(), text).write());
  private static final PassParameter.Switch OPTIMIZE =
      new PassParameter.Switch(
          "optimize", "Prints the loops that polly-opt makes with the same parameters.", false);

  public static final PassDefinition AST =
      define(
          "ast",
          "Prints each region's run-time check and new loops as C.",
          Stream.concat(OptimizerRemarks.PARAMETERS.stream(), Stream.of(OPTIMIZE)).toList(),
          arguments ->
              new PrintScops(
                  arguments,
                  "Loops",
                  loops(arguments.get(OPTIMIZE) ? new OptimizerRemarks(arguments) : null)));

  /** Prints one view of a SCoP, and returns it as structured data. */
  @FunctionalInterface
  private interface View {
    Map<String, Object> write(SourceScop<?> scop, PassContext context, StringBuilder text);
  }

  private final DetectionRemarks detection;
  private final NestRemarks nests;
  private final String title;
  private final View view;

  private PrintScops(PassArguments arguments, String title, View view) {
    this.detection = new DetectionRemarks(arguments);
    this.nests = new NestRemarks(arguments);
    this.title = title;
    this.view = view;
  }

  private static PassDefinition define(String name, String description, String title, View view) {
    return define(
        name,
        description,
        DetectionRemarks.PARAMETERS,
        arguments -> new PrintScops(arguments, title, view));
  }

  private static PassDefinition define(
      String name,
      String description,
      List<PassParameter> parameters,
      Function<PassArguments, Pass> factory) {
    return new PassDefinition(
        "print<polly-" + name + ">",
        PassDefinition.Role.PRINT,
        description,
        Set.of(Language.values()),
        parameters,
        List.of(),
        factory);
  }

  /** Returns the view of the AST. A SCoP that the optimiser leaves alone keeps its source order. */
  private static View loops(@Nullable OptimizerRemarks optimizer) {
    return (scop, context, text) -> {
      OptimizerRemarks.Optimized<?> result =
          optimizer == null ? null : optimize(scop, optimizer, context);
      return new AstPrinter(scop, context.notation(), text)
          .write(
              result == null
                  ? scop.model().condition()
                  : result.schedule().isWorthwhile().and(scop.model().condition()),
              result == null ? scop.loops() : result.schedule().loops());
    };
  }

  private static OptimizerRemarks.@Nullable Optimized<?> optimize(
      SourceScop<?> scop, OptimizerRemarks optimizer, PassContext context) {
    if (scop instanceof StructuredScop structured) {
      return optimizer.run(structured, context);
    }
    ScopRegion region = ((ExtractedScop) scop).region();
    return optimizer.run(
        (ExtractedScop) scop,
        context,
        verdicts ->
            verdicts.forEach(
                each -> DetectionRemarks.report(region.entry(), region.exit(), each, context)));
  }

  @Override
  public void runOnBlocks(Operation function, PassContext context) {
    Notation notation = context.notation();
    DetectionRemarks.Found found = detection.run(function, context);
    printTitle(function, context);
    List<Map<String, Object>> scops = new ArrayList<>();
    for (ExtractedScop scop : found.scops()) {
      Map<String, Object> data = detected(scop.region(), notation);
      data.put(
          "subregions",
          scop.detected().bodies().stream()
              .map(StmtBody::subregion)
              .filter(Objects::nonNull)
              .map(each -> detected(each, notation))
              .toList());
      String ends =
          PrintRegions.label(scop.region().entry(), notation)
              + " => "
              + PrintRegions.label(scop.region().exit(), notation);
      scops.add(print(scop, ends, data, context));
    }
    publish(
        function,
        scops,
        () ->
            Lists.map(
                found.rejected(),
                each ->
                    withReason(
                        ends(each.entry(), each.exit(), notation), each.rejection(), notation)),
        context);
  }

  @Override
  public void runOnNests(Operation function, PassContext context) {
    Notation notation = context.notation();
    NestRemarks.Found found = nests.run(function, context);
    printTitle(function, context);
    FlatCFG graph = new FlatCFG(function.body());
    List<Map<String, Object>> scops = new ArrayList<>();
    for (StructuredScop scop : found.scops()) {
      Map<String, Object> data = detected(scop.region(), graph, notation);
      data.put(
          "subregions",
          Lists.map(scop.subregions(), each -> detected(List.of(each), graph, notation)));
      scops.add(print(scop, data.get("entry") + " => " + data.get("exit"), data, context));
    }
    publish(
        function,
        scops,
        () ->
            Lists.map(
                found.rejected(),
                each ->
                    withReason(ends(List.of(each.nest()), notation), each.rejection(), notation)),
        context);
  }

  private void printTitle(Operation function, PassContext context) {
    context
        .output()
        .append(title)
        .append(" in Function ")
        .appendUnicode(context.notation().functionName(function))
        .append('\n');
  }

  private Map<String, Object> print(
      SourceScop<?> scop, String ends, Map<String, Object> data, PassContext context) {
    StringBuilder text = new StringBuilder("Valid Region for Scop: ").append(ends).append('\n');
    data.putAll(view.write(scop, context, text));
    context.output().appendUnicode(text.toString());
    return data;
  }

  private static void publish(
      Operation function,
      List<Map<String, Object>> scops,
      Supplier<List<Map<String, Object>>> rejected,
      PassContext context) {
    context.publish(
        function, () -> new TreeMap<>(Map.of("scops", scops, "rejected", rejected.get())));
  }

  /**
   * A run of nests has no blocks at its ends, so its first and its last operation stand for them.
   */
  private static Map<String, Object> ends(List<Operation> run, Notation notation) {
    Function<Operation, String> name =
        op ->
            (op.regions().isEmpty() || op.body().entry().arguments().isEmpty())
                ? notation.describe(op)
                : notation.describe(op.body().entry().arguments().get(0));
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("entry", name.apply(run.get(0)));
    data.put("exit", name.apply(run.get(run.size() - 1)));
    return data;
  }

  private static Map<String, Object> detected(
      List<Operation> run, FlatCFG graph, Notation notation) {
    Map<String, Object> data = ends(run, notation);
    data.put("nodes", graph.nodesInside(run.get(0), run.get(run.size() - 1)));
    return data;
  }

  private static Map<String, Object> ends(Block entry, Block exit, Notation notation) {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("entry", notation.describe(entry));
    data.put("exit", notation.describe(exit));
    return data;
  }

  private static Map<String, Object> detected(ScopRegion region, Notation notation) {
    Map<String, Object> data = ends(region.entry(), region.exit(), notation);
    data.put("blocks", region.blocks().stream().map(notation::describe).toList());
    return data;
  }

  private static Map<String, Object> withReason(
      Map<String, Object> data, RejectReason rejection, Notation notation) {
    data.put("reason", rejection.reason().code());
    data.put("message", notation.format(rejection.format(), rejection.arguments().toArray()));
    return data;
  }
}
