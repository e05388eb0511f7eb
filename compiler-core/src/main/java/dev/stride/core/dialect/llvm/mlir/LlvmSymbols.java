package dev.stride.core.dialect.llvm.mlir;

import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.builtin.attribute.TypeAttribute;
import dev.stride.core.dialect.declare.AttributeRule;
import dev.stride.core.dialect.declare.AttributeRules;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.EnumAttribute;
import dev.stride.core.dialect.declare.Enumeration;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.OpPrinter;
import dev.stride.core.dialect.declare.OpReader;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.dialect.declare.VerifierContext;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VerifierException;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Declares the module-level ops other than functions: globals, aliases, comdats and lists. */
final class LlvmSymbols {
  private static final Enumeration.Coding VISIBILITY =
      Enumeration.of("", "default hidden protected").asInteger(IntegerType.I64);
  private static final Enumeration.Coding UNNAMED =
      Enumeration.of("", "none local_unnamed_addr unnamed_addr").asInteger(IntegerType.I64);
  private static final Attribute SPACE_ZERO = IntegerAttribute.of(IntegerType.I32, 0);
  private static final String HEAD =
      " $linkage` $visibility_`` thread_local$thread_local_`$unnamed_addr";

  static final DeclaredOp GLOBAL =
      withLinkage("llvm.mlir.global")
          .is(Trait.ISOLATED_FROM_ABOVE)
          .required("global_type", AttributeRules.TYPE)
          .units("constant externally_initialized thread_local_")
          .optional("value", AttributeRules.ANY)
          .optional(
              "alignment",
              AttributeRules.integerThat(
                  AttributeRules.I64, "a power of two", value -> Long.bitCount(value) == 1))
          .optional(
              "addr_space",
              AttributeRules.integerThat(AttributeRules.I32, "not negative", value -> value >= 0))
          .optional("section", AttributeRules.STRING)
          .optional("comdat", AttributeRules.SYMBOL)
          .optional("dbg_exprs target_specific_attrs", AttributeRules.ARRAY)
          .stores(
              state -> state.set("addr_space", state.get("addr_space") == null ? SPACE_ZERO : null))
          .region("body", Declaration.Blocks.AT_MOST_ONE, OpPrinter.RegionStyle.WITHOUT_ARGUMENTS)
          .part("value", LlvmSymbols::readValue, LlvmSymbols::printValue)
          .part("global_type", LlvmSymbols::readGlobalType, LlvmSymbols::printGlobalType)
          .format(
              HEAD
                  + "` constant$constant` $sym_name($value)` comdat($comdat)`$attributes$global_type` $body`")
          .checks(LlvmSymbols::checkGlobal)
          .checksAround(LlvmSymbols::checkComdat)
          .checksAround(
              (op, verifier) ->
                  checkInitializer(op, type -> type.equals(Ops.type(op, "global_type"))))
          .build();

  static final List<DeclaredOp> ALL =
      List.of(
          GLOBAL,
          withLinkage("llvm.mlir.alias")
              .is(Trait.ISOLATED_FROM_ABOVE)
              .required("alias_type", AttributeRules.TYPE)
              .units("thread_local_")
              .region("body", Declaration.Blocks.ONE, OpPrinter.RegionStyle.WITHOUT_ARGUMENTS)
              .format(HEAD + " $sym_name$attributes : $alias_type $body")
              .checksAround((op, verifier) -> checkInitializer(op, PointerType.class::isInstance))
              .build(),
          withLinkage("llvm.mlir.ifunc")
              .required("i_func_type resolver_type", AttributeRules.TYPE)
              .required("resolver", AttributeRules.FLAT_SYMBOL)
              .defaulted("address_space", AttributeRules.I32, SPACE_ZERO)
              .defaulted("unnamed_addr", UNNAMED, UNNAMED.encode(0))
              .format(
                  " $linkage` $visibility_`$unnamed_addr $sym_name : $i_func_type, $resolver_type $resolver$attributes")
              .checksAround(
                  (op, verifier) ->
                      resolve(op, verifier, "resolver", "llvm.func", "llvm.mlir.alias"))
              .build(),
          Declaration.of("llvm.comdat")
              .is(Trait.SYMBOL_TABLE, Trait.GRAPH_REGION)
              .with(SymbolTableCollection::symbol)
              .region("body", Declaration.Blocks.ONE, OpPrinter.RegionStyle.WITHOUT_ARGUMENTS)
              .format(" $sym_name $body$attributes")
              .requires(OpFamilies::regionsTakeNothing, "cannot have arguments")
              .checksAround((op, verifier) -> verifier.symbols().inside(op))
              .build(),
          Declaration.of("llvm.comdat_selector")
              .with(SymbolTableCollection::symbol)
              .required(
                  "comdat",
                  Enumeration.of("", "any exactmatch largest nodeduplicate samesize")
                      .asInteger(IntegerType.I64))
              .format(" $sym_name $comdat$attributes")
              .build(),
          structors("ctors"),
          structors("dtors"),
          list("llvm.linker_options", "options", AttributeRules.STRING),
          list("llvm.module_flags", "flags", AttributeRules.node("llvm.mlir.module_flag")));

  private LlvmSymbols() {}

