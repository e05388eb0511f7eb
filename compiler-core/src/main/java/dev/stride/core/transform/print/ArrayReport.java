package dev.stride.core.transform.print;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEVInfixPrinter;
import dev.stride.core.analysis.array.ArrayAccess;
import dev.stride.core.analysis.array.DelinearizedAccess;
import dev.stride.core.analysis.dependence.LoopAccess;
import dev.stride.core.analysis.dependence.MemRefAccess;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.pass.PassContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The array shape of one access, from its memref type or by delinearization.
 *
 * @param sizes the sizes of all dimensions but the outermost; null for a dynamic one
 */
record ArrayReport(List<@Nullable SCEV> sizes, List<SCEV> subscripts, boolean isValid) {
  /** Returns the shape of an access, or null if it has none. */
  static @Nullable ArrayReport of(LoopAccess access, ScalarEvolution scev) {
    ArrayAccess array = access.array();
    AffineValueMap applied = access.subscripts();
    if (applied == null) {
      DelinearizedAccess shape = array == null ? null : array.delinearize();
      return shape == null
          ? null
          : new ArrayReport(new ArrayList<>(shape.sizes()), shape.subscripts(), shape.isValid());
    }
    List<SCEV> subscripts = new ArrayList<>();
    for (AffineExpression result : applied.map().results()) {
      SCEV subscript = scev.of(result, applied);
      if (subscript == null) {
        return null;
      }
      subscripts.add(subscript);
    }
    List<@Nullable SCEV> sizes = new ArrayList<>();
    for (long size : MemRefType.of(access.address()).shape().stream().skip(1).toList()) {
      sizes.add(size < 0 ? null : scev.factory().constant(scev.indexWidth(), size));
    }
    return new ArrayReport(sizes, subscripts, true);
  }

  /** Formats the access like {@code A[i][j] in [?][20]}. */
  String describe(String base, SCEVInfixPrinter printer) {
    return base
        + brackets(subscripts.stream().map(printer::of).toList())
        + " in [?]"
        + brackets(formatSizes(printer));
  }

  private static String brackets(List<String> parts) {
    return parts.stream().map(part -> "[" + part + "]").collect(Collectors.joining());
  }

  private List<String> formatSizes(SCEVInfixPrinter printer) {
    return sizes.stream().map(size -> size == null ? "?" : printer.of(size)).toList();
  }

  static String baseOf(LoopAccess access, SCEVInfixPrinter printer) {
    ArrayAccess array = access.array();
    return array != null ? printer.of(array.base()) : printer.nameOf(access.address());
  }

  /** Returns the structured result for each access, with its shape if it has one. */
  static List<Map<String, Object>> asData(
      List<LoopAccess> accesses, ScalarEvolution scev, PassContext context, boolean postedNames) {
    return accesses.stream().map(each -> asData(each, scev, context, postedNames)).toList();
  }

  private static Map<String, Object> asData(
      LoopAccess access, ScalarEvolution scev, PassContext context, boolean postedNames) {
    Notation notation = context.notation();
    SCEVInfixPrinter printer = new SCEVInfixPrinter(scev.factory(), notation, postedNames);
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("operation", notation.describe(access.op()));
    context.putLine(data, access.op());
    data.put("writes", access.writes());
    data.put("loops", access.loops().stream().map(NestedLoop::index).toList());
    ArrayAccess array = access.array();
    if (access.hasAddress()) {
      data.put("base", baseOf(access, printer));
    }
    MemRefAccess elements = access.elements();
    if (elements != null && elements.view().root() != access.address()) {
      data.put("root", printer.nameOf(elements.view().root()));
    }
    if (array != null) {
      data.put("offset", printer.of(array.function()));
      data.put("elementSize", array.elementSize());
    }
    ArrayReport report = of(access, scev);
    if (report != null) {
      data.put("sizes", report.formatSizes(printer));
      data.put("subscripts", report.subscripts.stream().map(printer::of).toList());
      data.put("valid", report.isValid);
      if (access.subscripts() == null) {
        data.put("guessed", true);
      }
    }
    return data;
  }
}
