package dev.stride.core.text.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.attribute.LlvmAttribute;
import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.global.LinkageProperties;
import dev.stride.core.dialect.llvm.global.SectionPlacement;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.instruction.CallSite;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.GetElementPtrOp;
import dev.stride.core.dialect.llvm.module.FunctionOp;
import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.support.Diagnostics;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Upgrades intrinsic calls once the module is read, like LLVM's {@code AutoUpgrade}. It adds
 * missing declarations, remangles names that contain typed pointers, and converts the legacy
 * signatures of common intrinsics. Unknown intrinsics keep their names and signatures.
 */
final class IntrinsicUpgrader {
  /** Bounds the walk over casts, which can form a cycle in unreachable code. */
  private static final int MAX_CAST_CHAIN = 1024;

  private final TokenStream tokens;
  private final Context context;
  private final GlobalScope globals;
  private final Diagnostics diagnostics;
  private final Map<GlobalSymbol, List<Operation>> calls = new LinkedHashMap<>();

  IntrinsicUpgrader(TokenStream tokens, GlobalScope globals, Diagnostics diagnostics) {
    this.tokens = tokens;
    this.context = tokens.context;
    this.globals = globals;
    this.diagnostics = diagnostics;
  }

  /** Records a call if its callee is an intrinsic. The reader passes every call here. */
  void note(Operation call) {
    GlobalSymbol callee = GlobalSymbol.of(Calls.callee(call));
    if (callee != null && callee.isReserved()) {
      calls.computeIfAbsent(callee, key -> new ArrayList<>()).add(call);
    }
  }

  /** Returns the calls that have been recorded, and forgets them. */
  List<Operation> takeCalls() {
    List<Operation> all = new ArrayList<>();
    calls.values().forEach(all::addAll);
    calls.clear();
    return all;
  }

  boolean isCalled(GlobalSymbol symbol) {
    return calls.containsKey(symbol);
  }

  /** Upgrades the recorded calls, and appends new declarations to {@code module}. */
  void finish(Block module) {
    Map<GlobalSymbol, FunctionHeader> outdated = new HashMap<>();
    for (GlobalSymbol symbol : calls.keySet()) {
      FunctionHeader declaration = symbol.function();
      if (declaration != null && !isUpToDate(symbol, declaration.signature().type())) {
        outdated.put(symbol, declaration);
        Operation function = requireNonNull(symbol.definition());
        function.kind().verify(function, tokens.budget);
        function.erase();
      }
    }
    calls.forEach(
        (symbol, uses) -> {
          if (symbol.definition() == null || outdated.containsKey(symbol)) {
            uses.forEach(call -> upgrade(call, symbol, outdated.get(symbol), module));
          }
        });
  }

  private static boolean isUpToDate(GlobalSymbol symbol, FunctionType type) {
    Intrinsic intrinsic = symbol.intrinsic();
    return intrinsic == null || String.valueOf(symbol.name()).equals(intrinsic.mangledName(type));
  }

  private void upgrade(
      Operation call, GlobalSymbol symbol, @Nullable FunctionHeader old, Block module) {
    tokens.budget.tick(64);
    FunctionType callType = CallSite.of(call).signature().type();
    Intrinsic intrinsic = symbol.intrinsic();
    Name name = symbol.name();
    if (intrinsic != null) {
      if (CallSite.of(call).argumentCount() == callType.parameters().size()
          && !convertArguments(call, intrinsic)) {
        return;
      }
      String mangled = intrinsic.mangledName(CallSite.of(call).signature().type());
      if (mangled == null || (old != null && !old.signature().type().equals(callType))) {
        String format = "the intrinsic '%s' cannot be called as %s";
        throw tokens.typeError(call.position(), format, symbol, callType);
      }
      name = context.names().intern(mangled);
    }
    Constant address = globals.address(name, 0, symbol.type(), call.position());
    call.setOperand(0, address);
    Operation definition = ((GlobalSymbol) address.value()).definition();
    if (definition == null || !definition.isAttached()) {
      module.append(
          declare(address, CallSite.of(call).signature().type(), old).setPosition(call.position()));
    }
  }

