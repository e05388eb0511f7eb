package dev.stride.core.dialect.llvm.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.builtin.attribute.TypeAttribute;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.declare.FormatElement;
import dev.stride.core.dialect.declare.InherentAttribute;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.llvm.instruction.AccessProperties;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.instruction.AtomicCmpXchgOp;
import dev.stride.core.dialect.llvm.instruction.AtomicOrdering;
import dev.stride.core.dialect.llvm.instruction.AtomicRMWOp;
import dev.stride.core.dialect.llvm.instruction.FenceOp;
import dev.stride.core.dialect.llvm.instruction.Instruction;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.instruction.StoreOp;
import dev.stride.core.dialect.llvm.instruction.VAArgOp;
import dev.stride.core.dialect.llvm.type.LiteralStruct;
import dev.stride.core.dialect.semantics.AtomicBinOp;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.interfaces.Flags;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds MLIR's syntax and rules to the instructions that allocate, address and access memory. */
final class SharedMemoryOps {
  private static final String SCOPE = "` syncscope($syncscope)`";
  private static final List<AtomicOrdering> ORDERINGS = List.of(AtomicOrdering.values());

  /** The value 3 is unused: it is C's {@code consume}, which LLVM does not have. */
  private static final EnumInfo.Coding ORDERING =
      EnumInfo.of("", "not_atomic unordered monotonic _ acquire release acq_rel seq_cst")
          .asInteger(IntegerType.I64);

  private static final String BIN_OP_WORDS =
      "xchg add sub _and nand _or _xor max min umax umin fadd fsub fmax fmin uinc_wrap udec_wrap usub_cond usub_sat fmaximum fminimum";
  private static final EnumInfo.Coding BIN_OP =
      EnumInfo.of("", BIN_OP_WORDS).asInteger(IntegerType.I64);
  private static final List<AtomicBinOp> BIN_OPS =
      Stream.of(BIN_OP_WORDS.split(" "))
          .map(word -> AtomicBinOp.valueOf(word.replaceFirst("^_", "").toUpperCase(Locale.ROOT)))
          .toList();

  private static final FormatElement ATOMIC =
      FormatElement.of(SharedMemoryOps::readAtomic, SharedMemoryOps::printAtomic);

  private static final DeclaredOp LOAD =
      plainAccess(LoadOp.KIND)
          .operand("address", LlvmRules.POINTER)
          .result("value", LlvmRules.LOADABLE)
          .unitAttr("invariant")
          .with(LlvmRules::dereferenceable)
          .format(
              "` volatile$volatile_` $address$atomic` invariant$invariant`` invariant_group$invariantGroup`"
                  + "` dereferenceable$dereferenceable`$attributes : type($address) -> type($value)")
          .build();
  private static final DeclaredOp STORE =
      plainAccess(StoreOp.KIND)
          .operand("value", LlvmRules.LOADABLE)
          .operand("address", LlvmRules.POINTER)
          .format(
              "` volatile$volatile_` $value, $address$atomic` invariant_group$invariantGroup`$attributes : type($value), type($address)")
          .build();
  private static final InherentAttribute LOAD_SCOPE = LOAD.schema().slot("syncscope");
  private static final InherentAttribute STORE_SCOPE = STORE.schema().slot("syncscope");

