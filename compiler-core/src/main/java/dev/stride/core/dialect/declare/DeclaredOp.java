package dev.stride.core.dialect.declare;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.AllocationOpInterface;
import dev.stride.core.ir.interfaces.BranchOpInterface;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface;
import dev.stride.core.ir.interfaces.CallOpInterface;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.MemoryAccessOpInterface;
import dev.stride.core.ir.interfaces.MemoryEffectOpInterface;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.ir.interfaces.SwitchOpInterface;
import dev.stride.core.ir.interfaces.ViewLikeOpInterface;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Executable;
import dev.stride.core.polyhedral.model.Storage;
import dev.stride.core.support.Budget;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A kind of MLIR operation. It answers every op interface from its {@link Declaration}. */
public class DeclaredOp extends OpKind
    implements Executable,
        Formula.Source,
        RegionFlow.Source,
        MemoryAccessOpInterface,
        BulkAccessOpInterface,
        MemoryEffectOpInterface,
        ViewLikeOpInterface,
        AllocationOpInterface,
        CallOpInterface,
        SwitchOpInterface,
        BranchOpInterface {
  private final Declaration declaration;
  private final OpSchema schema;
  private final List<InherentAttribute> unwritten;
  private final FormatElement @Nullable [] syntax;
  private final int addressIndex;

  protected DeclaredOp(Declaration declaration) {
    super(declaration.name, declaration.traits.toArray(Trait[]::new));
    this.declaration = declaration;
    this.schema = new OpSchema(declaration);
    this.addressIndex = declaration.subscripts == null ? -1 : schema.group("memref").index;
    String format = declaration.format;
    AssemblyFormat compiler = new AssemblyFormat(Objects.toString(format, ""), schema, declaration);
    this.unwritten = compiler.unwritten();
    this.syntax = format == null ? null : compiler.compile(format).toArray(FormatElement[]::new);
  }

  /** Returns the kind that its operations have: this one, or the shared LLVM instruction. */
  public final OpKind kind() {
    return declaration.shared == null ? this : declaration.shared;
  }

  public final OpSchema schema() {
    return schema;
  }

  final Declaration declaration() {
    return declaration;
  }

  /** Returns the state from which a new operation of this kind is built. */
  public final OperationState newState(Context context) {
    return new OperationState(context, this);
  }

  public final boolean hasCustomSyntax() {
    return syntax != null;
  }

  public final boolean canPrintCustom(Operation op) {
    return syntax != null && declaration.printable.test(op);
  }

  /** Returns true if the generic form prints the inherent attributes in {@code <{...}>}. */
  public final boolean hasProperties() {
    return !declaration.propertiesAsAttributes;
  }

  /** Returns the inherent attributes that custom syntax prints in the attribute dictionary. */
  public final List<InherentAttribute> attrDictSlots() {
    return unwritten;
  }

  /** Returns the dialect whose prefix is omitted inside the regions, or an empty string. */
  public final String defaultDialect() {
    return declaration.defaultDialect;
  }

  /** Returns the terminator that custom syntax may omit from the regions, or null. */
  public final @Nullable DeclaredOp implicitTerminator() {
    return declaration.terminator;
  }

  /** Reads the custom syntax that follows the operation's name. */
  public final void read(OpAsmParser in, OperationState state) {
    for (FormatElement element : requireNonNull(syntax)) {
      element.read(in, state);
    }
    state.resolve(in);
  }

  /** Prints the custom syntax that follows the operation's name. */
  public final void print(Operation op, OpAsmPrinter out) {
    for (FormatElement element : requireNonNull(syntax)) {
      element.print(op, out);
    }
  }

  /** Returns the names of the results in custom syntax; see {@link Declaration#resultNames}. */
  public final List<String> resultNames(Operation op) {
    return declaration.resultNames == null ? List.of() : declaration.resultNames.apply(op);
  }

  /** Returns names for the first arguments of one of its regions in custom syntax. */
  public final List<String> argumentNames(Region region) {
    return declaration.argumentNames.apply(region);
  }

  @Override
  public final void verify(Operation op, Budget budget) {
    schema.check(op);
    StructureVerifier.check(op, this);
    List<Consumer<Operation>> verifiers = declaration.verifiers;
    for (int index = 0; index < verifiers.size(); index++) {
      verifiers.get(index).accept(op);
    }
  }

  public final boolean hasLateVerifier() {
    return !declaration.lateVerifiers.isEmpty();
  }

  /** Runs the verifiers that inspect other operations. */
  public final void verifyLate(Operation op, VerifierContext verifier) {
    List<BiConsumer<Operation, VerifierContext>> verifiers = declaration.lateVerifiers;
    for (int index = 0; index < verifiers.size(); index++) {
      verifiers.get(index).accept(op, verifier);
    }
  }

  @Override
  public final int effects(Operation op) {
    return declaredEffects(op)
        | (declaration.hasRecursiveEffects ? RecursiveEffects.of(op) : Effect.NONE);
  }

  /** A symbol with a body, such as a function, only defines that body and does not run it. */
  @Override
  public final int ownEffects(Operation op) {
    boolean isDefinition =
        !op.regions().isEmpty() && schema.findSlot(SymbolTableCollection.NAME) != null;
    return isDefinition ? Effect.NONE : declaredEffects(op);
  }

  private int declaredEffects(Operation op) {
    if (declaration.effects == null) {
      return declaration.hasRecursiveEffects ? Effect.NONE : Effect.ANY;
    }
    return declaration.effects.applyAsInt(op);
  }

  @Override
  public final boolean isSpeculatable(Operation op) {
    return declaration.speculatable.test(op);
  }

  /** Returns false for a symbol, which may be referred to although it has no uses or effects. */
  @Override
  public final boolean wouldBeTriviallyDead(Operation op) {
    return super.wouldBeTriviallyDead(op)
        && !declaration.isKeptIfUnused
        && schema.findSlot(SymbolTableCollection.NAME) == null;
  }

  @Override
  public final @Nullable TypedAttribute constantValue(Operation op) {
    TypedAttribute value =
        declaration.constantValue == null ? null : declaration.constantValue.apply(op);
    return value instanceof IntegerAttribute number && op.result().type() == IndexType.INDEX
        ? IntegerAttribute.of(IndexType.INDEX, IndexType.wrapAt(number.value(), op))
        : value;
  }

  public final boolean hasFolder() {
    return !declaration.folders.isEmpty();
  }

  /** Returns the value from the first {@link Declaration.Folder} that succeeds, or null. */
  public final @Nullable Value fold(Operation op, Context context) {
    for (int index = 0; index < declaration.folders.size(); index++) {
      Value folded = declaration.folders.get(index).fold(op, context);
      if (folded != null) {
        return folded;
      }
    }
    return null;
  }

  @Override
  public final @Nullable Formula formula(Operation op) {
    return declaration.formula.formula(op);
  }

  @Override
  public final @Nullable RegionFlow regionFlow(Operation op) {
    return declaration.regionFlow.regionFlow(op);
  }

  @Override
  public final int addressIndex() {
    return addressIndex;
  }

  @Override
  public final AffineValueMap subscripts(Operation op) {
    return requireNonNull(declaration.subscripts).apply(op);
  }

  @Override
  public final long alignment(Operation op) {
    InherentAttribute slot = schema.findSlot("alignment");
    return (slot != null && slot.get(op) instanceof IntegerAttribute bytes) ? bytes.value() : 0;
  }

  @Override
  public final @Nullable List<BulkAccess> bulkAccesses(Operation op) {
    return declaration.bulkAccesses.bulkAccesses(op);
  }

  @Override
  public final View view(Operation op) {
    return declaration.view.view(op);
  }

  @Override
  public final Storage storage(Operation op) {
    return declaration.storage;
  }

  @Override
  public final @Nullable Attribute symbol(Operation op) {
    return declaration.symbolSlot == null ? null : Ops.get(op, declaration.symbolSlot);
  }

  @Override
  public final @Nullable Call call(Operation op) {
    return declaration.call.call(op);
  }

  @Override
  public final @Nullable List<BigInteger> caseValues(Operation op) {
    return declaration.cases == null ? null : declaration.cases.caseValues(op);
  }

  @Override
  public final @Nullable Value condition(Operation op) {
    return declaration.isConditional ? op.operand(0) : null;
  }

  @Override
  public final List<List<Value>> successorOperands(Operation op) {
    return SuccessorOperands.forwarded(op);
  }

  @Override
  public void translate(Operation op, Assembler code) {
    declaration.semantics.translate(op, code);
  }
}
