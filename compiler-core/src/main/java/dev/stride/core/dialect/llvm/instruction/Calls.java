package dev.stride.core.dialect.llvm.instruction;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.attribute.LlvmAttribute;
import dev.stride.core.dialect.llvm.attribute.MemoryEffects;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is known about a call from its own attributes and from its callee's. */
public final class Calls {
  /** Bundles that neither read nor write memory on the callee's behalf. */
  private static final Set<String> INERT_BUNDLES = Set.of("ptrauth", "kcfi", "convergencectrl");

  private static final Set<String> ALLOCATORS =
      Set.of("malloc", "calloc", "aligned_alloc", "valloc", "strdup", "strndup");

  private Calls() {}

  public static Value callee(Operation call) {
    return call.operand(0);
  }

  public static Value argument(Operation call, int index) {
    return call.operand(1 + index);
  }

  /** The known intrinsic that an operation calls, if it is a call of one. */
  public static @Nullable Intrinsic intrinsic(Operation op) {
    GlobalSymbol callee = op.kind() instanceof CallOp ? GlobalSymbol.of(callee(op)) : null;
    return callee == null ? null : callee.intrinsic();
  }

  public static boolean isLifetimeMarker(Operation op) {
    Intrinsic intrinsic = op.kind() == CallOp.CALL ? intrinsic(op) : null;
    return intrinsic != null && intrinsic.isLifetimeMarker();
  }

  /** Whether an operation calls the function of this name. */
  public static boolean isCallTo(Operation op, String name) {
    GlobalSymbol callee = op.kind() instanceof CallOp ? GlobalSymbol.of(callee(op)) : null;
    Name actual = callee == null ? null : callee.name();
    return actual != null && actual.is(name);
  }

  /** The function that is called, if it is known and has the type that the call assumes. */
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

  /** Whether the call or its callee has a function attribute. */
  public static boolean has(Operation call, AttributeKind kind) {
    return CallSite.of(call).signature().function().has(kind) || calleeAttributes(call).has(kind);
  }

  static int effects(Operation call) {
    CallSite site = CallSite.of(call);
    Intrinsic intrinsic = intrinsic(call);
    int ofCallee = intrinsic != null ? intrinsic.effects() : declaredEffects(call);
    for (CallSite.Bundle bundle : site.bundles()) {
      ofCallee |= INERT_BUNDLES.contains(bundle.tag()) ? Effect.NONE : Effect.READ | Effect.WRITE;
    }
    return ofCallee & (MemoryEffects.allowedBy(site.signature().function()) | Effect.DIVERGE);
  }

  private static int declaredEffects(Operation call) {
    boolean returns = has(call, AttributeKind.NOUNWIND) && has(call, AttributeKind.WILLRETURN);
    return MemoryEffects.allowedBy(calleeAttributes(call))
        | (returns ? Effect.NONE : Effect.DIVERGE);
  }

  /** Whether the effects that a call has are pointless once its result is unused. */
  static boolean hasNoLastingEffect(Operation call) {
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

  /** Whether the call only returns fresh memory, as an attribute or the C standard says. */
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

  /** Withdraws all that the bundles of an {@code llvm.assume} claim about a value. */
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
