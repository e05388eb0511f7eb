package dev.stride.core.dialect.declare;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.AllocationOpInterface;
import dev.stride.core.ir.interfaces.BranchOpInterface;
import dev.stride.core.ir.interfaces.CallOpInterface;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.MemoryAccessOpInterface;
import dev.stride.core.ir.interfaces.MemoryEffectOpInterface;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.ir.interfaces.ViewLikeOpInterface;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Executable;
import dev.stride.core.polyhedral.model.Storage;
import dev.stride.core.support.Budget;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A kind of MLIR operation, made from its {@link Declaration}. */
public class DeclaredOp extends OpKind
    implements Executable,
        Formula.Source,
        RegionFlow.Source,
        MemoryAccessOpInterface,
        MemoryEffectOpInterface,
        ViewLikeOpInterface,
        AllocationOpInterface,
        CallOpInterface,
        BranchOpInterface {
  private final Declaration declaration;
  private final OpSchema layout;
  private final List<InherentAttribute> unwritten;
  private final FormatElement @Nullable [] syntax;
  private final int addressIndex;

  protected DeclaredOp(Declaration declaration) {
    super(declaration.name, declaration.traits.toArray(Trait[]::new));
    this.declaration = declaration;
    this.layout = new OpSchema(declaration);
    this.addressIndex = declaration.subscripts == null ? -1 : layout.port("memref").index;
    String format = declaration.format;
    AssemblyFormat compiler = new AssemblyFormat(Objects.toString(format, ""), layout, declaration);
    this.unwritten = compiler.unwritten();
    this.syntax = format == null ? null : compiler.compile(format).toArray(FormatElement[]::new);
  }

  /** The kind of the operations that it makes: itself, or the instruction that it shares. */
  public final OpKind kind() {
    return declaration.shared == null ? this : declaration.shared;
  }

  public final OpSchema layout() {
    return layout;
  }

  final Declaration declaration() {
    return declaration;
  }

  /** Starts a new operation. */
  public final OperationState draft(Context context) {
    return new OperationState(context, this);
  }

  public final boolean hasCustomSyntax() {
    return syntax != null;
  }

  public final boolean canPrintCustom(Operation op) {
    return syntax != null && declaration.printable.test(op);
  }

  /** Whether the generic form has its slots in {@code <{...}>}. */
  public final boolean hasProperties() {
    return !declaration.propertiesAsAttributes;
  }

  /** The slots that custom syntax leaves to the dictionary of attributes. */
  public final List<InherentAttribute> unwrittenSlots() {
    return unwritten;
  }

  /** The dialect whose name is left out inside its regions, or an empty string. */
  public final String defaultDialect() {
    return declaration.defaultDialect;
  }

  /** The terminator that custom syntax may leave out of its regions. */
  public final @Nullable DeclaredOp implicitTerminator() {
    return declaration.terminator;
  }

  /** Reads what follows the operation's name. */
  public final void read(OpReader in, OperationState draft) {
    for (FormatElement part : requireNonNull(syntax)) {
      part.read(in, draft);
    }
    draft.resolve(in);
  }

  /** Prints what follows the operation's name. */
  public final void print(Operation op, OpPrinter out) {
    for (FormatElement part : requireNonNull(syntax)) {
      part.print(op, out);
    }
  }

  /** What custom syntax calls the results, as {@link Declaration#named} has it. */
  public final List<String> resultNames(Operation op) {
    return declaration.resultNames == null ? List.of() : declaration.resultNames.apply(op);
  }

  @Override
  public final void verify(Operation op, Budget budget) {
    layout.check(op);
    StructureVerifier.check(op, this);
    List<Consumer<Operation>> checks = declaration.checks;
    for (int index = 0; index < checks.size(); index++) {
      checks.get(index).accept(op);
    }
  }

  public final boolean looksAround() {
    return !declaration.lateChecks.isEmpty();
  }

  /** Checks the rules that involve other operations. */
  public final void verifyAround(Operation op, VerifierContext surroundings) {
    List<BiConsumer<Operation, VerifierContext>> checks = declaration.lateChecks;
    for (int index = 0; index < checks.size(); index++) {
      checks.get(index).accept(op, surroundings);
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
        !op.regions().isEmpty() && layout.findSlot(SymbolTableCollection.NAME) != null;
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

  /** A symbol may be used from elsewhere, however little it does. */
  @Override
  public final boolean isRemovable(Operation op) {
    return super.isRemovable(op) && layout.findSlot(SymbolTableCollection.NAME) == null;
  }

  @Override
  public final @Nullable TypedAttribute constantValue(Operation op) {
    TypedAttribute value = declaration.constant == null ? null : declaration.constant.apply(op);
    return value instanceof IntegerAttribute number && op.result().type() == IndexType.INDEX
        ? IntegerAttribute.of(IndexType.INDEX, IndexType.wrapAt(number.value(), op))
        : value;
  }

  public final boolean hasFolds() {
    return !declaration.folders.isEmpty();
  }

  /** As {@link Declaration.Folder#fold}. */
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
    InherentAttribute slot = layout.findSlot("alignment");
    return (slot != null && slot.get(op) instanceof IntegerAttribute bytes) ? bytes.value() : 0;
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
  public final @Nullable Value condition(Operation op) {
    return declaration.isConditional ? op.operand(0) : null;
  }

  @Override
  public final List<List<Value>> successorOperands(Operation op) {
    return SuccessorOperands.forwarded(op);
  }

  @Override
  public void translate(Operation op, Assembler code) {
    declaration.meaning.translate(op, code);
  }
}
