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
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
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
   * @param isDeadInTarget the same, as the target declares it
   */
  record Param(
      String name,
      ValueLayout layout,
      ValueGuarantee guarantee,
      boolean isNoAlias,
      Set<RunOutcome.Kind> isDeadAfter,
      Set<RunOutcome.Kind> isDeadInTarget) {
    boolean isBuffer() {
      return layout.kind() == ValueLayout.Kind.POINTER || layout.type() instanceof MemRefType;
    }
  }

  final ModulePair modules;
  final Operation src;
  final Operation tgt;
  final List<Param> params;
  final List<ValueLayout> results;
  final FuzzDictionary dictionary;
  final ValidationOptions options;

  /** Whether the other functions of both modules count as having no body. */
  final boolean isModular;

  /** Pairs two functions, or throws a {@link StopException} if their signatures do not match. */
  FunctionPair(
      ModulePair modules,
      Operation src,
      Operation tgt,
      ValidationOptions options,
      boolean isModular) {
    this.options = options;
    this.isModular = isModular;
    this.modules = modules;
    this.src = src;
    this.tgt = tgt;
    this.params = src.body().entry().arguments().stream().map(this::describe).toList();
    this.results = Program.resultsOf(src).stream().map(modules.srcProgram::valueLayout).toList();
    List<Type> types = Values.types(tgt.body().entry().arguments());
    if (!areAlike(Lists.map(params, Param::layout), types)
        || !areAlike(results, Program.resultsOf(tgt))) {
      throw StopException.unsupported(
          "the two versions differ in the types of their parameters or results");
    }
    this.dictionary = new FuzzDictionary(modules, src, tgt);
  }

  FunctionPair modular() {
    return new FunctionPair(modules, src, tgt, options, true);
  }

  /** Returns true for a program's entry, whose real input is the initial values of the globals. */
  boolean isMain() {
    return Program.nameOf(src).equals("@main");
  }

  /** Counting steps gives repeatable verdicts. This only keeps a slow machine from giving none. */
  boolean isOutOfTime() {
    return modules.budget.nanosLeft() < options.reserveNanos();
  }

  boolean isLlvmIr() {
    return src.properties() instanceof FunctionHeader;
  }

  /** Our passes take the arguments of MLIR's functions to be defined, since MLIR cannot freeze. */
  boolean takesUndefinedArguments() {
    return isLlvmIr() || modules.origin == ModulePair.Origin.ANY_COMPILER;
  }

  /** Returns true if a scalar argument may be poison, which a memref or an index never is. */
  boolean mayBeUndefined(ValueLayout scalar) {
    return takesUndefinedArguments()
        && scalar.kind() != ValueLayout.Kind.HANDLE
        && (isLlvmIr()
            || scalar.type() instanceof IntegerType
            || scalar.type() instanceof FloatType);
  }

  private boolean areAlike(List<ValueLayout> layouts, List<Type> types) {
    return layouts.size() == types.size()
        && IntStream.range(0, layouts.size())
            .allMatch(at -> isLike(layouts.get(at), types.get(at)));
  }

  private boolean isLike(ValueLayout layout, Type type) {
    return layout.isLike(modules.tgtProgram.valueLayout(type))
        && (!(layout.type() instanceof MemRefType memref)
            || (type instanceof MemRefType other && memref.shape().equals(other.shape())));
  }

  private Param describe(BlockArgument param) {
    AttributeSet attributes =
        src.properties() instanceof FunctionHeader header
            ? header.signature().parameter(param.argNumber())
            : attributesInMlir(param);
    Set<RunOutcome.Kind> dead = deadAfter(attributes);
    boolean isNoAlias =
        attributes.has(AttributeKind.NOALIAS)
            || !dead.isEmpty()
            || (options.distinctMemrefs() && param.type() instanceof MemRefType);
    return new Param(
        modules.src.notation().describeAsPosted(param),
        modules.srcProgram.valueLayout(param.type()),
        ValueGuarantee.of(withInferred(attributes, param.argNumber()), src),
        isNoAlias,
        dead,
        tgt.properties() instanceof FunctionHeader header
            ? deadAfter(header.signature().parameter(param.argNumber()))
            : dead);
  }

  /** Adds what an optimiser has learned from the callers, whose own comparisons check that. */
  private AttributeSet withInferred(AttributeSet attributes, int index) {
    if (!(tgt.properties() instanceof FunctionHeader header) || !modules.mayBeSpecialized(src)) {
      return attributes;
    }
    AttributeSet all = attributes;
    for (LlvmAttribute inferred : header.signature().parameter(index).list()) {
      all = all.without(inferred.kind()).with(inferred);
    }
    return all;
  }

  private static Set<RunOutcome.Kind> deadAfter(AttributeSet attributes) {
    Set<RunOutcome.Kind> dead = EnumSet.noneOf(RunOutcome.Kind.class);
    if (attributes.has(AttributeKind.DEAD_ON_RETURN)) {
      dead.add(RunOutcome.Kind.RETURNED);
    }
    if (attributes.has(AttributeKind.DEAD_ON_UNWIND) || attributes.has(AttributeKind.SRET)) {
      dead.add(RunOutcome.Kind.THREW);
    }
    return dead;
  }

  private static AttributeSet attributesInMlir(BlockArgument param) {
    List<LlvmAttribute> attributes = new ArrayList<>();
    for (AttributeKind kind :
        List.of(
            AttributeKind.NOALIAS,
            AttributeKind.NONNULL,
            AttributeKind.ALIGN,
            AttributeKind.DEREFERENCEABLE)) {
      Attribute value = SignatureSyntax.attributeOf(param, "llvm." + kind.spelling());
      if (value != null) {
        attributes.add(
            LlvmAttribute.of(kind, value instanceof IntegerAttribute number ? number.value() : 0));
      }
    }
    return AttributeSet.of(attributes);
  }
}
