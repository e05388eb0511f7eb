package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.Escapes;
import dev.stride.core.dialect.llvm.constant.BlockAddress;
import dev.stride.core.dialect.llvm.constant.ByteString;
import dev.stride.core.dialect.llvm.constant.ConstantAggregate;
import dev.stride.core.dialect.llvm.constant.ConstantExpr;
import dev.stride.core.dialect.llvm.constant.ConstantPtrAuth;
import dev.stride.core.dialect.llvm.constant.InlineAsm;
import dev.stride.core.dialect.llvm.constant.MetadataAsValue;
import dev.stride.core.dialect.llvm.constant.SplatConstant;
import dev.stride.core.dialect.llvm.constant.WrappedGlobal;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.GetElementPtrOp;
import dev.stride.core.dialect.llvm.instruction.Instruction;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.dialect.llvm.type.StructType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.KeywordConstant;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.support.Budget;
import dev.stride.core.support.TextBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Prints operands: references to values and blocks, and constants. */
final class ValuePrinter {
  private static final List<String> KEYWORDS =
      TypePrinter.keywords(KeywordConstant.Keyword.values());

  private final TextBuffer out;
  private final Budget budget;
  private final SlotTracker slots;
  private final Consumer<Metadata> metadata;
  private final Map<Constant, String> floats = new HashMap<>();

  ValuePrinter(TextBuffer out, Budget budget, SlotTracker slots, Consumer<Metadata> metadata) {
    this.out = out;
    this.budget = budget;
    this.slots = slots;
    this.metadata = metadata;
  }

  static String keyword(KeywordConstant.Keyword keyword) {
    return KEYWORDS.get(keyword.ordinal());
  }

  void printTyped(Value value) {
    TypePrinter.print(value.type(), out);
    out.append(' ');
    print(value);
  }

  void print(Value value) {
    if (value instanceof LocalValue local) {
      slots.append(local.id(), local.name(), out.append('%'));
    } else {
      printConstant((Constant) value);
    }
  }

  void printBlock(Block block) {
    slots.append(block.id(), block.name(), out.append('%'));
  }

  private void printConstant(Constant constant) {
    TypedAttribute value = constant.value();
    if (value instanceof IntegerAttribute integer) {
      printInteger(integer);
    } else if (value instanceof GlobalSymbol symbol) {
      slots.append(constant.id(), symbol.name(), out.append('@'));
    } else if (value instanceof KeywordConstant word) {
      out.append(keyword(word.keyword()));
    } else if (value instanceof FloatAttribute floating) {
      budget.tick(16);
      out.append(floats.computeIfAbsent(constant, key -> FloatLiterals.print(floating)));
    } else {
      printComposite(value);
    }
  }

  private void printInteger(IntegerAttribute integer) {
    if (integer.type().width() == 1) {
      out.append(integer.value() == 0 ? "false" : "true");
    } else if (integer.fitsInLong()) {
      out.append(integer.value());
    } else {
      budget.tick(integer.signedValue().bitLength());
      out.append(integer.signedValue().toString());
    }
  }

  private void printComposite(TypedAttribute value) {
    if (value instanceof ByteString string) {
      Escapes.append(string.bytes(), out.append("c\""));
      out.append('"');
    } else if (value instanceof ConstantAggregate aggregate) {
      printAggregate(aggregate.type(), aggregate.elements());
    } else if (value instanceof ConstantExpr expression) {
      printExpression(expression);
    } else if (value instanceof SplatConstant splat) {
      printList("splat (", List.of(splat.element()), ")");
    } else if (value instanceof MetadataAsValue operand) {
      metadata.accept(operand.metadata());
    } else if (value instanceof InlineAsm assembly) {
      printInlineAsm(assembly);
    } else if (value instanceof BlockAddress address) {
      printBlockAddress(address.block());
    } else if (value instanceof WrappedGlobal wrapped) {
      out.append(wrapped.keyword()).append(' ');
      print(wrapped.global());
    } else {
      printList("ptrauth (", ((ConstantPtrAuth) value).operands(), ")");
    }
  }

  private void printAggregate(Type type, List<Constant> elements) {
    if (type instanceof StructType struct) {
      printList(struct.packed() ? "<{ " : "{ ", elements, struct.packed() ? " }>" : " }");
    } else if (type instanceof VectorType) {
      printList("<", elements, ">");
    } else {
      printList("[", elements, "]");
    }
  }

  private void printExpression(ConstantExpr expression) {
    Flags.print(expression.flags(), out.append(((Instruction) expression.kind()).mnemonic()));
    if (expression.properties() instanceof GetElementPtrOp.Indexing indexing) {
      out.append(indexing.range().isEmpty() ? "" : " ").append(indexing.range()).append(" (");
      TypePrinter.print(indexing.source(), out);
      printList(", ", expression.operands(), "");
    } else {
      printList(" (", expression.operands(), "");
    }
    if (expression.kind() instanceof CastOp) {
      TypePrinter.print(expression.type(), out.append(" to "));
    }
    out.append(')');
  }

  private void printInlineAsm(InlineAsm assembly) {
    out.append("asm ");
    assembly.options().forEach(option -> out.append(option).append(' '));
    out.append('"').append(assembly.text()).append("\", \"");
    out.append(assembly.constraints()).append('"');
  }

  private void printBlockAddress(Block block) {
    Operation function = block.parent().parentOp();
    slots.numberFunction(function);
    out.append("blockaddress(");
    print(FunctionHeader.of(function).address());
    out.append(", ");
    printBlock(block);
    out.append(')');
  }

  private void printList(String opening, List<Constant> elements, String closing) {
    out.append(opening);
    for (int index = 0; index < elements.size(); index++) {
      budget.tick();
      if (index > 0) {
        out.append(", ");
      }
      printTyped(elements.get(index));
    }
    out.append(closing);
  }
}