  static final List<DeclaredOp> ALL =
      List.of(
          LOAD,
          STORE,
          update(AtomicRMWOp.KIND, "ordering", op -> rmw(op).access())
              .operand("value", LlvmRules.VALUE)
              .result("result", TypeConstraint.sameAs("value"))
              .attr("bin_op", BIN_OP)
              .derivedAttr("bin_op", op -> BIN_OP.encode(BIN_OPS.indexOf(rmw(op).binOp())))
              .onCreate(SharedMemoryOps::storeUpdate)
              .format(
                  "` volatile$volatile_` $bin_op $address, $value"
                      + SCOPE
                      + " $ordering$attributes : type($address), type($value)")
              .with(SharedMemoryOps::llvmRules)
              .build(),
          update(AtomicCmpXchgOp.KIND, "success_ordering", op -> cmpxchg(op).access())
              .operand("expected", TypeConstraint.sameAs("value"))
              .operand("value", LlvmRules.VALUE)
              .result(
                  "result",
                  TypeConstraint.derived(
                      "value", type -> new LiteralStruct(List.of(type, IntegerType.I1), false)))
              .flag("weak", Flags.WEAK)
              .attr("failure_ordering", ORDERING)
              .derivedAttr("failure_ordering", op -> encode(cmpxchg(op).failureOrdering()))
              .onCreate(SharedMemoryOps::storeExchange)
              .format(
                  "` weak$weak`` volatile$volatile_` $address, $expected, $value"
                      + SCOPE
                      + " $success_ordering $failure_ordering$attributes : type($address), type($value)")
              .with(SharedMemoryOps::llvmRules)
              .build(),
          ordered(
                  Declaration.forInstruction(FenceOp.KIND).attr("ordering", ORDERING),
                  "ordering",
                  AccessProperties::of)
              .onCreate(SharedMemoryOps::storeFence)
              .format(SCOPE + " $ordering$attributes")
              .with(SharedMemoryOps::llvmRules)
              .build(),
          Declaration.forInstruction(AllocaOp.KIND)
              .operand("count", TypeConstraint.INTEGER)
              .result("address", LlvmRules.POINTER)
              .attr("elem_type", AttrConstraints.TYPE)
              .derivedAttr("elem_type", op -> new TypeAttribute(AllocaOp.allocatedType(op)))
              .optionalAttr(
                  "alignment", AttrConstraints.I64, IntegerAttribute.of(IntegerType.I64, 0))
              .derivedAttr(
                  "alignment", op -> alignment(((AllocaOp.Allocation) op.properties()).alignment()))
              .flag("inalloca", Flags.INALLOCA)
              .custom("unaligned", (in, state) -> state.dropDefault("alignment"), (op, out) -> {})
              .onCreate(SharedMemoryOps::storeAlloca)
              .format(
                  "` inalloca$inalloca` $count x $elem_type$attributes$unaligned : (type($count)) -> type($address)")
              .build(),
          Declaration.forInstruction(VAArgOp.KIND)
              .operand("list", LlvmRules.POINTER)
              .result("result", LlvmRules.VALUE)
              .format(" $list$attributes : $signature")
              .build(),
          SharedGetElementPtr.DECLARATION);

  private SharedMemoryOps() {}

  /** Verifies the op with LLVM IR's rules, which are the same in both languages. */
  private static Declaration llvmRules(Declaration declaration) {
    return declaration.verifier(op -> ((Instruction) op.kind()).check(op));
  }

  private static Attribute encode(AtomicOrdering ordering) {
    return ORDERING.encode(
        ordering.ordinal() + (ordering.compareTo(AtomicOrdering.MONOTONIC) > 0 ? 1 : 0));
  }

  private static AtomicOrdering ordering(OperationState state, String slot) {
    int number = ORDERING.decode(requireNonNull(state.get(slot)));
    return ORDERINGS.get(number > AtomicOrdering.MONOTONIC.ordinal() ? number - 1 : number);
  }

  private static @Nullable Attribute alignment(long bytes) {
    return bytes == 0 ? null : IntegerAttribute.of(IntegerType.I64, bytes);
  }

  private static long alignment(OperationState state) {
    return state.get("alignment") instanceof IntegerAttribute bytes ? bytes.value() : 0;
  }

  private static String scope(OperationState state) {
    return state.get("syncscope") instanceof StringAttribute scope ? scope.value() : "";
  }

  static Type elementType(OperationState state) {
    return ((TypeAttribute) requireNonNull(state.get("elem_type"))).type();
  }

  private static AccessProperties access(OperationState state, String ordering) {
    return new AccessProperties(alignment(state), ordering(state, ordering), scope(state));
  }

  private static AtomicRMWOp.Update rmw(Operation op) {
    return (AtomicRMWOp.Update) op.properties();
  }

  private static AtomicCmpXchgOp.Exchange cmpxchg(Operation op) {
    return (AtomicCmpXchgOp.Exchange) op.properties();
  }

