package dev.stride.core.dialect.declare;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Operation;
import dev.stride.core.support.Characters;
import java.util.List;

/** Holds the built-in elements of an {@link AssemblyFormat}. */
final class FormatElements {
  private FormatElements() {}

  /** Prints keywords and punctuation as written, and reads them with any spacing. */
  record Text(String printed, List<String> tokens) implements FormatElement {
    @Override
    public void read(OpAsmParser in, OperationState state) {
      for (int index = 0; index < tokens.size(); index++) {
        String token = tokens.get(index);
        if (isPunctuation(token)) {
          in.expect(token.charAt(0));
        } else {
          in.expect(token);
        }
      }
    }

    private static boolean isPunctuation(String token) {
      return token.length() == 1 && !Characters.isWord((byte) token.charAt(0));
    }

    @Override
    public void print(Operation op, OpAsmPrinter out) {
      out.text(printed);
    }

    @Override
    public boolean isNext(OpAsmParser in) {
      String token = tokens.get(0);
      return isPunctuation(token) ? in.peek() == token.charAt(0) : in.isNext(token);
    }
  }

  /** An optional group: printed if {@code anchor} is present, read if {@code first} is next. */
  record Group(List<FormatElement> elements, FormatElement first, FormatElement anchor)
      implements FormatElement {
    @Override
    public void read(OpAsmParser in, OperationState state) {
      if (first.isNext(in)) {
        for (int index = 0; index < elements.size(); index++) {
          elements.get(index).read(in, state);
        }
      }
    }

    @Override
    public void print(Operation op, OpAsmPrinter out) {
      if (anchor.isPresent(op)) {
        for (int index = 0; index < elements.size(); index++) {
          elements.get(index).print(op, out);
        }
      }
    }
  }

  record Operands(ValueGroup group) implements FormatElement {
    @Override
    public void read(OpAsmParser in, OperationState state) {
      if (group.arity == ValueGroup.Arity.VARIADIC) {
        state.unresolved(group, in.operands());
      } else {
        state.unresolved(group, in.operand());
      }
    }

    @Override
    public void print(Operation op, OpAsmPrinter out) {
      int start = group.start(op);
      for (int index = 0, count = group.count(op); index < count; index++) {
        (index == 0 ? out : out.text(", ")).value(op.operand(start + index));
      }
    }

    @Override
    public boolean isPresent(Operation op) {
      return group.count(op) > 0;
    }

    @Override
    public boolean isNext(OpAsmParser in) {
      return in.peek() == '%';
    }
  }

  record Types(ValueGroup group) implements FormatElement {
    @Override
    public void read(OpAsmParser in, OperationState state) {
      if (group.arity == ValueGroup.Arity.VARIADIC) {
        state.types(group, in.list(in::type));
      } else {
        state.type(group, in.type());
      }
    }

    @Override
    public void print(Operation op, OpAsmPrinter out) {
      int start = group.start(op);
      for (int index = 0, count = group.count(op); index < count; index++) {
        (index == 0 ? out : out.text(", ")).type(group.at(op, start + index).type());
      }
    }

    @Override
    public boolean isPresent(Operation op) {
      return group.count(op) > 0;
    }
  }

  /** Reads and prints {@code (operand types) -> result types}. */
  enum Signature implements FormatElement {
    SIGNATURE;

    @Override
    public void read(OpAsmParser in, OperationState state) {
      int position = in.position();
      state.signature(in.functionalType(), in, position);
    }

    @Override
    public void print(Operation op, OpAsmPrinter out) {
      out.functionalType(Values.types(Values.writtenOperands(op)), Values.types(op.results()));
    }
  }

  /** Reads and prints the result types as they follow an arrow. */
  record Results(ValueGroup group) implements FormatElement {
    @Override
    public void read(OpAsmParser in, OperationState state) {
      state.types(group, in.resultTypes());
    }

    @Override
    public void print(Operation op, OpAsmPrinter out) {
      out.resultTypes(Values.types(op.results()));
    }

    @Override
    public boolean isPresent(Operation op) {
      return op.numResults() > 0;
    }
  }

  record AttributeValue(InherentAttribute slot) implements FormatElement {
    @Override
    public void read(OpAsmParser in, OperationState state) {
      state.set(slot, slot.rule().read(in));
    }

    @Override
    public void print(Operation op, OpAsmPrinter out) {
      slot.rule().print(requireNonNull(slot.get(op)), out);
    }

    @Override
    public boolean isPresent(Operation op) {
      return slot.nonDefault(op) != null;
    }

    @Override
    public boolean isNext(OpAsmParser in) {
      return slot.rule().isNext(in);
    }
  }

  /** Handles the attribute dictionary, like ODS's {@code attr-dict} with or without keyword. */
  record Dictionary(List<InherentAttribute> slots, boolean keyword) implements FormatElement {
    @Override
    public void read(OpAsmParser in, OperationState state) {
      if (keyword ? in.accept("attributes") : in.peek() == '{') {
        state.attributes(in.dictionary());
      }
    }

    @Override
    public void print(Operation op, OpAsmPrinter out) {
      out.attributes(op, slots, keyword ? " attributes {" : " {");
    }
  }

  /** Reads and prints a successor with the operands for its block arguments. */
  record Successor(int index, ValueGroup forwarded) implements FormatElement {
    @Override
    public void read(OpAsmParser in, OperationState state) {
      state.successor(in.successor());
      state.operands(forwarded, in.forwardedOperands());
    }

    @Override
    public void print(Operation op, OpAsmPrinter out) {
      out.successor(op.successor(index), forwarded.values(op));
    }
  }

  /** Reads and prints a region. Reading restores a terminator that the style omits. */
  record Body(int index, OpAsmPrinter.RegionStyle style) implements FormatElement {
    @Override
    public void read(OpAsmParser in, OperationState state) {
      state.readRegion(in, index, List.of());
    }

    @Override
    public void print(Operation op, OpAsmPrinter out) {
      out.region(op.regions().get(index), style);
    }

    @Override
    public boolean isPresent(Operation op) {
      return !op.regions().get(index).isEmpty();
    }

    @Override
    public boolean isNext(OpAsmParser in) {
      return in.peek() == '{';
    }
  }
}
