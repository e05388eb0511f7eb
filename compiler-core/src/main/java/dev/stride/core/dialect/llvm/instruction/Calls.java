package dev.stride.core.dialect.llvm.instruction;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.attribute.LlvmAttribute;
import dev.stride.core.dialect.llvm.attribute.MemoryEffects;
import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.constant.InlineAsm;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.semantics.ValueGuarantee;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.support.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Queries a call through its own attributes and its callee's, as {@code llvm::CallBase} does. */
public final class Calls {
  /** The operand bundles that do not imply any memory access. */
  private static final Set<String> PURE_BUNDLES = Set.of("ptrauth", "kcfi", "convergencectrl");

  private static final Set<String> ALLOCATORS =
      Set.of("malloc", "calloc", "aligned_alloc", "valloc", "strdup", "strndup");

  private static final List<String> RETURNING_TWICE =
      List.of("setjmp", "_setjmp", "sigsetjmp", "__sigsetjmp", "vfork", "llvm.eh.sjlj.setjmp");

  private Calls() {}

  public static Value callee(Operation call) {
    return call.operand(0);
  }

  public static Value argument(Operation call, int index) {
    return call.operand(1 + index);
  }

  /** Returns the known intrinsic that the operation calls, or null. */
  public static @Nullable Intrinsic intrinsic(Operation op) {
    GlobalSymbol callee = op.kind() instanceof CallOp ? GlobalSymbol.of(callee(op)) : null;
    return callee == null ? null : callee.intrinsic();
  }

  /** Returns true if the operation calls an intrinsic of this family. */
  public static boolean is(Operation op, Intrinsic.Family family) {
    Intrinsic intrinsic = intrinsic(op);
    return intrinsic != null && intrinsic.family() == family;
  }

  public static boolean isLifetimeMarker(Operation op) {
    Intrinsic intrinsic = op.kind() == CallOp.CALL ? intrinsic(op) : null;
    return intrinsic != null && intrinsic.isLifetimeMarker();
  }

  /** Returns the callee's name, or null unless the operation calls a named global. */
  static @Nullable Name calleeName(Operation op) {
    GlobalSymbol callee = op.kind() instanceof CallOp ? GlobalSymbol.of(callee(op)) : null;
    return callee == null ? null : callee.name();
  }

  /** Returns true if the operation is a direct call of the function with this name. */
  public static boolean isCallTo(Operation op, String name) {
    Name actual = calleeName(op);
    return actual != null && actual.is(name);
  }

