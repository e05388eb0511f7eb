package dev.stride.core.polyhedral.codegen.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.attribute.LlvmAttribute;
import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.dialect.llvm.constant.MetadataAsValue;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.global.LinkageProperties;
import dev.stride.core.dialect.llvm.global.SectionPlacement;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.CallSite;
import dev.stride.core.dialect.llvm.instruction.UnaryOp;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.dialect.llvm.module.FunctionOp;
import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Assembler;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.support.Lists;
import dev.stride.core.support.SourceText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Calls intrinsics and library functions in generated code, and declares missing ones. It serves a
 * single module.
 */
public final class IntrinsicCalls {
  static final String SCOPE_DECLARATION = "llvm.experimental.noalias.scope.decl";

  /**
   * An outlined loop needs these as its parent does, beside the string attributes that describe the
   * target.
   */
  private static final Pattern INHERITED =
      Pattern.compile(
          "sanitize_.*|null_pointer_is_valid|uwtable|noimplicitfloat|vscale_range|optsize|minsize|ssp.*|shadowcallstack|speculative_load_hardening");

  private int subFunctions;
  private final Map<String, Constant> callees = new HashMap<>();
  private final Set<Operation> libraryUsers = new LinkedHashSet<>();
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

  void clear(Value address, long bytes, OpBuilder builder) {
    Context ir = builder.ir;
    call(
        "llvm.memset.p0.i64",
        KeywordType.VOID,
        List.of(
            address,
            ir.integer(IntegerType.I8, 0),
            ir.integer(IntegerType.I64, bytes),
            ir.integer(IntegerType.I1, 0)),
        builder);
  }

  /** Fetches the lines after some bytes into the second cache. They need not exist. */
  void prefetchAfter(Value address, long bytes, OpBuilder builder) {
    Context ir = builder.ir;
    for (long offset = 2 * bytes - 1; offset >= bytes; offset -= ScratchMemory.CACHE_LINE) {
      Value ahead = builder.gep(address, IntegerType.I8, ir.integer(IntegerType.I64, offset), 0);
      call(
          "llvm.prefetch.p" + ((PointerType) address.type()).addressSpace(),
          KeywordType.VOID,
          List.of(
              ahead,
              ir.integer(IntegerType.I32, 0),
              ir.integer(IntegerType.I32, 2),
              ir.integer(IntegerType.I32, 1)),
          builder);
    }
  }

  /** Marks a condition that only says which of two equivalent versions is faster. */
  Value heuristic(Value condition, OpBuilder builder) {
    if (condition instanceof Constant) {
      return condition;
    }
    OpResult marked = builder.create(UnaryOp.FREEZE, IntegerType.I1, condition);
    Attachments.set(
        marked.owner(), builder.ir.names().intern(Assembler.HEURISTIC), MDNode.tuple(List.of()));
    return marked;
  }

  /** Calls a function of the C library or of OpenMP, which the module must not define. */
  Operation callLibrary(String name, Type result, List<Value> arguments, OpBuilder builder) {
    libraryUsers.add(builder.block().parent().parentOp());
    return call(name, result, arguments, builder);
  }

  /**
   * Adds an internal function for a target like that of another. It takes a pointer, and has an
   * empty entry block.
   */
  Operation createSubFunction(Operation parent, Context ir) {
    TemplateLinker into = linker(parent.block(), ir);
    String name = into.unusedName("polly.subfn." + subFunctions++);
    Operation function =
        requireNonNull(
            requireNonNull(
                    GlobalSymbol.of(
                        into.link(
                            "define internal void @"
                                + name
                                + "(ptr %polly.par.userContext) noinline nounwind {\npolly.par.entry:\nret void\n}")))
                .definition());
    FunctionHeader header = FunctionHeader.of(function);
    List<LlvmAttribute> attributes = new ArrayList<>(header.signature().function().list());
    FunctionHeader.of(parent).signature().function().list().stream()
        .filter(
            each ->
                each.kind() == AttributeKind.STRING
                    || INHERITED.matcher(each.kind().spelling()).matches())
        .forEach(attributes::add);
    function.setProperties(
        header.withSignature(header.signature().withFunction(AttributeSet.of(attributes))));
    function.body().entry().terminator().erase();
    return function;
  }

  /**
   * Weakens the attributes that calls of the library have made untrue. Call it after the last
   * function.
   */
  public void finish(IrModule module) {
    if (!libraryUsers.isEmpty()) {
      CallerEffects.allowLibraryCalls(module, libraryUsers);
    }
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

  Operation call(String name, Type result, List<Value> arguments, OpBuilder builder) {
    List<Type> parameters = Lists.map(arguments, Value::type);
    Signature signature = Signature.plain(new FunctionType(result, parameters, false));
    Block module = builder.block().parent().parentOp().block();
    Constant callee =
        callees.computeIfAbsent(name, key -> findOrDeclare(key, signature, module, builder.ir));
    return call(callee, result, arguments, builder);
  }

  Operation call(Constant callee, Type result, List<Value> arguments, OpBuilder builder) {
    Signature signature =
        Signature.plain(new FunctionType(result, Lists.map(arguments, Value::type), false));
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
