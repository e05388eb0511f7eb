package dev.stride.core.machine;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import org.jspecify.annotations.Nullable;

/** Resolves the types and symbols of a module, or throws a {@link StopException} if it cannot. */
public interface Linker {
  /** Returns the bit width of a pointer in the default address space. */
  int pointerWidth();

  boolean isBigEndian();

  /** Returns the target triple, or an empty string. */
  String triple();

  /** Returns the value of a string attribute of the function around an operation, or null. */
  @Nullable String functionAttribute(Operation op, String key);

  ValueLayout layout(Type type);

  /** Returns the layout of a type whose values must be small enough to keep in a register. */
  default ValueLayout valueLayout(Type type) {
    ValueLayout layout = layout(type);
    if (layout.scalars() > ValueLayout.MAX_SCALARS) {
      throw StopException.unsupported(
          "a value of type %s has more than %s elements", type, ValueLayout.MAX_SCALARS);
    }
    return layout;
  }

  /** Evaluates a constant, resolving its symbols from the scope of {@code user}. */
  RuntimeValue constant(TypedAttribute value, Operation user);

  /** Returns the address of an external function, such as one that models an unregistered op. */
  Pointer externalFunction(String name);

  /** Returns the memory of the vector unit, which programs address by plain integers. */
  MemoryObject vectorBuffer();

  /** Returns the global or function that contains an address, or null. */
  @Nullable MemoryObject globalAt(long address);

  /** Returns the code of a function, or null if the module has no body for it. */
  @Nullable CompiledFunction compile(MemoryObject function);
}