  /** Returns true if any call in the function satisfies the predicate. */
  public static boolean anyIn(Operation function, Predicate<Operation> test) {
    Budget budget = function.body().context().budget();
    for (Block block = function.body().front(); block != null; block = block.nextNode()) {
      for (Operation op = block.front(); op != null; op = op.nextNode()) {
        budget.tick();
        if (op.kind() instanceof CallOp && test.test(op)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns the callee, or null if the call is indirect or its type differs from the callee's. */
  public static @Nullable FunctionHeader calledFunction(Operation call) {
    GlobalSymbol callee = GlobalSymbol.of(callee(call));
    FunctionHeader function = callee == null ? null : callee.function();
    return function != null
            && Type.same(function.signature().type(), CallSite.of(call).signature().type())
        ? function
        : null;
  }

  private static AttributeSet calleeAttributes(Operation call) {
    FunctionHeader function = calledFunction(call);
    return function == null ? AttributeSet.EMPTY : function.signature().function();
  }

  /** Returns true if the call or its callee has the function attribute. */
  public static boolean has(Operation call, AttributeKind kind) {
    return CallSite.of(call).signature().function().has(kind) || calleeAttributes(call).has(kind);
  }

  /** Returns true if the call or its callee has the attribute on the result. */
  public static boolean resultHas(Operation call, AttributeKind kind) {
    return signatures(call).anyMatch(each -> each.result().has(kind));
  }

  /** Returns true if the call or its callee has the attribute on an argument. */
  public static boolean argumentHas(Operation call, int index, AttributeKind kind) {
    if (CallSite.of(call).signature().parameter(index).has(kind)) {
      return true;
    }
    FunctionHeader function = calledFunction(call);
    return function != null && function.signature().parameter(index).has(kind);
  }

  /** Returns the argument that has the {@code returned} attribute, or null. */
  static @Nullable Value returnedArgument(Operation call) {
    for (int index = 0; index < CallSite.of(call).argumentCount(); index++) {
      if (Type.same(argument(call, index).type(), call.result().type())
          && argumentHas(call, index, AttributeKind.RETURNED)) {
        return argument(call, index);
      }
    }
    return null;
  }

  private static Stream<Signature> signatures(Operation call) {
    FunctionHeader function = calledFunction(call);
    Signature own = CallSite.of(call).signature();
    return function == null ? Stream.of(own) : Stream.of(own, function.signature());
  }

  /** Returns the {@link Effect} bits that both call and callee allow on one memory location. */
  public static int allowed(Operation call, ToIntFunction<AttributeSet> memory) {
    return memory.applyAsInt(CallSite.of(call).signature().function())
        & memory.applyAsInt(calleeAttributes(call));
  }

  /** Returns the call's effects on an argument's pointee. A {@code byval} argument is only read. */
  static int effectsThrough(Operation call, int index) {
    Predicate<AttributeKind> has = kind -> argumentHas(call, index, kind);
    if (has.test(AttributeKind.BYVAL)) {
      return Effect.READ;
    }
    int forbidden =
        has.test(AttributeKind.READNONE)
            ? Effect.ANY
            : has.test(AttributeKind.READONLY)
                ? Effect.WRITE
                : has.test(AttributeKind.WRITEONLY) ? Effect.READ : Effect.NONE;
    return allowed(call, MemoryEffects::onArguments) & ~forbidden;
  }

  /** Returns true if a copy of the argument may be used to access memory after the call. */
  static boolean mayCapture(Operation call, int index) {
    Intrinsic intrinsic = intrinsic(call);
    if (intrinsic != null && (intrinsic.isLifetimeMarker() || intrinsic.isMemIntrinsic())) {
      return false;
    }
    return argumentHas(call, index, AttributeKind.RETURNED)
        || signatures(call)
            .map(each -> each.parameter(index).find(AttributeKind.CAPTURES))
            .allMatch(captures -> captures == null || captures.text().contains("provenance"));
  }

  /** Returns true if the call has {@code returns_twice} or a name such as {@code setjmp}. */
  public static boolean returnsTwice(Operation call) {
    return has(call, AttributeKind.RETURNS_TWICE)
        || RETURNING_TWICE.stream().anyMatch(name -> isCallTo(call, name));
  }

  /** Returns true if only its memory effects can prevent the call from being moved. */
  public static boolean isMovable(Operation call) {
    CallSite site = CallSite.of(call);
    return site.bundles().isEmpty()
        && site.tail() != CallSite.Tail.MUSTTAIL
        && !Convergence.isConvergent(call)
        && !has(call, AttributeKind.STRICTFP)
        && !has(call, AttributeKind.NOMERGE)
        // A coroutine may resume on another thread, where even a pure call can differ.
        && !Instruction.enclosingFunction(call).has(AttributeKind.PRESPLITCOROUTINE)
        && !returnsTwice(call)
        && !resultHas(call, AttributeKind.NOALIAS)
        && !(callee(call).constantValue() instanceof InlineAsm assembly
            && assembly.options().contains("sideeffect"));
  }

  /** Returns true if the call may be speculated. It must not promise that any value is defined. */
  static boolean isSpeculatable(Operation call) {
    boolean isHarmless =
        intrinsic(call) != null
            || (calledFunction(call) != null && has(call, AttributeKind.SPECULATABLE));
    return isHarmless
        && effects(call) == Effect.NONE
        && isMovable(call)
        && ValueGuarantee.of(call).equals(ValueGuarantee.NONE)
        && signatures(call)
            .flatMap(each -> Stream.concat(Stream.of(each.result()), each.parameters().stream()))
            .noneMatch(each -> ValueGuarantee.of(each).noUndef());
  }

  static int effects(Operation call) {
    CallSite site = CallSite.of(call);
    Intrinsic intrinsic = intrinsic(call);
    int ofCallee = intrinsic != null ? intrinsic.effects() : declaredEffects(call);
    for (CallSite.Bundle bundle : site.bundles()) {
      ofCallee |= PURE_BUNDLES.contains(bundle.tag()) ? Effect.NONE : Effect.READ | Effect.WRITE;
    }
    int effects =
        ofCallee & (MemoryEffects.allowedBy(site.signature().function()) | Effect.DIVERGE);
    // A byval argument is copied, and so read, whatever the callee's attributes say.
    return (effects & Effect.READ) == 0 && signatures(call).anyMatch(Calls::passesByValue)
        ? effects | Effect.READ
        : effects;
  }

  private static boolean passesByValue(Signature signature) {
    return signature.parameters().stream().anyMatch(each -> each.has(AttributeKind.BYVAL));
  }

  private static int declaredEffects(Operation call) {
    boolean returns = has(call, AttributeKind.NOUNWIND) && has(call, AttributeKind.WILLRETURN);
    return MemoryEffects.allowedBy(calleeAttributes(call))
        | (returns ? Effect.NONE : Effect.DIVERGE);
  }

  /** Returns true if the call may be erased despite its effects, once its result is unused. */
  static boolean isRemovable(Operation call) {
    Intrinsic intrinsic = intrinsic(call);
    if (intrinsic == null) {
      return isAllocation(call);
    } else if (intrinsic.isLifetimeMarker()) {
      return argument(call, 0) instanceof Constant;
    } else if (intrinsic.is("assume")) {
      return argument(call, 0).constantValue() instanceof IntegerAttribute condition
          && !condition.is(0)
          && CallSite.of(call).bundles().stream().allMatch(bundle -> bundle.tag().equals("ignore"));
    }
    return intrinsic.is("stacksave") || intrinsic.is("launder.invariant.group");
  }

  /** Returns true if the call only allocates, by its {@code allockind} or its libc name. */
  private static boolean isAllocation(Operation call) {
    FunctionHeader function = calledFunction(call);
    if (function == null || !(function.signature().type().result() instanceof PointerType)) {
      return false;
    }
    LlvmAttribute kind = function.signature().function().find(AttributeKind.ALLOCKIND);
    if (kind != null) {
      return kind.text().startsWith("\"alloc");
    }
    Name name = function.symbol().name();
    return name != null
        && ALLOCATORS.stream().anyMatch(name::is)
        && requireNonNull(function.symbol().definition()).body().isEmpty()
        && mayAssumeLibrary(call);
  }

  private static boolean mayAssumeLibrary(Operation call) {
    return !has(call, AttributeKind.NOBUILTIN)
        && Instruction.enclosingFunction(call).signature().function().list().stream()
            .noneMatch(attribute -> attribute.text().startsWith("\"no-builtin"));
  }

  /** Drops the bundles of an {@code llvm.assume} that use the value, by tagging them "ignore". */
  public static void dropAssumptions(Context context, Operation call, Value value) {
    CallSite site = CallSite.of(call);
    List<CallSite.Bundle> bundles = new ArrayList<>();
    int index = 1 + site.argumentCount();
    for (CallSite.Bundle bundle : site.bundles()) {
      String tag = bundle.tag();
      for (int end = index + bundle.size(); index < end; index++) {
        context.budget().tick();
        if (call.operand(index) == value) {
          call.setOperand(index, Constants.poison(context, value.type()));
          tag = "ignore";
        }
      }
      bundles.add(new CallSite.Bundle(tag, bundle.size()));
    }
    call.setProperties(new CallSite(site.signature(), site.argumentCount(), site.tail(), bundles));
  }
}
