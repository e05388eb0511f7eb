package dev.stride.core.dialect.gpu;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.DictionaryAttribute;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.EnumAttribute;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.RegionArgument;
import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * The buffers in {@code workgroup(...)} and {@code private(...)} of a function or a launch. They
 * are the last arguments of its body.
 */
record Attributions(List<BlockArgument> workgroup, List<BlockArgument> own) {
  /** Names the discardable attribute that counts the buffers of the workgroup. */
  static final String COUNT = "workgroup_attributions";

  private static final String WORKGROUP = "workgroup";
  private static final String PRIVATE = "private";

  /** Returns the attributions of an operation whose body has so many other arguments. */
  static Attributions of(Operation op, int others) {
    List<BlockArgument> all = op.body().entry().arguments();
    int end = others + (int) workgroupCount(op);
    return new Attributions(all.subList(others, end), all.subList(end, all.size()));
  }

  private static long workgroupCount(Operation op) {
    return GpuAttributes.find(op, COUNT) instanceof IntegerAttribute count ? count.value() : 0;
  }

  /** Verifies that there is a body, which takes these types and then the attributions. */
  static void check(Operation op, String what, List<Type> others) {
    Ops.require(op, !op.body().isEmpty(), "%s needs a body");
    List<BlockArgument> all = op.body().entry().arguments();
    long count = workgroupCount(op);
    if (count < 0 || count > all.size() - others.size()) {
      String format = "the body of %s needs arguments for %s %s and %s workgroup attributions";
      throw VerifierException.of(op, format, op, others.size(), what, count);
    }
    Values.requireTypes(op, "body's first arguments", all.subList(0, others.size()), what, others);
    Attributions buffers = of(op, others.size());
    buffers.workgroup.forEach(buffer -> checkSpace(op, buffer, WORKGROUP));
    buffers.own.forEach(buffer -> checkSpace(op, buffer, PRIVATE));
  }

  /** A memory space that is a number belongs to some target, and cannot be checked. */
  private static void checkSpace(Operation op, Value buffer, String space) {
    if (!(buffer.type() instanceof MemRefType type && type.isRanked())
        || (type.space() instanceof EnumAttribute given
            && given.kind() == GpuAttributes.ADDRESS_SPACE
            && !given.equals(GpuAttributes.ADDRESS_SPACE.attribute(space)))) {
      String format = "an attribution of %s must be a ranked memref in %s memory, not %s";
      throw VerifierException.ofType(op, format, op, space, buffer.type());
    }
  }

  /** Appends both lists to the arguments, and returns the length of the first. */
  static int read(OpAsmParser in, OperationState state, List<RegionArgument> arguments) {
    List<RegionArgument> workgroup = read(in, state, WORKGROUP);
    arguments.addAll(workgroup);
    arguments.addAll(read(in, state, PRIVATE));
    return workgroup.size();
  }

  private static List<RegionArgument> read(OpAsmParser in, OperationState state, String space) {
    List<Attribute> attached = new ArrayList<>();
    boolean hasAttributes = state.op().kind() instanceof FunctionLike;
    Supplier<RegionArgument> buffer =
        () -> {
          UnresolvedOperand name = in.operand();
          in.expect(':');
          Type type = in.type();
          attached.add(
              new DictionaryAttribute(hasAttributes ? in.optionalDictionary() : List.of()));
          return new RegionArgument(name, type, in.location());
        };
    List<RegionArgument> buffers = in.accept(space) ? in.list('(', buffer, ')') : List.of();
    if (attached.stream().anyMatch(each -> !((DictionaryAttribute) each).entries().isEmpty())) {
      state.set(slotOf(space), new ArrayAttribute(attached));
    }
    return buffers;
  }

  private static String slotOf(String space) {
    return space + "_attrib_attrs";
  }

  void print(Operation op, OpAsmPrinter out) {
    print(op, WORKGROUP, workgroup, out);
    print(op, PRIVATE, own, out);
  }

  private static void print(
      Operation op, String space, List<BlockArgument> buffers, OpAsmPrinter out) {
    List<Attribute> attached =
        op.kind() instanceof FunctionLike ? Ops.elements(op, slotOf(space)) : List.of();
    for (int at = 0; at < buffers.size(); at++) {
      out.text(at == 0 ? " " + space + "(" : ", ");
      out.value(buffers.get(at)).text(" : ").type(buffers.get(at).type());
      if (at < attached.size()) {
        out.optionalDictionary(((DictionaryAttribute) attached.get(at)).entries());
      }
    }
    out.text(buffers.isEmpty() ? "" : ")");
  }
}
