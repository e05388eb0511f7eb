package dev.stride.core.analysis.alias;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.func.SignatureSyntax;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.constant.ConstantExpr;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.global.VariableHeader;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.GetElementPtrOp;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.AllocationOpInterface;
import dev.stride.core.ir.interfaces.AllocationOpInterface.Storage;
import dev.stride.core.ir.interfaces.CallOpInterface;
import dev.stride.core.ir.interfaces.ViewLikeOpInterface;
import dev.stride.core.ir.interfaces.ViewLikeOpInterface.View;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds and classifies the objects that a pointer or memref may be based on, like LLVM's {@code
 * getUnderlyingObjects}. It looks through the views of both languages.
 */
public final class UnderlyingObjects {
  private static final int MAX_LOOKUP = 32;

  private UnderlyingObjects() {}

  /** Looks through views, phis and selects. Past the limit, returns one unidentified value. */
  static List<Value> of(Value address) {
    List<Value> visited = new ArrayList<>(List.of(stripViews(address)));
    List<Value> objects = new ArrayList<>(1);
    for (int index = 0; index < visited.size() && visited.size() <= MAX_LOOKUP; index++) {
      List<Value> sources = sourcesOf(visited.get(index));
      if (sources.isEmpty()) {
        objects.add(visited.get(index));
      }
      sources.stream().filter(source -> !visited.contains(source)).forEach(visited::add);
    }
    return (objects.isEmpty() || visited.size() > MAX_LOOKUP) ? List.of(visited.get(0)) : objects;
  }

  private static List<Value> sourcesOf(Value address) {
    if (!(address instanceof OpResult result)) {
      return (address.constantValue() instanceof ConstantExpr constant
              && (constant.kind() == GetElementPtrOp.KIND
                  || constant.kind() == CastOp.ADDRSPACECAST))
          ? List.of(constant.operands().get(0))
          : List.of();
    }
    Operation op = result.owner();
    if (ViewLikeOpInterface.of(result) != View.NONE) {
      return List.of(op.operand(result.resultNumber()));
    }
    return (isPhiOrSelect(op) && op.numOperands() <= MAX_LOOKUP)
        ? op.operands(op.hasTrait(Trait.SELECT) ? 1 : 0, op.numOperands())
        : List.of();
  }

  static boolean isPhiOrSelect(Operation op) {
    return op.hasTrait(Trait.PHI) || op.hasTrait(Trait.SELECT);
  }

  private static Value strip(Value address, Predicate<Value> isSkipped) {
    Value source = address;
    for (int steps = 0; steps < MAX_LOOKUP && isSkipped.test(source); steps++) {
      source = requireNonNull(source.definingOp()).operand(0);
    }
    return source;
  }

  /** Follows views back to their source, but stops at a value that is declared distinct. */
  private static Value stripViews(Value address) {
    return strip(
        address,
        each -> {
          View view = ViewLikeOpInterface.of(each);
          return view != View.NONE && view != View.DISTINCT;
        });
  }

  public static boolean isAddress(Type type) {
    return type instanceof PointerType || type instanceof MemRefType;
  }

  /** Returns the GEP or cast that computes an address from its first operand, or null. */
  public static @Nullable Operation definingGepOrCast(Value address) {
    View view = ViewLikeOpInterface.of(address);
    return (view == View.OFFSET || view == View.CAST) ? address.definingOp() : null;
  }

  /** Returns true for a GEP or cast whose result depends on nothing but its source. */
  private static boolean isConversion(Value address) {
    Operation op = definingGepOrCast(address);
    return op != null && op.numOperands() == 1;
  }

  /** Returns true if two memrefs are the same conversions of one value or of one global. */
  public static boolean isSameView(Value left, Value right) {
    Value first = left;
    Value second = right;
    for (int steps = 0;
        steps < MAX_LOOKUP && first != second && isConversion(first) && isConversion(second);
        steps++) {
      Operation one = requireNonNull(first.definingOp());
      Operation other = requireNonNull(second.definingOp());
      if (!one.isSameOperationAs(other)) {
        return false;
      }
      first = one.operand(0);
      second = other.operand(0);
    }
    Attribute symbol = AllocationOpInterface.symbolOf(first);
    return first == second
        || (symbol != null && symbol.equals(AllocationOpInterface.symbolOf(second)));
  }

