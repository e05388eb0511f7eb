package dev.stride.core.machine;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import org.jspecify.annotations.Nullable;

/**
 * What the meanings of operations need to know of their module. What it cannot give is a {@link
 * StopException}.
 */
public interface Linker {
  /** In the default address space. */
  int pointerWidth();

  /** The target triple, or an empty string. */
  String triple();

  /** Whether {@code undef} is followed bit by bit. If not, it is one fixed value. */
  boolean tracksUndef();

  ValueLayout form(Type type);

  /** For a type whose values are held, and not only addressed. */
  default ValueLayout valueForm(Type type) {
    ValueLayout form = form(type);
    if (form.scalars() > ValueLayout.MOST_SCALARS) {
      throw StopException.unsupported(
          "a value of type %s has more than %s elements", type, ValueLayout.MOST_SCALARS);
    }
    return form;
  }

  /** Symbols in the constant are looked up from {@code user}. */
  RuntimeValue constant(TypedAttribute value, Operation user);

  /** The address of a function that no module defines, such as an unknown operation stands for. */
  Pointer outside(String name);

  /** The memory of a vector unit, which its programs address by plain numbers. */
  MemoryObject vectorBuffer();

  /** The global or function that an address lies in, if any. */
  @Nullable MemoryObject globalAt(long address);

  /** Null if the module has no body for the function. */
  @Nullable CompiledFunction routine(MemoryObject function);
}
