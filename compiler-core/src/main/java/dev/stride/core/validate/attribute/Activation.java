package dev.stride.core.validate.attribute;

import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Memory;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The promises of a function or of a call site, for the length of one call. */
final class Activation {
  /** A place that an argument, which may not be captured, has been stored to. */
  private record Copy(Argument argument, Memory.Site site) {}

  private static final int MAX_COPIES = 64;

  final Operation op;
  final Promises promises;
  final int depth;
  final List<Argument> pointers = new ArrayList<>();

  /** The arguments, in which each pointer has got its origin. */
  final List<RuntimeValue> arguments;

  boolean isActive = true;

  /** The frame whose stack a {@code tail} call may not access, or null. */
  private final @Nullable StackFrame tailCaller;

  private final long allocations;
  private final Set<Copy> copies = new LinkedHashSet<>(0);

  Activation(
      Operation op,
      Promises promises,
      List<RuntimeValue> given,
      int depth,
      @Nullable StackFrame tailCaller,
      long allocations) {
    this.op = op;
    this.promises = promises;
    this.depth = depth;
    this.tailCaller = tailCaller;
    this.allocations = allocations;
    this.arguments = new ArrayList<>(given);
    for (int index = 0; index < Math.min(given.size(), promises.parameters().size()); index++) {
      if (given.get(index) instanceof Pointer pointer
          && pointer.origin() != Pointer.Origin.UNKNOWN) {
        arguments.set(index, adopt(index, pointer));
      }
    }
  }

  private Pointer adopt(int index, Pointer pointer) {
    if (promises.parameters().get(index).byValue() != null) {
      // The copy is made on the caller's behalf, and the promises are about that copy.
      return pointer.withOrigin(Pointer.Origin.UNKNOWN);
    }
    Argument argument = new Argument(this, index, pointer);
    pointers.add(argument);
    return argument.pointer;
  }

  /** Returns true if the object was allocated during the call, so that no promise covers it. */
  boolean owns(MemoryObject object) {
    return object.isNewerThan(allocations);
  }

  boolean isCallersStack(MemoryObject object) {
    return tailCaller != null
        && object.kind() == MemoryObject.Kind.STACK
        && tailCaller.owns(object);
  }

  /**
   * Returns the effects allowed on an object, through a pointer based on an argument or on none.
   */
  int allowedOn(MemoryObject object, @Nullable Argument base) {
    if (owns(object)) {
      return Promises.READ_WRITE;
    } else if (isCallersStack(object)) {
      return Effect.NONE;
    } else if (base != null) {
      return base.promises.effects();
    }
    // The result of __errno_location or __error is a buffer that is named after it.
    return promises.onOtherMemory()
        | (object.kind() == MemoryObject.Kind.BUFFER && isErrno(object) ? promises.onErrno() : 0);
  }

  private static boolean isErrno(MemoryObject object) {
    return object.label().toString().startsWith("@__err");
  }

  void noteCopy(Argument argument, Memory.Site site) {
    if ((argument.promises.captures() & CaptureComponents.READ_PROVENANCE) == 0
        && copies.size() < MAX_COPIES
        && !(owns(site.object()) && site.object().kind() == MemoryObject.Kind.STACK)) {
      copies.add(new Copy(argument, site));
    }
  }

  /** Returns an argument that outlives the call in memory or in a result against its promise. */
  @Nullable Argument captured(List<RuntimeValue> results, Memory memory) {
    for (Copy copy : copies) {
      if (copy.site.contents().payload(copy.site.offset()) instanceof Pointer kept
          && Argument.behind(kept, this) == copy.argument) {
        return copy.argument;
      }
    }
    return pointers.stream()
        .filter(each -> results.stream().anyMatch(result -> reveals(result, each, memory)))
        .findFirst()
        .orElse(null);
  }

  private boolean reveals(RuntimeValue result, Argument argument, Memory memory) {
    int allowed = argument.promises.capturesInResult();
    MemoryObject object = argument.pointer.object();
    if (allowed == CaptureComponents.ALL || object == null) {
      return false;
    } else if (result instanceof AggregateValue aggregate) {
      return aggregate.members().stream().anyMatch(each -> reveals(each, argument, memory));
    } else if (result instanceof Pointer pointer) {
      return Argument.behind(pointer, this) == argument;
    }
    return (allowed & CaptureComponents.ADDRESS) != CaptureComponents.ADDRESS
        && result.equals(new Bits(argument.pointer.address()))
        && memory.isExposed(object);
  }

  void close() {
    isActive = false;
    copies.clear();
    pointers.stream().map(each -> each.log).filter(Objects::nonNull).forEach(NoAliasLog::close);
  }
}