  /** Returns true if different subscripts of a memref are different elements. */
  public static boolean isInjective(Value memref) {
    Value source =
        strip(
            memref,
            each -> {
              View view = ViewLikeOpInterface.of(each);
              return (view == View.INJECTIVE || view == View.CAST)
                  && each.type() instanceof MemRefType type
                  && type.layout() != null;
            });
    return source.type() instanceof MemRefType type && type.isRanked() && type.layout() == null;
  }

  /** Returns the block whose execution may change a memref, or null if it is a global. */
  public static @Nullable Block definingBlock(Value memref) {
    Value source = strip(memref, UnderlyingObjects::isConversion);
    return AllocationOpInterface.symbolOf(source) != null
        ? null
        : ((LocalValue) source).parentBlock();
  }

  /**
   * Returns true if one operation declares the two distinct. It compares only the operands of one
   * execution, and a loop may swap its buffers, so neither may be defined in a block that repeats.
   */
  static boolean areDeclaredDistinct(Value left, Value right, Predicate<Block> repeats) {
    return stripViews(left) instanceof OpResult first
        && ViewLikeOpInterface.of(first) == View.DISTINCT
        && stripViews(right) instanceof OpResult second
        && first != second
        && first.owner() == second.owner()
        && Stream.of(first, second)
            .map(result -> definingBlock(result.owner().operand(result.resultNumber())))
            .noneMatch(block -> block != null && repeats.test(block));
  }

  /** Returns a key that is equal for two values that name the same global variable. */
  static Object identityOf(Value object) {
    return AllocationOpInterface.of(object) == Storage.GLOBAL
        ? requireNonNull(AllocationOpInterface.symbolOf(object))
        : object;
  }

  /** Returns true for an argument of a function. */
  public static boolean isArgument(Value object) {
    return object instanceof BlockArgument argument
        && argument.owner().index() == 0
        && argument.owner().parent().parentOp().kind() instanceof FunctionLike;
  }

  /** Returns the attributes of a function's argument in LLVM IR, and none for any other value. */
  static AttributeSet attributesOf(Value object) {
    return (object instanceof BlockArgument argument
            && argument.owner().parent().parentOp().properties() instanceof FunctionHeader header)
        ? header.signature().parameter(argument.argNumber())
        : AttributeSet.EMPTY;
  }

  static boolean isNoAliasArgument(Value object) {
    if (!(object instanceof BlockArgument argument) || !isArgument(argument)) {
      return false;
    }
    return argument.owner().parent().parentOp().kind() instanceof DeclaredOp
        ? SignatureSyntax.attributeOf(argument, "llvm.noalias") != null
        : attributesOf(argument).has(AttributeKind.NOALIAS);
  }

  /** Returns true for an allocation, or for the copy that a {@code byval} argument points to. */
  static boolean isFresh(Value object) {
    return AllocationOpInterface.of(object).isFresh()
        || attributesOf(object).has(AttributeKind.BYVAL);
  }

  static boolean isGlobalVariable(Value object) {
    return variableOf(object) != null || AllocationOpInterface.of(object) == Storage.GLOBAL;
  }

  /** Returns the global variable of LLVM IR that a value is, or null. */
  static @Nullable VariableHeader variableOf(Value object) {
    GlobalSymbol symbol = GlobalSymbol.of(object);
    Operation definition = symbol == null ? null : symbol.definition();
    return definition != null && definition.properties() instanceof VariableHeader header
        ? header
        : null;
  }

  /**
   * Returns true for an argument or symbol, which cannot point to a local even if that escapes. Any
   * other constant may be an integer in disguise, from which an offset reaches any exposed address.
   */
  static boolean predatesLocals(Value object) {
    GlobalSymbol symbol = GlobalSymbol.of(object);
    return isArgument(object)
        || (symbol != null && symbol.function() != null)
        || AllocationOpInterface.of(object) == Storage.SYMBOL;
  }

  /** Returns true if a value can point to a local only once that has escaped. */
  static boolean isEscapeSource(Value object) {
    Operation op = object.definingOp();
    return predatesLocals(object)
        || (op == null
            ? object instanceof Constant
            : Accesses.isLoad(op)
                || op.kind() == CastOp.INTTOPTR
                || CallOpInterface.of(op) != null);
  }
}
