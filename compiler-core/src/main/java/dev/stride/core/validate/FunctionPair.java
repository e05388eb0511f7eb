package dev.stride.core.validate;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.func.SignatureSyntax;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.attribute.LlvmAttribute;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.semantics.ValueGuarantee;
import dev.stride.core.interpret.Program;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The source and target versions of one function, with the preconditions on their arguments. */
final class FunctionPair {
  /**
   * A parameter of the function.
   *
   * @param isNoAlias true if no other pointer may reach its memory
   * @param isDeadAfter the outcomes after which the caller may not read its memory
   */
  record Input(
      String name,
      ValueLayout form,
      ValueGuarantee promise,
      boolean isAlone,
      Set<RunOutcome.Kind> isDeadAfter) {
    boolean isBuffer() {
      return form.kind() == ValueLayout.Kind.POINTER || form.type() instanceof MemRefType;
    }
  }

  final ModulePair versions;
  final Operation before;
  final Operation after;
  final List<Input> parameters;
  final List<ValueLayout> results;
  final FuzzDictionary vocabulary;

  /** Pairs two functions, or throws a {@link StopException} if their signatures do not match. */
  FunctionPair(ModulePair versions, Operation before, Operation after) {
    this.versions = versions;
    this.before = before;
    this.after = after;
    this.parameters = before.body().entry().arguments().stream().map(this::describe).toList();
    this.results = Program.resultsOf(before).stream().map(versions.original::valueForm).toList();
    List<Type> types = Values.types(after.body().entry().arguments());
    if (!areAlike(Lists.map(parameters, Input::form), types)
        || !areAlike(results, Program.resultsOf(after))) {
      throw StopException.unsupported(
          "the two versions differ in the types of their parameters or results");
    }
    this.vocabulary = new FuzzDictionary(versions, before, after);
  }

  private boolean areAlike(List<ValueLayout> forms, List<Type> types) {
    return forms.size() == types.size()
        && IntStream.range(0, forms.size()).allMatch(at -> isLike(forms.get(at), types.get(at)));
  }

  private boolean isLike(ValueLayout form, Type type) {
    return form.isLike(versions.rewritten.valueForm(type))
        && (!(form.type() instanceof MemRefType memref)
            || (type instanceof MemRefType other && memref.shape().equals(other.shape())));
  }

  private Input describe(BlockArgument parameter) {
    AttributeSet attributes =
        before.properties() instanceof FunctionHeader header
            ? header.signature().parameter(parameter.index())
            : attributesInMlir(parameter);
    Set<RunOutcome.Kind> dead = EnumSet.noneOf(RunOutcome.Kind.class);
    if (attributes.has(AttributeKind.DEAD_ON_RETURN)) {
      dead.add(RunOutcome.Kind.RETURNED);
    }
    if (attributes.has(AttributeKind.DEAD_ON_UNWIND) || attributes.has(AttributeKind.SRET)) {
      dead.add(RunOutcome.Kind.THREW);
    }
    boolean isAlone =
        attributes.has(AttributeKind.NOALIAS)
            || attributes.has(AttributeKind.SRET)
            || !dead.isEmpty();
    return new Input(
        versions.before.notation().describeAsPosted(parameter),
        versions.original.valueForm(parameter.type()),
        ValueGuarantee.of(attributes),
        isAlone,
        dead);
  }

  private static AttributeSet attributesInMlir(BlockArgument parameter) {
    List<LlvmAttribute> attributes = new ArrayList<>();
    for (AttributeKind kind :
        List.of(
            AttributeKind.NOALIAS,
            AttributeKind.NONNULL,
            AttributeKind.ALIGN,
            AttributeKind.DEREFERENCEABLE)) {
      Attribute value = SignatureSyntax.attributeOf(parameter, "llvm." + kind.spelling());
      if (value != null) {
        attributes.add(
            LlvmAttribute.of(kind, value instanceof IntegerAttribute number ? number.value() : 0));
      }
    }
    return AttributeSet.of(attributes);
  }
}
