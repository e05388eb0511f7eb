package dev.stride.core.validate.smt;

import dev.stride.core.dialect.builtin.attribute.AscribedAttribute;
import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.EnumAttribute;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.llvm.constant.ByteString;
import dev.stride.core.dialect.llvm.constant.ConstantAggregate;
import dev.stride.core.dialect.llvm.constant.ConstantExpr;
import dev.stride.core.dialect.llvm.constant.SplatConstant;
import dev.stride.core.dialect.llvm.global.DataLayouts;
import dev.stride.core.dialect.llvm.global.GlobalHeader;
import dev.stride.core.dialect.llvm.global.ModuleContents;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.interpret.Program;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.KeywordConstant;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What all paths through one function and its callees share: its choices and how it goes wrong. */
final class Execution {
  private final Program program;
  private final DataLayout dataLayout;
  private final Terms terms;
  private final Choices choices;
  private Term undefined;
  private Term unexplored;

  Execution(Program program, Terms terms) {
    this.program = program;
    this.dataLayout = DataLayouts.of(program.module().root(), program.module().context().budget());
    this.terms = terms;
    this.choices = new Choices(terms);
    this.undefined = terms.bool(false);
    this.unexplored = undefined;
  }

  Program program() {
    return program;
  }

  DataLayout dataLayout() {
    return dataLayout;
  }

  /** Returns true if the linker may put another definition in the place of this one. */
  boolean isInterposable(Operation symbol) {
    if (symbol.properties() instanceof GlobalHeader header) {
      return header
          .linking()
          .isInterposable(ModuleContents.of(program.module().root()).hasSemanticInterposition());
    }
    return symbol.kind() instanceof DeclaredOp kind
        && kind.schema().findSlot("linkage") != null
        && Ops.get(symbol, "linkage") instanceof EnumAttribute linkage
        && List.of("weak", "linkonce", "common", "extern_weak")
            .contains(linkage.kind().spell(linkage.value()));
  }

  Terms terms() {
    return terms;
  }

  Choices choices() {
    return choices;
  }

  /** Returns the condition under which the behaviour is undefined. */
  Term undefined() {
    return undefined;
  }

  /** Returns the condition under which a run goes where the formula does not follow it. */
  Term unexplored() {
    return unexplored;
  }

  void addUndefined(Term condition) {
    undefined = undefined.or(condition);
  }

  void addUnexplored(Term condition) {
    unexplored = unexplored.or(condition);
  }

  ValueLayout layout(Value value) {
    return program.layout(value.type());
  }

  List<Integer> widths(Type type) {
    return Scalar.widths(program.layout(type));
  }

  List<Scalar> undef(Type type) {
    return Lists.map(widths(type), width -> Scalar.of(choices.undef(Choices.NO_INPUT, width)));
  }

  List<Scalar> poison(Type type) {
    return Lists.map(widths(type), width -> Scalar.poison(terms, width));
  }

  /** Encodes a constant. The program evaluates only plain numbers, as it may not track undef. */
  List<Scalar> constant(Attribute value, Type type, Operation user) {
    List<Integer> widths = widths(type);
    terms.spend(widths.size());
    if (value instanceof KeywordConstant word && word.keyword() == KeywordConstant.Keyword.UNDEF) {
      return undef(type);
    } else if (value instanceof ConstantAggregate aggregate) {
      return concatenation(aggregate.elements(), user);
    } else if (value instanceof SplatConstant splat) {
      return concatenation(Collections.nCopies(widths.size(), splat.element()), user);
    } else if (value instanceof AscribedAttribute ascribed) {
      return constant(ascribed.value(), type, user);
    } else if (value instanceof ConstantExpr expression) {
      Operation op = expression.toOperation(program.module().context());
      return ValueEncoding.encode(op, new PathState(this, terms.bool(true)));
    } else if (!(value instanceof IntegerAttribute
        || value instanceof KeywordConstant
        || value instanceof DenseElements
        || value instanceof ByteString)) {
      throw new NoEncodingException("a constant is not a plain number");
    }
    List<Scalar> scalars = new ArrayList<>();
    program
        .layout(type)
        .map(
            program.constant(new AscribedAttribute(value, type), user),
            (layout, number) -> {
              scalars.add(
                  number == RuntimeValue.POISON
                      ? Scalar.poison(terms, layout.width())
                      : Scalar.of(terms.constant(Numbers.signed(number), layout.width())));
              return number;
            });
    return scalars;
  }

  private List<Scalar> concatenation(List<Constant> members, Operation user) {
    return members.stream()
        .flatMap(member -> constant(member.value(), member.type(), user).stream())
        .toList();
  }
}