  private Operation declare(Constant address, FunctionType type, @Nullable FunctionHeader old) {
    Signature signature = Signature.plain(type);
    if (old != null) {
      Signature legacy = old.signature();
      signature =
          legacy.withParameters(type, legacy.type().equals(type) ? legacy.parameters() : List.of());
    }
    return FunctionOp.create(
        context,
        new FunctionHeader(
            address,
            LinkageProperties.EXTERNAL,
            SectionPlacement.DEFAULT,
            signature,
            FunctionHeader.Support.NONE));
  }

  /** Converts legacy arguments. Returns false if the call is obsolete and was erased. */
  private boolean convertArguments(Operation call, Intrinsic intrinsic) {
    int count = CallSite.of(call).argumentCount();
    int extra = count - intrinsic.parameterCount();
    List<Value> arguments = new ArrayList<>(call.operands().subList(1, 1 + count));
    List<AttributeSet> attributes = new ArrayList<>(CallSite.of(call).signature().parameters());
    if (extra == 1 && intrinsic.isLifetimeMarker()) {
      Value object = underlyingAlloca(arguments.get(1));
      if (object == null) {
        String message =
            "LLVM 22 marks the lifetime of allocas only, so this call is left out, as opt does";
        diagnostics.warn("obsolete-intrinsic", call.position(), message);
        call.erase();
        return false;
      }
      setArguments(call, List.of(object), List.of());
    } else if (extra == 1 && intrinsic.name().startsWith("mem")) {
      moveAlignmentToAttributes(arguments, attributes);
      setArguments(call, arguments, attributes);
    } else if (extra < 0
        && count > 0
        && List.of("ctlz", "cttz", "objectsize").contains(intrinsic.name())) {
      arguments.addAll(Collections.nCopies(-extra, context.integer(IntegerType.I1, 0)));
      setArguments(call, arguments, attributes);
    }
    return true;
  }

  private static @Nullable Value underlyingAlloca(Value pointer) {
    Operation definition = pointer.definingOp();
    for (int step = 0; definition != null && step < MAX_CAST_CHAIN; step++) {
      OpKind kind = definition.kind();
      if (kind == AllocaOp.KIND) {
        return definition.result();
      }
      boolean keepsAddress =
          kind == CastOp.BITCAST
              || kind == CastOp.ADDRSPACECAST
              || (kind == GetElementPtrOp.KIND && GetElementPtrOp.hasOnlyZeroIndices(definition));
      definition = keepsAddress ? definition.operand(0).definingOp() : null;
    }
    return null;
  }

  /** Turns the alignment argument that {@code memcpy} had before LLVM 7 into attributes. */
  private static void moveAlignmentToAttributes(
      List<Value> arguments, List<AttributeSet> attributes) {
    attributes.remove(3);
    if (arguments.remove(3).constantValue() instanceof IntegerAttribute alignment
        && alignment.value() > 0
        && Long.bitCount(alignment.value()) == 1) {
      LlvmAttribute align = LlvmAttribute.of(AttributeKind.ALIGN, alignment.value());
      for (int i = 0; i < 2 && arguments.get(i).type() instanceof PointerType; i++) {
        attributes.set(i, attributes.get(i).with(align));
      }
    }
  }

  private static void setArguments(
      Operation call, List<Value> arguments, List<AttributeSet> attributes) {
    CallSite site = CallSite.of(call);
    List<Value> operands = new ArrayList<>(List.of(Calls.callee(call)));
    operands.addAll(arguments);
    operands.addAll(call.operands().subList(1 + site.argumentCount(), call.numOperands()));
    FunctionType type =
        new FunctionType(
            site.signature().type().result(), arguments.stream().map(Value::type).toList(), false);
    Signature signature = site.signature().withParameters(type, attributes);
    call.setOperands(operands)
        .setProperties(new CallSite(signature, arguments.size(), site.tail(), site.bundles()));
  }
}
