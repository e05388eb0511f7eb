package dev.stride.core.polyhedral.codegen.llvm;

import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.dialect.llvm.constant.MetadataAsValue;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.global.LinkageProperties;
import dev.stride.core.dialect.llvm.global.SectionPlacement;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.CallSite;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.dialect.llvm.module.FunctionOp;
import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.support.SourceText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Calls intrinsics in generated code, and declares missing ones. It serves a single module. */
public final class IntrinsicCalls {
  static final String SCOPE_DECLARATION = "llvm.experimental.noalias.scope.decl";

  private final Map<String, Constant> callees = new HashMap<>();
  private @Nullable TemplateLinker linker;

  /** Declares an alias scope, which must be the only element of the list. */
  void declareScope(MDNode list, OpBuilder builder) {
    Value operand = builder.constant(new MetadataAsValue(list));
    call(SCOPE_DECLARATION, KeywordType.VOID, List.of(operand), builder);
  }

  OpResult saveStack(PointerType type, OpBuilder builder) {
    return call("llvm.stacksave.p" + type.addressSpace(), type, List.of(), builder).result();
  }

  void restoreStack(Value saved, OpBuilder builder) {
    String name = "llvm.stackrestore.p" + ((PointerType) saved.type()).addressSpace();
    call(name, KeywordType.VOID, List.of(saved), builder);
  }

  /** Calls a function of {@link RuntimeFunctions}, which it adds to the module the first time. */
  Value call(RuntimeFunctions.Definition function, List<Value> arguments, OpBuilder builder) {
    define(function, builder);
    return call(function.name(), IntegerType.I1, arguments, builder).result();
  }

  /** Does the same for a function that returns nothing. */
  void run(RuntimeFunctions.Definition function, List<Value> arguments, OpBuilder builder) {
    define(function, builder);
    call(function.name(), KeywordType.VOID, arguments, builder);
  }

  private void define(RuntimeFunctions.Definition function, OpBuilder builder) {
    TemplateLinker into = linker(builder.block().parent().parentOp().block(), builder.ir);
    callees.computeIfAbsent(
        function.name(), name -> into.link(function.text().replace("NAME", into.unusedName(name))));
  }

  TemplateLinker linker(Block module, Context ir) {
    if (linker == null) {
      linker = new TemplateLinker(module, ir);
    }
    return linker;
  }

  private Operation call(String name, Type result, List<Value> arguments, OpBuilder builder) {
    List<Type> parameters = arguments.stream().map(Value::type).toList();
    Signature signature = Signature.plain(new FunctionType(result, parameters, false));
    Block module = builder.block().parent().parentOp().block();
    Constant callee =
        callees.computeIfAbsent(name, key -> findOrDeclare(key, signature, module, builder.ir));
    CallSite site = new CallSite(signature, arguments.size(), CallSite.Tail.NONE, List.of());
    Operation call = new Operation(builder.ir, CallOp.CALL).setProperties(site).setOperands(callee);
    arguments.forEach(call::addOperand);
    return builder.insert(result == KeywordType.VOID ? call : call.addResult(builder.ir, result));
  }

  private Constant findOrDeclare(String intrinsic, Signature signature, Block module, Context ir) {
    Name name = ir.names().intern(intrinsic);
    Operation known = linker(module, ir).find(intrinsic);
    if (known != null) {
      return GlobalHeader.of(known).address();
    }
    Constant address =
        ir.constant(new GlobalSymbol(PointerType.DEFAULT, name, -1, SourceText.NO_POSITION));
    FunctionHeader header =
        new FunctionHeader(
            address,
            LinkageProperties.EXTERNAL,
            SectionPlacement.DEFAULT,
            signature,
            FunctionHeader.Support.NONE);
    module.append(FunctionOp.create(ir, header));
    return address;
  }
}
