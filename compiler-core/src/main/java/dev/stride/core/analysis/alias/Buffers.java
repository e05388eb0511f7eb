package dev.stride.core.analysis.alias;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.loop.LoopNest;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.dialect.builtin.attribute.DictionaryAttribute;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.memref.AllocationOps;
import dev.stride.core.dialect.memref.ViewOps;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tells MLIR's memrefs and pointers apart by what they are views of. */
public final class Buffers {
  private static final int MOST_VIEWS = 32;

  private static final Set<String> ALLOCATIONS =
      Set.of("memref.alloc", "memref.alloca", "llvm.alloca");

  /** They keep different elements different. */
  private static final Set<String> PLAIN_VIEWS =
      Set.of(
          "memref.cast",
          "memref.subview",
          "memref.assume_alignment",
          "memref.transpose",
          "memref.collapse_shape",
          "memref.expand_shape");

  private static final Set<String> OTHER_VIEWS =
      Set.of("memref.view", "memref.reshape", "memref.reinterpret_cast");

  private Buffers() {}

  private static String nameOf(Value value) {
    Operation op = value.definingOp();
    return op == null ? "" : op.kind().name();
  }

  /** Where views end. It stops at the result of a {@code memref.distinct_objects}. */
  private static Value rootOf(Value value) {
    Value root = value;
    for (int views = 0;
        views < MOST_VIEWS
            && (PLAIN_VIEWS.contains(nameOf(root))
                || OTHER_VIEWS.contains(nameOf(root))
                || UnderlyingObjects.definingGepOrCast(root) != null);
        views++) {
      root = requireNonNull(root.definingOp()).operand(0);
    }
    return root;
  }

  /** Whether different subscripts are different elements. A stride may be 0, for one. */
  public static boolean isOneToOne(Value memref) {
    Value view = memref;
    for (int views = 0;
        views < MOST_VIEWS
            && MemRefType.of(view).layout() != null
            && PLAIN_VIEWS.contains(nameOf(view));
        views++) {
      Operation op = requireNonNull(view.definingOp());
      if (op.kind() == ViewOps.SUBVIEW
          && Ops.numbers(op, "static_strides").stream().anyMatch(stride -> stride <= 0)) {
        return false;
      }
      view = op.operand(0);
    }
    return MemRefType.of(view).isRanked() && MemRefType.of(view).layout() == null;
  }

  /** A link with no other operand gives the same for the same, however often it is repeated. */
  private static @Nullable Operation conversionOf(Value value) {
    Operation link = UnderlyingObjects.definingGepOrCast(value);
    return (link != null && link.operandCount() == 1) ? link : null;
  }

  public static boolean areSame(Value left, Value right) {
    Value first = left;
    Value second = right;
    for (int views = 0; views < MOST_VIEWS && first != second; views++) {
      Operation one = conversionOf(first);
      Operation other = conversionOf(second);
      if (one == null || other == null || !one.isLike(other)) {
        break;
      }
      first = one.operand(0);
      second = other.operand(0);
    }
    return first == second
        || (constantOf(first) != null && Objects.equals(constantOf(first), constantOf(second)));
  }

  /** What names the global that a memref or a pointer stands for. */
  private static @Nullable Object constantOf(Value value) {
    return nameOf(value).equals("llvm.mlir.addressof") ? value.constantValue() : globalOf(value);
  }

  /** The innermost loop in which a memref may change. */
  public static @Nullable NestedLoop homeOf(Value memref, LoopNest nest) {
    Value source = beforeConversions(memref);
    return constantOf(source) != null ? null : nest.loopOf(((LocalValue) source).block());
  }

  private static Value beforeConversions(Value memref) {
    Value source = memref;
    for (int views = 0; views < MOST_VIEWS && conversionOf(source) != null; views++) {
      source = requireNonNull(source.definingOp()).operand(0);
    }
    return source;
  }

  /**
   * Whether two memrefs or pointers never overlap, even as different iterations see them.
   *
   * @param repeats whether a block may run more than once in a call
   */
  public static boolean areApart(Value left, Value right, Predicate<Block> repeats) {
    Value first = rootOf(left);
    Value second = rootOf(right);
    return areDeclaredDistinct(first, second, repeats)
        || areDifferentObjects(undeclared(first), undeclared(second));
  }

  /**
   * The operation compares only the operands of one execution. That says something of two
   * executions only if both operands are the same in all of them: a loop may swap its buffers.
   */
  private static boolean areDeclaredDistinct(Value first, Value second, Predicate<Block> repeats) {
    Value one = declaredFrom(first);
    Value other = declaredFrom(second);
    return one != null
        && other != null
        && first != second
        && first.definingOp() == second.definingOp()
        && isFixed(one, repeats)
        && isFixed(other, repeats);
  }

  /** The operand that a result of {@code memref.distinct_objects} stands for; null for others. */
  private static @Nullable Value declaredFrom(Value root) {
    return root instanceof OpResult result && nameOf(root).equals("memref.distinct_objects")
        ? result.owner().operand(result.index())
        : null;
  }

  /** The root behind any declarations that it is distinct. */
  private static Value undeclared(Value root) {
    Value source = root;
    for (int views = 0; views < MOST_VIEWS && declaredFrom(source) != null; views++) {
      source = rootOf(requireNonNull(declaredFrom(source)));
    }
    return source;
  }

  private static boolean isFixed(Value memref, Predicate<Block> repeats) {
    Value source = beforeConversions(memref);
    return constantOf(source) != null || !repeats.test(((LocalValue) source).block());
  }

  public static boolean areDifferentObjects(Value first, Value second) {
    Object global = globalOf(first);
    if (global != null && globalOf(second) != null) {
      return !global.equals(globalOf(second));
    }

    return first != second
        && ((isOwn(first) && isIdentified(second)) || (isOwn(second) && isIdentified(first)));
  }

  /** Its kind is all that {@link #areDifferentObjects} asks about a root. */
  public static OverlapIndex.Origin originOf(Value value) {
    Value root = undeclared(rootOf(value));
    Object global = globalOf(root);
    return new OverlapIndex.Origin(
        root,
        global != null ? global : root,
        List.of(global != null, isOwn(root), isIdentified(root)));
  }

  /** An {@code llvm.mlir.addressof} may name an alias, so it does not count. */
  private static @Nullable Object globalOf(Value root) {
    Operation op = Values.definedBy(root, AllocationOps.GET_GLOBAL);
    return op == null ? null : Ops.get(op, "name");
  }

  private static boolean isParameter(Value root) {
    return root instanceof BlockArgument argument
        && argument.owner().index() == 0
        && argument.owner().region().owner().kind() instanceof FunctionLike;
  }

  private static boolean isIdentified(Value root) {
    return ALLOCATIONS.contains(nameOf(root))
        || isParameter(root)
        || globalOf(root) != null
        || nameOf(root).equals("llvm.mlir.addressof");
  }

  /** Whether no other identified root can reach it. */
  private static boolean isOwn(Value root) {
    if (!isParameter(root)) {
      return ALLOCATIONS.contains(nameOf(root));
    }
    BlockArgument parameter = (BlockArgument) root;
    Operation function = parameter.owner().region().owner();
    return Ops.has(function, "arg_attrs")
        && Ops.elements(function, "arg_attrs").get(parameter.index())
            instanceof DictionaryAttribute attributes
        && attributes.entries().stream().anyMatch(entry -> entry.name().is("llvm.noalias"));
  }
}
