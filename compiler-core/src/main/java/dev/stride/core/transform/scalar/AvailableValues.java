package dev.stride.core.transform.scalar;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.alias.AliasAnalysis;
import dev.stride.core.analysis.alias.EffectiveTypes;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.instruction.BranchOp;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.instruction.StoreOp;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.ScopedMap;
import dev.stride.core.transform.simplify.InstSimplifier;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The scoped tables of {@link EarlyCSE}, and the rewrites that apply them to an instruction. */
final class AvailableValues {
  /** The metadata that restricts a result, and so must hold for both of two merged instructions. */
  private static final List<String> RESTRICTIONS = List.of("range", "nonnull", "align", "fpmath");

  /** The state of the tables at the end of a block. */
  record Mark(int expressions, int loads, int conditions, WriteHistory history) {}

  /** An available instruction, with the writes up to and including it. */
  private record Available(Operation op, WriteHistory history) {}

  private record Location(Value address, Type type) {}

  private final PassContext context;
  private final Rewriter rewriter;
  private final InstSimplifier simplifier;
  private final @Nullable AliasAnalysis aliases;
  private final boolean isCoroutine;
  private final ScopedMap<ExpressionKey, Available> expressions = new ScopedMap<>();
  private final ScopedMap<Location, Available> loads = new ScopedMap<>();
  private final ScopedMap<Value, Value> conditions = new ScopedMap<>();
  private WriteHistory history = WriteHistory.unknown();
  private @Nullable EffectiveTypes types;

  /** The block's last store, if nothing since then may have read it. */
  private @Nullable Operation lastStore;

  AvailableValues(
      Operation function,
      InstSimplifier simplifier,
      boolean usesAliasAnalysis,
      PassContext context) {
    this.context = context;
    this.rewriter = context.rewriter();
    this.simplifier = simplifier;
    this.aliases = usesAliasAnalysis ? new AliasAnalysis(function) : null;
    this.isCoroutine =
        FunctionHeader.of(function).signature().function().has(AttributeKind.PRESPLITCOROUTINE);
  }

  Mark mark() {
    return new Mark(expressions.mark(), loads.mark(), conditions.mark(), history);
  }

  void returnTo(Mark mark, WriteHistory since) {
    expressions.rollback(mark.expressions);
    loads.rollback(mark.loads);
    conditions.rollback(mark.conditions);
    history = since;
  }

  void visit(Block block) {
    BlockOperand edge = block.firstUse();
    if (edge != null
        && edge.nextUse() == null
        && edge.owner().kind() == BranchOp.KIND
        && edge.owner().numOperands() > 0) {
      assume(edge.owner().operand(0), edge.operandNumber() == 0);
    }
    lastStore = null;
    for (Operation op = block.front(); op != null; ) {
      Operation next = op.nextNode();
      context.ir().budget().tick();
      if (!op.hasTrait(Trait.DEBUG)) {
        visit(op);
      }
      op = next;
    }
  }

  private void assume(Value condition, boolean holds) {
    if (condition instanceof LocalValue) {
      conditions.put(condition, context.ir().constant(IntegerAttribute.of(holds)));
    }
  }

  private void visit(Operation op) {
    useConditions(op);
    if (!op.hasUses() && op.kind().wouldBeTriviallyDead(op)) {
      context.countApplied(op, EarlyCSE.REMOVED, "removed this %s, which nothing needs", op);
      rewriter.erase(op);
      return;
    }
    Value simpler = simplifier.simplify(op);
    if (simpler != null && op.kind().wouldBeTriviallyDead(op)) {
      replace(op, simpler, EarlyCSE.SIMPLIFIED);
    } else if (Accesses.isPlain(op)) {
      visitAccess(op);
    } else if (!canCSE(op) || !reuse(op)) {
      noteEffects(op);
    }
  }

  /** Replaces known conditions, except in a phi, which uses its operands in other blocks. */
  private void useConditions(Operation op) {
    for (int index = 0; index < op.numOperands() && !op.hasTrait(Trait.PHI); index++) {
      Value known =
          Types.isBoolean(op.operand(index).type()) ? conditions.get(op.operand(index)) : null;
      if (known != null) {
        int at = index;
        context.countApplied(op, EarlyCSE.SIMPLIFIED, "%s is %s here", op.operand(index), known);
        rewriter.modify(() -> op.setOperand(at, known));
      }
    }
  }

  private void replace(Operation op, Value replacement, String counter) {
    context.countApplied(op, counter, "replaced this %s by %s", op, replacement);
    rewriter.replaceOp(op, replacement);
  }