  private static void storeExchange(OperationState state) {
    AccessProperties access = access(state, "success_ordering");
    state
        .op()
        .setProperties(new AtomicCmpXchgOp.Exchange(access, ordering(state, "failure_ordering")));
  }

  private static void storeFence(OperationState state) {
    state.op().setProperties(new AccessProperties(0, ordering(state, "ordering"), scope(state)));
  }

  private static void storeAlloca(OperationState state) {
    state.op().setProperties(new AllocaOp.Allocation(elementType(state), alignment(state)));
  }

  private static void storeUpdate(OperationState state) {
    AtomicBinOp binOp = BIN_OPS.get(BIN_OP.decode(requireNonNull(state.get("bin_op"))));
    state.op().setProperties(new AtomicRMWOp.Update(binOp, access(state, "ordering")));
  }

  private static Declaration ordered(
      Declaration declaration, String ordering, Function<Operation, AccessProperties> access) {
    return declaration
        .derivedAttr(ordering, op -> encode(access.apply(op).ordering()))
        .optionalAttr("syncscope", AttrConstraints.STRING)
        .derivedAttr(
            "syncscope",
            op ->
                access.apply(op).scope().isEmpty()
                    ? null
                    : new StringAttribute(access.apply(op).scope()));
  }

  private static Declaration aligned(
      Declaration declaration, Function<Operation, AccessProperties> access) {
    return declaration
        .optionalAttr("alignment", AttrConstraints.I64)
        .derivedAttr("alignment", op -> alignment(access.apply(op).alignment()))
        .flag("volatile_", Flags.VOLATILE)
        .with(LlvmRules::aliasing);
  }

  private static Declaration update(
      Instruction instruction, String ordering, Function<Operation, AccessProperties> access) {
    Declaration declaration =
        Declaration.forInstruction(instruction)
            .operand("address", LlvmRules.POINTER)
            .attr(ordering, ORDERING);
    return aligned(ordered(declaration, ordering, access), access)
        .verifyThat(
            op -> access.apply(op).ordering().compareTo(AtomicOrdering.MONOTONIC) >= 0,
            "must be at least monotonic");
  }

  private static Declaration plainAccess(Instruction instruction) {
    Function<Operation, AccessProperties> access = AccessProperties::of;
    Declaration declaration =
        Declaration.forInstruction(instruction)
            .defaultValuedAttr("ordering", ORDERING, ORDERING.encode(0));
    return aligned(ordered(declaration, "ordering", access), access)
        .unitAttr("nontemporal invariantGroup")
        .custom("atomic", ATOMIC)
        .elidedAttrs("ordering syncscope")
        .onCreate(state -> state.op().setProperties(access(state, "ordering")))
        .verifier(op -> checkAtomic(op, access.apply(op)));
  }

  /** Returns a load's or store's scope. Unlike {@link AccessProperties}, it tells "" from none. */
  private static @Nullable Attribute writtenScope(Operation op) {
    return (op.kind() == LoadOp.KIND ? LOAD_SCOPE : STORE_SCOPE).get(op);
  }

  private static void checkAtomic(Operation op, AccessProperties access) {
    if (access.isAtomic()) {
      ((Instruction) op.kind()).check(op);
    }
    if (access.isAtomic() ? access.alignment() == 0 : writtenScope(op) != null) {
      throw VerifierException.of(
          op, "an atomic %s needs an alignment, and only an atomic one has a scope", op);
    }
  }

  private static void readAtomic(OpAsmParser in, OperationState state) {
    if (in.accept("atomic")) {
      if (in.accept("syncscope")) {
        in.expect('(');
        state.set("syncscope", new StringAttribute(in.string()));
        in.expect(')');
      }
      state.set("ordering", ORDERING.read(in));
    }
  }

  private static void printAtomic(Operation op, OpAsmPrinter out) {
    AccessProperties access = AccessProperties.of(op);
    if (access.isAtomic()) {
      out.text(" atomic ");
      if (writtenScope(op) instanceof StringAttribute scope) {
        out.text("syncscope(").string(scope.value()).text(") ");
      }
      ORDERING.print(encode(access.ordering()), out);
    }
  }
}
