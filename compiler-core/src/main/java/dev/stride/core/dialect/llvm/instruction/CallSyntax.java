package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;

/** Reads and prints the syntax that {@code call}, {@code invoke} and {@code callbr} share. */
final class CallSyntax {
  private CallSyntax() {}

  static Operation read(CallOp kind, InstructionReader in) {
    CallSite.Tail tail = readTail(in);
    int flags = in.flags(kind == CallOp.CALL ? Flags.FAST : 0);
    String convention = in.callingConvention();
    AttributeSet resultAttributes = in.attributes(AttributeKind.Place.RESULT);
    int addressSpace = in.accept("addrspace") ? in.addressSpace() : in.layout().addressSpace('P');
    Type written = in.resultType();
    Operation debugRecord = kind == CallOp.CALL ? in.acceptDebugIntrinsic() : null;
    if (debugRecord != null) {
      return debugRecord;
    }

    List<Value> operands = new ArrayList<>(4);
    List<Type> types = new ArrayList<>(4);
    List<AttributeSet> attributes = new ArrayList<>(4);
    operands.add(in.value(PointerType.in(addressSpace)));
    readArguments(in, tail, operands, types, attributes);
    FunctionType type =
        written instanceof FunctionType full
            ? full
            : new FunctionType(written, Lists.copyOf(types), false);
    Signature signature =
        new Signature(
            type, convention, in.functionAttributes(), resultAttributes, Lists.copyOf(attributes));
    CallSite site = new CallSite(signature, types.size(), tail, readBundles(in, operands));
    Operation op =
        type.result() == KeywordType.VOID ? in.create(kind) : in.create(kind, type.result());
    return op.setOperands(operands).setFlags(flags).setProperties(site);
  }

  private static CallSite.Tail readTail(InstructionReader in) {
    CallSite.Tail tail =
        switch (in.keyword()) {
          case "tail" -> CallSite.Tail.TAIL;
          case "musttail" -> CallSite.Tail.MUSTTAIL;
          case "notail" -> CallSite.Tail.NOTAIL;
          default -> CallSite.Tail.NONE;
        };
    if (tail != CallSite.Tail.NONE) {
      in.expect("call");
    }
    return tail;
  }

  private static void readArguments(
      InstructionReader in,
      CallSite.Tail tail,
      List<Value> operands,
      List<Type> types,
      List<AttributeSet> attributes) {
    in.expect('(');
    while (!in.accept(')')) {
      if (!types.isEmpty() && !in.accept(',')) {
        throw in.expected("',' or ')'");
      }
      if (tail == CallSite.Tail.MUSTTAIL && in.accept("...")) {
        in.expect(')');
        return;
      }
      Type type = in.type();
      types.add(type);
      attributes.add(in.attributes(AttributeKind.Place.PARAMETER));
      operands.add(in.argument(type));
    }
  }

  private static List<CallSite.Bundle> readBundles(InstructionReader in, List<Value> operands) {
    if (!in.accept('[')) {
      return List.of();
    }
    List<CallSite.Bundle> bundles = new ArrayList<>();
    do {
      String tag = in.string();
      in.expect('(');
      List<Value> inputs = in.listUntil(')', () -> in.argument(in.type()));
      operands.addAll(inputs);
      bundles.add(new CallSite.Bundle(tag, inputs.size()));
    } while (in.accept(','));
    in.expect(']');
    return bundles;
  }

  static void print(Operation op, InstructionPrinter out) {
    CallSite site = CallSite.of(op);
    Signature signature = site.signature();
    out.text(site.tail().prefix).text(((Instruction) op.kind()).mnemonic()).flags(op.flags());
    if (!signature.convention().isEmpty()) {
      out.text(' ').text(signature.convention());
    }
    out.attributes(signature.result());
    int addressSpace = ((PointerType) Calls.callee(op).type()).addressSpace();
    if (addressSpace != 0 || out.layout().addressSpace('P') != 0) {
      out.text(" addrspace(").number(addressSpace).text(')');
    }
    FunctionType type = signature.type();
    out.text(' ').type(type.variadic() ? type : type.result()).text(' ').value(Calls.callee(op));
    printArguments(op, site, out);
    out.functionAttributes(signature.functionAttributes());
    printBundles(op, site, out);
  }

  private static void printArguments(Operation op, CallSite site, InstructionPrinter out) {
    List<Type> parameters = site.signature().type().parameters();
    out.text('(');
    for (int index = 0; index < site.argumentCount(); index++) {
      Value argument = Calls.argument(op, index);
      if (index > 0) {
        out.text(", ");
      }
      if (index < parameters.size()
          && CallVerifier.isWrappedValue(parameters.get(index), argument)) {
        out.text("metadata ");
      }
      out.type(argument.type()).attributes(site.signature().parameter(index));
      out.text(' ').value(argument);
    }
    if (site.tail() == CallSite.Tail.MUSTTAIL
        && Instruction.enclosingFunction(op).signature().type().variadic()) {
      out.text(site.argumentCount() == 0 ? "..." : ", ...");
    }
    out.text(')');
  }

  private static void printBundles(Operation op, CallSite site, InstructionPrinter out) {
    if (site.bundles().isEmpty()) {
      return;
    }
    int first = 1 + site.argumentCount();
    String separator = " [ ";
    for (CallSite.Bundle bundle : site.bundles()) {
      out.text(separator).text('"').text(bundle.tag()).text("\"(");
      out.typedOperands(op, first, first + bundle.size()).text(')');
      first += bundle.size();
      separator = ", ";
    }
    out.text(" ]");
  }
}
