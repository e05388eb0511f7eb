package dev.stride.core.dialect.llvm.metadata;

import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** The {@code !prof} metadata that says how often each edge of a terminator is taken. */
public final class BranchWeights {
  private static final Metadata KIND = new Metadata.Text("branch_weights");

  private BranchWeights() {}

  /** Whether an operation's {@code !prof} holds weights, and no other kind of profile. */
  public static boolean areOn(Operation op) {
    List<Metadata> elements = Attachments.elements(Attachments.find(op, "prof"));
    return !elements.isEmpty() && elements.get(0).equals(KIND);
  }

  /** One for each edge, or for an {@code invoke} perhaps one in all. Without metadata each is 1. */
  public static double[] of(Operation terminator) {
    double[] weights =
        Attachments.elements(Attachments.find(terminator, "prof")).stream()
            .filter(Metadata.OfConstant.class::isInstance)
            .mapToDouble(
                element ->
                    ((Metadata.OfConstant) element).constant().value()
                            instanceof IntegerAttribute number
                        ? Integer.toUnsignedLong((int) number.value())
                        : 0)
            .toArray();
    return areOn(terminator) && weights.length > 0
        ? weights
        : DoubleStream.generate(() -> 1).limit(terminator.successorCount()).toArray();
  }

  /**
   * Attaches weights, scaled down to 32 bits. They are marked as those of {@code origin} are, which
   * may say that they come from {@code llvm.expect}. If that has none, nothing is attached.
   */
  public static void set(Context context, Operation op, Operation origin, double... weights) {
    if (!areOn(origin)) {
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
    Attachments.set(
        op,
        context.names().intern("prof"),
        MetadataNode.unnumbered(new MetadataNode.Tuple(elements)));
  }
}