  /**
   * Returns true if an instruction may reuse an earlier result. A call in a coroutine may not,
   * because the coroutine can resume in another thread.
   */
  private boolean canCSE(Operation op) {
    if (op.numResults() == 0
        || op.hasTrait(Trait.TERMINATOR)
        || op.hasTrait(Trait.EXCEPTION_PAD)
        || op.result().type() == KeywordType.TOKEN) {
      return false;
    }
    int effects = op.kind().effects(op);
    return op.kind() == CallOp.CALL
        ? (effects & Effect.WRITE) == 0 && !isCoroutine && Calls.isMovable(op)
        : effects == Effect.NONE;
  }

  private boolean reuse(Operation op) {
    ExpressionKey expression = ExpressionKey.of(op);
    Available earlier = expressions.get(expression);
    if (earlier != null
        && ((op.kind().effects(op) & Effect.READ) == 0 || isUnchangedSince(earlier, op))) {
      merge(earlier.op, op);
      replace(op, earlier.op.result(), EarlyCSE.REPLACED);
      return true;
    }
    expressions.put(expression, new Available(op, history));
    return false;
  }

  /** Intersects flags and metadata. With {@code !noundef}, the kept one's metadata has held. */
  private void merge(Operation kept, Operation dropped) {
    boolean isChecked = Attachments.find(kept, "noundef") != null;
    Predicate<NamedAttribute> isValid =
        each ->
            isChecked
                || dropped.discardableAttrs().contains(each)
                || RESTRICTIONS.stream().noneMatch(each.name()::is);
    List<NamedAttribute> attributes = kept.discardableAttrs().stream().filter(isValid).toList();
    rewriter.modify(
        () -> kept.setFlags(kept.flags() & dropped.flags()).setDiscardableAttrs(attributes));
  }

  private @Nullable WriteHistory clobber(Available earlier, Operation reader) {
    boolean isConstant =
        aliases != null && reader.kind() == LoadOp.KIND && aliases.isConstant(reader);
    return isConstant
        ? null
        : history.clobberSince(
            earlier.history, writer -> aliases == null || aliases.mayClobber(writer, reader));
  }

  private boolean isUnchangedSince(Available earlier, Operation reader) {
    WriteHistory clobber = clobber(earlier, reader);
    if (clobber != null && clobber.writer() == null) {
      context.declined(
          reader,
          "too-far",
          "this %s repeats an earlier %s, but too many writes and blocks lie between them to tell",
          reader,
          earlier.op);
    } else if (clobber != null) {
      context.declined(
          requireNonNull(clobber.writer()),
          "write-between",
          "%s has to be read again, because this %s may write there",
          reader.result(),
          clobber.writer());
    }
    return clobber == null;
  }

  private void visitAccess(Operation op) {
    Location location = new Location(Accesses.address(op), Accesses.type(op));
    Available earlier = loads.get(location);
    if (op.kind() == StoreOp.KIND) {
      visitStore(op, location, earlier);
    } else if (earlier != null && isUnchangedSince(earlier, op)) {
      if (earlier.op.kind() == LoadOp.KIND) {
        merge(earlier.op, op);
      }
      replace(op, Accesses.value(earlier.op), EarlyCSE.LOADS);
    } else {
      noteEffects(op);
      loads.put(location, new Available(op, history));
    }
  }

  private void visitStore(Operation store, Location location, @Nullable Available earlier) {
    if (earlier != null && isNoOpStore(store, earlier)) {
      eraseStore(store, "removed this store, which writes what is there already");
      return;
    } else if (earlier != null && earlier.op == lastStore) {
      eraseStore(earlier.op, "removed this store, which is overwritten before anything reads it");
    }
    noteEffects(store);
    loads.put(location, new Available(store, history));
    lastStore = store;
  }

  /**
   * Returns true if a store writes the value that is already there. An earlier write of any type
   * prevents that, because the store may be needed to restore the memory's effective type.
   */
  private boolean isNoOpStore(Operation store, Available earlier) {
    if (Accesses.value(earlier.op) != Accesses.value(store)
        || history.clobberSince(
                earlier.history, writer -> aliases == null || aliases.mayWrite(writer, store))
            != null) {
      return false;
    }
    types = types == null ? new EffectiveTypes(store.parentOp()) : types;
    return !types.mayBeChangedBy(store, earlier.op);
  }

  private void eraseStore(Operation store, String message) {
    context.countApplied(store, EarlyCSE.STORES, message);
    rewriter.erase(store);
  }

  private void noteEffects(Operation op) {
    int effects = op.kind().effects(op);
    if ((effects & (Effect.READ | Effect.DIVERGE)) != 0) {
      lastStore = null;
    }
    Intrinsic intrinsic = Calls.intrinsic(op);
    if (intrinsic != null && intrinsic.family() == Intrinsic.Family.ASSUME) {
      assume(Calls.argument(op, 0), true);
    } else if ((effects & Effect.WRITE) != 0) {
      history = new WriteHistory(op, history);
    }
  }
}
