package dev.stride.core.interpret.library;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.LlvmAttribute;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.StopException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that allocate and free memory. */
final class HeapFunctions {
  private static final String ALIGNED = "St11align_val_t";
  private static final String NO_THROW = "RKSt9nothrow_t";
  private static final long PAGE_SIZE = 4096;

  private HeapFunctions() {}

  static void addTo(Library.Table table) {
    table.add("malloc", "z:p", call -> call.finish(allocate(call, call.size(0), 1, false)));
    table.add("valloc", "z:p", call -> call.finish(allocate(call, call.size(0), PAGE_SIZE, false)));
    table.add("__cxa_allocate_exception", "i:p", call -> allocateNonNull(call, 1));
    table.add(
        "calloc",
        "zz:p",
        call -> call.finish(allocate(call, product(call.size(0), call.size(1)), 1, true)));
    table.add(
        "aligned_alloc memalign",
        "zz:p",
        call -> call.finish(allocate(call, call.size(1), call.size(0), false)));
    table.add(
        "posix_memalign",
        "pzz:d",
        call -> {
          Pointer result = call.pointer(0);
          Pointer memory = allocate(call, call.size(2), call.size(1), false);
          call.memory().store(result, call.site().argLayouts().get(0), 1, memory);
          call.finish(0);
        });
    table.add("realloc", "pz:p", call -> reallocate(call, call.size(1)));
    table.add(
        "reallocf",
        "pz:p",
        call -> {
          if (!reallocate(call, call.size(1))) {
            free(call);
          }
        });
    table.add(
        "reallocarray", "pzz:p", call -> reallocate(call, product(call.size(1), call.size(2))));
    table.add("free __cxa_free_exception", "p*:", HeapFunctions::free);
    table.add("strdup __strdup", "p:p", call -> duplicate(call, -1));
    table.add("strndup __strndup", "pz:p", call -> duplicate(call, call.size(1)));
    addOperators(table);
  }

  /** Registers each form of {@code operator new} and {@code operator delete}. */
  private static void addOperators(Library.Table table) {
    for (String options : List.of("", ALIGNED, NO_THROW, ALIGNED + NO_THROW)) {
      boolean isAligned = options.contains(ALIGNED);
      boolean mayFail = options.contains(NO_THROW);
      table.add(
          mangled("_Znwm _Znam _Znwj _Znaj", options, options + "12__hot_cold_t"),
          isAligned ? "ii*:p" : "i*:p",
          call -> {
            long alignment = isAligned ? call.size(1) : 1;
            if (mayFail) {
              call.finish(allocate(call, call.size(0), alignment, false));
            } else {
              allocateNonNull(call, alignment);
            }
          });
      table.add(
          mangled("_ZdlPv _ZdaPv", options, "m" + options, "j" + options),
          "p*:",
          HeapFunctions::free);
    }
    table.add(
        "??2@YAPAXI@Z ??2@YAPEAX_K@Z ??_U@YAPAXI@Z ??_U@YAPEAX_K@Z",
        "i:p",
        call -> allocateNonNull(call, 1));
    table.add(
        mangled("??3@YAX ??_V@YAX", "PAX@Z", "PAXI@Z", "PEAX@Z", "PEAX_K@Z"),
        "p*:",
        HeapFunctions::free);
  }

  private static String mangled(String stems, String... endings) {
    return Stream.of(stems.split(" "))
        .flatMap(stem -> Stream.of(endings).map(stem::concat))
        .collect(Collectors.joining(" "));
  }

  private static void duplicate(LibraryCall call, long max) {
    String text = call.text(call.pointer(0), call.length(call.pointer(0), max)) + '\0';
    Pointer copy = allocate(call, text.length(), 1, false);
    if (copy.address() != 0) {
      call.write(copy, text);
    }
    call.finish(copy);
  }

  private static long product(long count, long size) {
    return Math.multiplyHigh(count, size) == 0 ? count * size : -1;
  }

  /** Returns null on failure. That is nondeterministic, as an optimiser may assume success. */
  private static Pointer allocate(LibraryCall call, long size, long alignment, boolean zeroed) {
    if (!call.memory().hasHeapFor(size)
        || Long.bitCount(alignment) != 1
        || !call.memory().hasHeapFor(alignment)) {
      call.machine().use(Nondeterminism.VALUE);
      return Pointer.NULL;
    }
    return call.memory().allocate(MemoryObject.Kind.HEAP, size, alignment, zeroed).at(0);
  }

  /** Allocates for a function that never returns null, such as {@code operator new}. */
  private static void allocateNonNull(LibraryCall call, long alignment) {
    if (!call.memory().hasHeapFor(call.size(0))) {
      throw StopException.exhausted(
          "there is no room for %s bytes, and std::bad_alloc cannot be thrown",
          Long.toUnsignedString(call.size(0)));
    }
    call.finish(allocate(call, call.size(0), alignment, false));
  }

  private static void free(LibraryCall call) {
    if (call.pointer(0).address() != 0) {
      call.memory().free(call.pointer(0));
    }
  }

  /** Finishes a {@code realloc}, and returns true if it succeeds. */
  private static boolean reallocate(LibraryCall call, long size) {
    Pointer fresh = allocate(call, size, 1, false);
    if (fresh.address() != 0 && call.pointer(0).address() != 0) {
      MemoryObject old = call.memory().locate(call.pointer(0), 0, 1, "free").object();
      call.memory().copy(fresh, call.pointer(0), Math.min(size, old.size()), false);
      free(call);
    }
    call.finish(fresh);
    return fresh.address() != 0;
  }

  /** Executes a call by the callee's {@code allockind}, and returns false if it cannot. */
  static boolean callByAttributes(LibraryCall call) {
    FunctionHeader function =
        call.site().op().kind() instanceof CallOp ? Calls.calledFunction(call.site().op()) : null;
    LlvmAttribute kind =
        function == null ? null : function.signature().function().find(AttributeKind.ALLOCKIND);
    if (function == null || kind == null) {
      return false;
    }
    long size = allocSize(function.signature().function().find(AttributeKind.ALLOCSIZE), call);
    boolean takesPointer =
        !call.arguments().isEmpty() && call.arguments().get(0) instanceof Pointer;
    boolean givesPointer = function.signature().type().result() instanceof PointerType;
    if (kind.text().contains("free") && takesPointer && call.site().resultLayouts().isEmpty()) {
      free(call);
    } else if (kind.text().contains("realloc") && takesPointer && givesPointer && size >= 0) {
      reallocate(call, size);
    } else if (kind.text().startsWith("\"alloc") && givesPointer && size >= 0) {
      long alignment =
          IntStream.range(0, call.arguments().size())
              .filter(at -> function.signature().parameter(at).has(AttributeKind.ALLOCALIGN))
              .mapToLong(call::size)
              .findFirst()
              .orElse(1);
      call.finish(allocate(call, size, alignment, kind.text().contains("zeroed")));
    } else {
      return false;
    }
    return true;
  }

  /** Returns the size that an {@code allocsize} attribute gives, or a negative number. */
  private static long allocSize(@Nullable LlvmAttribute attribute, LibraryCall call) {
    long size = attribute == null ? -1 : 1;
    for (String index : attribute == null ? new String[0] : attribute.text().split(", ?", -1)) {
      long argument = Long.parseLong(index);
      size =
          size >= 0
                  && argument < call.arguments().size()
                  && call.arguments().get((int) argument) instanceof Bits
              ? product(size, call.size((int) argument))
              : -1;
    }
    return size;
  }
}
