package dev.stride.core.dialect.declare;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Operation;
import dev.stride.core.support.Characters;
import java.util.List;

/** The pieces that a {@link AssemblyFormat} is made of. */
final class FormatElements {
  private FormatElements() {}

  /** Words and punctuation: printed as written, and read whatever the spacing. */
  record Text(String printed, List<String> tokens) implements FormatElement {
    @Override
    public void read(OpReader in, OperationState draft) {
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
    public void print(Operation op, OpPrinter out) {
      out.text(printed);
    }

    @Override
    public boolean isNext(OpReader in) {
      String token = tokens.get(0);
      return isPunctuation(token) ? in.peek() == token.charAt(0) : in.isNext(token);
    }
  }

  /** Pieces that are there only if {@code anchor} is present, and start with {@code first}. */
  record Group(List<FormatElement> parts, FormatElement first, FormatElement anchor)
      implements FormatElement {
    @Override
    public void read(OpReader in, OperationState draft) {
      if (first.isNext(in)) {
        for (int index = 0; index < parts.size(); index++) {
          parts.get(index).read(in, draft);
        }
      }
    }

    @Override
    public void print(Operation op, OpPrinter out) {
      if (anchor.isPresent(op)) {
        for (int index = 0; index < parts.size(); index++) {
          parts.get(index).print(op, out);
        }
      }
    }
  }

  record Operands(ValueGroup port) implements FormatElement {
    @Override
    public void read(OpReader in, OperationState draft) {
      if (port.arity == ValueGroup.Arity.MANY) {
        draft.refer(port, in.operands());
      } else {
        draft.refer(port, in.operand());
      }
    }

    @Override
    public void print(Operation op, OpPrinter out) {
      int start = port.start(op);
      for (int index = 0, count = port.count(op); index < count; index++) {
        (index == 0 ? out : out.text(", ")).value(op.operand(start + index));
      }
    }

    @Override
    public boolean isPresent(Operation op) {
      return port.count(op) > 0;
    }

    @Override
    public boolean isNext(OpReader in) {
      return in.peek() == '%';
    }
  }

  record Types(ValueGroup port) implements FormatElement {
    @Override
    public void read(OpReader in, OperationState draft) {
      if (port.arity == ValueGroup.Arity.MANY) {
        draft.types(port, in.list(in::type));
      } else {
        draft.type(port, in.type());
      }
    }

    @Override
    public void print(Operation op, OpPrinter out) {
      int start = port.start(op);
      for (int index = 0, count = port.count(op); index < count; index++) {
        (index == 0 ? out : out.text(", ")).type(port.at(op, start + index).type());
      }
    }

    @Override
    public boolean isPresent(Operation op) {
      return port.count(op) > 0;
    }
  }

  /** {@code (operand types) -> result types}. */
  enum Signature implements FormatElement {
    SIGNATURE;

    @Override
    public void read(OpReader in, OperationState draft) {
      int position = in.position();
      draft.signature(in.functionalType(), in, position);
    }

    @Override
    public void print(Operation op, OpPrinter out) {
      out.functionalType(Values.types(Values.writtenOperands(op)), Values.types(op.results()));
    }
  }

  /** The results' types as they follow an arrow. */
  record Results(ValueGroup port) implements FormatElement {
    @Override
    public void read(OpReader in, OperationState draft) {
      draft.types(port, in.resultTypes());
    }

    @Override
    public void print(Operation op, OpPrinter out) {
      out.resultTypes(Values.types(op.results()));
    }

    @Override
    public boolean isPresent(Operation op) {
      return op.resultCount() > 0;
    }
  }

  record SlotValue(InherentAttribute slot) implements FormatElement {
    @Override
    public void read(OpReader in, OperationState draft) {
      draft.set(slot, slot.rule().read(in));
    }

    @Override
    public void print(Operation op, OpPrinter out) {
      slot.rule().print(requireNonNull(slot.get(op)), out);
    }

    @Override
    public boolean isPresent(Operation op) {
      return slot.unusual(op) != null;
    }

    @Override
    public boolean isNext(OpReader in) {
      return slot.rule().isNext(in);
    }
  }

  /** The attributes that no other piece writes, after {@code attributes} if {@code keyword}. */
  record Dictionary(List<InherentAttribute> slots, boolean keyword) implements FormatElement {
    @Override
    public void read(OpReader in, OperationState draft) {
      if (keyword ? in.accept("attributes") : in.peek() == '{') {
        draft.attributes(in.dictionary());
      }
    }

    @Override
    public void print(Operation op, OpPrinter out) {
      out.attributes(op, slots, keyword ? " attributes {" : " {");
    }
  }

  /** A successor with the operands that it is passed. */
  record Successor(int index, ValueGroup forwarded) implements FormatElement {
    @Override
    public void read(OpReader in, OperationState draft) {
      draft.successor(in.successor());
      draft.operands(forwarded, in.forwardedOperands());
    }

    @Override
    public void print(Operation op, OpPrinter out) {
      out.successor(op.successor(index), forwarded.values(op));
    }
  }

  /** A region. If it has a style that leaves the terminator out, the reader puts it back. */
  record Body(int index, OpPrinter.RegionStyle style) implements FormatElement {
    @Override
    public void read(OpReader in, OperationState draft) {
      draft.readRegion(in, index, List.of());
    }

    @Override
    public void print(Operation op, OpPrinter out) {
      out.region(op.regions().get(index), style);
    }

    @Override
    public boolean isPresent(Operation op) {
      return !op.regions().get(index).isEmpty();
    }

    @Override
    public boolean isNext(OpReader in) {
      return in.peek() == '{';
    }
  }
}