  /** Declares the visibility, and {@code $unnamed_addr}, which prints its own leading space. */
  static Declaration visibility(Declaration declaration) {
    return declaration
        .defaulted("visibility_", VISIBILITY, VISIBILITY.encode(0))
        .optional("unnamed_addr", UNNAMED)
        .part(
            "unnamed_addr",
            (in, state) ->
                state.set(
                    "unnamed_addr", UNNAMED.isNext(in) ? UNNAMED.read(in) : UNNAMED.encode(0)),
            (op, out) -> {
              if (Ops.find(op, "unnamed_addr") instanceof IntegerAttribute value && !value.is(0)) {
                UNNAMED.print(value, out.text(' '));
              }
            });
  }

  private static Declaration withLinkage(String name) {
    Enumeration.Coding linkage = LlvmRules.LINKAGE.asWord();
    return Declaration.of(name)
        .with(SymbolTableCollection::symbol)
        .with(LlvmSymbols::visibility)
        .units("dso_local")
        .required("linkage", linkage)
        .part(
            "linkage",
            (in, state) ->
                state.set(
                    "linkage", linkage.isNext(in) ? linkage.read(in) : linkage.of("external")),
            (op, out) -> out.text(linkageOf(op)));
  }

  static String linkageOf(Operation op) {
    return LlvmRules.LINKAGE.spell(((EnumAttribute) Ops.get(op, "linkage")).value());
  }

  private static void readValue(OpReader in, OperationState state) {
    state.set("value", in.peek() == ')' ? null : in.attribute());
  }

  private static void printValue(Operation op, OpPrinter out) {
    if (Ops.has(op, "value")) {
      out.attribute(Ops.get(op, "value"));
    }
  }

  private static @Nullable Type typeOfString(@Nullable Attribute value) {
    return value instanceof StringAttribute text
        ? new ArrayType(text.value().length(), IntegerType.I8)
        : null;
  }

  private static void readGlobalType(OpReader in, OperationState state) {
    Type type = in.accept(':') ? in.type() : typeOfString(state.get("value"));
    if (type == null) {
      throw in.expected("':' and a type, which only a string may leave out");
    }
    state.set("global_type", new TypeAttribute(type));
  }

  private static void printGlobalType(Operation op, OpPrinter out) {
    if (typeOfString(Ops.find(op, "value")) == null) {
      out.text(" : ").type(Ops.type(op, "global_type"));
    }
  }

  private static void checkGlobal(Operation op) {
    Type type = Ops.type(op, "global_type");
    Type ofString = typeOfString(Ops.find(op, "value"));
    if (type instanceof KeywordType || (ofString != null && !ofString.equals(type))) {
      throw VerifierException.ofType(op, "this %s cannot have the type %s", op, type);
    } else if (Ops.has(op, "value") && !op.body().isEmpty()) {
      throw VerifierException.of(op, "%s cannot have both a value and a region", op);
    } else if (linkageOf(op).equals("appending") && !(type instanceof ArrayType)) {
      throw VerifierException.of(op, "only an array can have the linkage 'appending'");
    }
  }

  private static void checkInitializer(Operation op, Predicate<Type> allowed) {
    if (op.body().isEmpty()) {
      return;
    }
    Operation last = op.body().entry().terminator();
    if (!last.kind().name().equals("llvm.return")
        || last.numOperands() != 1
        || !allowed.test(last.operand(0).type())) {
      throw VerifierException.ofType(last, "the region of %s must return a value of its type", op);
    }
    op.body()
        .forEachOperation(
            inner -> {
              if (inner != last
                  && inner.kind().effects(inner) != Effect.NONE
                  && !inner.hasTrait(Trait.UNREGISTERED)) {
                throw VerifierException.of(
                    inner, "%s has effects, so it cannot be part of an initializer", inner);
              }
            });
  }

  /** Resolves the symbol in an attribute of the op, which must name one of the given ops. */
  static @Nullable Operation resolve(
      Operation op, VerifierContext verifier, String attribute, String... kinds) {
    return Ops.has(op, attribute)
        ? verifier.symbols().resolve(op, Ops.get(op, attribute), kinds)
        : null;
  }

  static void checkComdat(Operation op, VerifierContext verifier) {
    resolve(op, verifier, "comdat", "llvm.comdat_selector");
  }

  private static DeclaredOp structors(String slot) {
    return Declaration.of("llvm.mlir.global_" + slot)
        .required(slot, AttributeRules.arrayOf(AttributeRules.FLAT_SYMBOL))
        .required("priorities", AttributeRules.arrayOf(AttributeRules.I32))
        .required("data", AttributeRules.ARRAY)
        .format(" " + slot + " = $" + slot + ", priorities = $priorities, data = $data$attributes")
        .requires(
            op ->
                Ops.elements(op, slot).size() == Ops.elements(op, "priorities").size()
                    && Ops.elements(op, slot).size() == Ops.elements(op, "data").size(),
            "needs a priority and data for each function")
        .checksAround(
            (op, verifier) ->
                Ops.elements(op, slot)
                    .forEach(each -> verifier.symbols().resolve(op, each, "llvm.func")))
        .build();
  }

  private static DeclaredOp list(String name, String slot, AttributeRule element) {
    return Declaration.of(name)
        .required(slot, AttributeRules.arrayOf(element))
        .format(" $" + slot + "$attributes")
        .requires(
            op ->
                op.parentOp().hasTrait(Trait.SYMBOL_TABLE)
                    || op.parentOp().hasTrait(Trait.UNREGISTERED),
            "must be directly inside a module")
        .build();
  }
}
