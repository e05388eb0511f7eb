package dev.stride.core.dialect.llvm.mlir;

import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.builtin.attribute.TypeAttribute;
import dev.stride.core.dialect.declare.AttrConstraint;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.EnumAttribute;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OpFamilies;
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
  private static final EnumInfo.Coding VISIBILITY =
      EnumInfo.of("", "default hidden protected").asInteger(IntegerType.I64);
  private static final EnumInfo.Coding UNNAMED =
      EnumInfo.of("", "none local_unnamed_addr unnamed_addr").asInteger(IntegerType.I64);
  private static final Attribute SPACE_ZERO = IntegerAttribute.of(IntegerType.I32, 0);
  private static final String HEAD =
      " $linkage` $visibility_`` thread_local$thread_local_`$unnamed_addr";

  static final DeclaredOp GLOBAL =
      withLinkage("llvm.mlir.global")
          .traits(Trait.ISOLATED_FROM_ABOVE)
          .attr("global_type", AttrConstraints.TYPE)
          .unitAttr("constant externally_initialized thread_local_")
          .optionalAttr("value", AttrConstraints.ANY)
          .optionalAttr(
              "alignment",
              AttrConstraints.integerThat(
                  AttrConstraints.I64, "a power of two", value -> Long.bitCount(value) == 1))
          .optionalAttr(
              "addr_space",
              AttrConstraints.integerThat(AttrConstraints.I32, "not negative", value -> value >= 0))
          .optionalAttr("section", AttrConstraints.STRING)
          .optionalAttr("comdat", AttrConstraints.SYMBOL)
          .optionalAttr("dbg_exprs target_specific_attrs", AttrConstraints.ARRAY)
          .onCreate(
              state -> state.set("addr_space", state.get("addr_space") == null ? SPACE_ZERO : null))
          .region(
              "body", Declaration.Blocks.AT_MOST_ONE, OpAsmPrinter.RegionStyle.WITHOUT_ARGUMENTS)
          .custom("value", LlvmSymbols::readValue, LlvmSymbols::printValue)
          .custom("global_type", LlvmSymbols::readGlobalType, LlvmSymbols::printGlobalType)
          .format(
              HEAD
                  + "` constant$constant` $sym_name($value)` comdat($comdat)`$attributes$global_type` $body`")
          .verifier(LlvmSymbols::checkGlobal)
          .lateVerifier(LlvmSymbols::checkComdat)
          .lateVerifier(
              (op, verifier) ->
                  checkInitializer(op, type -> type.equals(Ops.type(op, "global_type"))))
          .build();

  static final List<DeclaredOp> ALL =
      List.of(
          GLOBAL,
          withLinkage("llvm.mlir.alias")
              .traits(Trait.ISOLATED_FROM_ABOVE)
              .attr("alias_type", AttrConstraints.TYPE)
              .unitAttr("thread_local_")
              .region("body", Declaration.Blocks.ONE, OpAsmPrinter.RegionStyle.WITHOUT_ARGUMENTS)
              .format(HEAD + " $sym_name$attributes : $alias_type $body")
              .lateVerifier((op, verifier) -> checkInitializer(op, PointerType.class::isInstance))
              .build(),
          withLinkage("llvm.mlir.ifunc")
              .attr("i_func_type resolver_type", AttrConstraints.TYPE)
              .attr("resolver", AttrConstraints.FLAT_SYMBOL)
              .defaultValuedAttr("address_space", AttrConstraints.I32, SPACE_ZERO)
              .defaultValuedAttr("unnamed_addr", UNNAMED, UNNAMED.encode(0))
              .format(
                  " $linkage` $visibility_`$unnamed_addr $sym_name : $i_func_type, $resolver_type $resolver$attributes")
              .lateVerifier(
                  (op, verifier) ->
                      resolve(op, verifier, "resolver", "llvm.func", "llvm.mlir.alias"))
              .build(),
          Declaration.of("llvm.comdat")
              .traits(Trait.SYMBOL_TABLE, Trait.GRAPH_REGION)
              .with(SymbolTableCollection::symbol)
              .region("body", Declaration.Blocks.ONE, OpAsmPrinter.RegionStyle.WITHOUT_ARGUMENTS)
              .format(" $sym_name $body$attributes")
              .verifyThat(OpFamilies::regionsTakeNothing, "cannot have arguments")
              .lateVerifier((op, verifier) -> verifier.symbols().inside(op))
              .build(),
          Declaration.of("llvm.comdat_selector")
              .with(SymbolTableCollection::symbol)
              .attr(
                  "comdat",
                  EnumInfo.of("", "any exactmatch largest nodeduplicate samesize")
                      .asInteger(IntegerType.I64))
              .format(" $sym_name $comdat$attributes")
              .build(),
          structors("ctors"),
          structors("dtors"),
          list("llvm.linker_options", "options", AttrConstraints.STRING),
          list("llvm.module_flags", "flags", AttrConstraints.node("llvm.mlir.module_flag")));

  private LlvmSymbols() {}

  /** Declares the visibility, and {@code $unnamed_addr}, which prints its own leading space. */
  static Declaration visibility(Declaration declaration) {
    return declaration
        .defaultValuedAttr("visibility_", VISIBILITY, VISIBILITY.encode(0))
        .optionalAttr("unnamed_addr", UNNAMED)
        .custom(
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
    EnumInfo.Coding linkage = LlvmRules.LINKAGE.asWord();
    return Declaration.of(name)
        .with(SymbolTableCollection::symbol)
        .with(LlvmSymbols::visibility)
        .unitAttr("dso_local")
        .attr("linkage", linkage)
        .custom(
            "linkage",
            (in, state) ->
                state.set(
                    "linkage", linkage.isNext(in) ? linkage.read(in) : linkage.of("external")),
            (op, out) -> out.text(linkageOf(op)));
  }

  static String linkageOf(Operation op) {
    return LlvmRules.LINKAGE.spell(((EnumAttribute) Ops.get(op, "linkage")).value());
  }

  private static void readValue(OpAsmParser in, OperationState state) {
    state.set("value", in.peek() == ')' ? null : in.attribute());
  }

  private static void printValue(Operation op, OpAsmPrinter out) {
    if (Ops.has(op, "value")) {
      out.attribute(Ops.get(op, "value"));
    }
  }

  private static @Nullable Type typeOfString(@Nullable Attribute value) {
    return value instanceof StringAttribute text
        ? new ArrayType(text.value().length(), IntegerType.I8)
        : null;
  }

  private static void readGlobalType(OpAsmParser in, OperationState state) {
    Type type = in.accept(':') ? in.type() : typeOfString(state.get("value"));
    if (type == null) {
      throw in.expected("':' and a type, which only a string may leave out");
    }
    state.set("global_type", new TypeAttribute(type));
  }

  private static void printGlobalType(Operation op, OpAsmPrinter out) {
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
        .attr(slot, AttrConstraints.arrayOf(AttrConstraints.FLAT_SYMBOL))
        .attr("priorities", AttrConstraints.arrayOf(AttrConstraints.I32))
        .attr("data", AttrConstraints.ARRAY)
        .format(" " + slot + " = $" + slot + ", priorities = $priorities, data = $data$attributes")
        .verifyThat(
            op ->
                Ops.elements(op, slot).size() == Ops.elements(op, "priorities").size()
                    && Ops.elements(op, slot).size() == Ops.elements(op, "data").size(),
            "needs a priority and data for each function")
        .lateVerifier(
            (op, verifier) ->
                Ops.elements(op, slot)
                    .forEach(each -> verifier.symbols().resolve(op, each, "llvm.func")))
        .build();
  }

  private static DeclaredOp list(String name, String slot, AttrConstraint element) {
    return Declaration.of(name)
        .attr(slot, AttrConstraints.arrayOf(element))
        .format(" $" + slot + "$attributes")
        .verifyThat(
            op ->
                op.parentOp().hasTrait(Trait.SYMBOL_TABLE)
                    || op.parentOp().hasTrait(Trait.UNREGISTERED),
            "must be directly inside a module")
        .build();
  }
}
