package dev.stride.core.dialect.llvm.metadata;

import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** Reads and writes {@code branch_weights}, which say how often each edge is taken. */
public final class BranchWeights {
  private static final Metadata KIND = new Metadata.Text("branch_weights");

  private BranchWeights() {}

  /** Returns true if the operation's {@code !prof} holds branch weights. */
  public static boolean hasWeights(Operation op) {
    List<Metadata> elements = Attachments.elements(Attachments.find(op, "prof"));
    return !elements.isEmpty() && elements.get(0).equals(KIND);
  }

  /** Returns a weight for each edge, 1 by default. An {@code invoke} may have only one weight. */
  public static double[] of(Operation terminator) {
    double[] weights =
        Attachments.elements(Attachments.find(terminator, "prof")).stream()
            .filter(Metadata.OfConstant.class::isInstance)
            .map(Attachments::integer)
            .mapToDouble(
                number -> number == null ? 0 : Integer.toUnsignedLong((int) number.value()))
            .toArray();
    return hasWeights(terminator) && weights.length > 0
        ? weights
        : DoubleStream.generate(() -> 1).limit(terminator.numSuccessors()).toArray();
  }

  /**
   * Attaches weights, scaled down to 32 bits. It copies the {@code "expected"} marker from the
   * weights of {@code origin}, and does nothing if that has no weights.
   */
  public static void set(Context context, Operation op, Operation origin, double... weights) {
    if (!hasWeights(origin)) {
      return;
    }
    double scale = Math.max(1, Arrays.stream(weights).max().orElse(0) / 0xFFFF_FFFFL);
    List<Metadata> elements = new ArrayList<>();
    Attachments.elements(Attachments.find(origin, "prof")).stream()
        .filter(Metadata.Text.class::isInstance)
        .forEach(elements::add);
    for (double weight : weights) {
      elements.add(
          new Metadata.OfConstant(context.integer(IntegerType.I32, (long) (weight / scale))));
    }
    MDNode node = MDNode.unnumbered(new MDNode.Tuple(elements));
    Attachments.set(op, context.names().intern("prof"), node);
  }
}
