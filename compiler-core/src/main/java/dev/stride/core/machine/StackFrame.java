package dev.stride.core.machine;

import dev.stride.core.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The registers and stack objects of one active call. */
public final class StackFrame {
  private final Machine machine;
  private final @Nullable RuntimeValue[] registers;
  private final List<RuntimeValue> varArgs;
  private final List<ValueLayout> varArgLayouts;
  private final List<MemoryObject> stackObjects = new ArrayList<>(0);

  final CompiledFunction function;
  final @Nullable StackFrame caller;

  /** The call site that created this frame, or null for the outermost frame. */
  final @Nullable CallDescriptor call;

  final int depth;
  int next;

  /** For each register that has been given a new tensor, the bytes of the largest so far. */
  private Map<Integer, Long> tensorBytes = Map.of();

  StackFrame(
      Machine machine,
      CompiledFunction compiled,
      List<RuntimeValue> arguments,
      @Nullable StackFrame caller,
      @Nullable CallDescriptor call) {
    this.machine = machine;
    this.function = compiled;
    this.caller = caller;
    this.call = call;
    this.depth = caller == null ? 1 : caller.depth + 1;
    this.registers = compiled.template.clone();
    int fixed = compiled.parameters.size();
    this.varArgs = arguments.subList(fixed, arguments.size());
    this.varArgLayouts =
        call == null || varArgs.isEmpty()
            ? List.of()
            : call.argLayouts().subList(fixed, arguments.size());
    compiled.parameters.write(this, arguments);
  }

  /** Returns a frame at the same step that has no caller and owns no stack memory. */
  StackFrame copy() {
    StackFrame copy = new StackFrame(machine, function, function.parameters.list(this), null, null);
    System.arraycopy(registers, 0, copy.registers, 0, registers.length);
    copy.next = next;
    return copy;
  }

  public Machine machine() {
    return machine;
  }

  public Memory memory() {
    return machine.memory();
  }

  public RuntimeValue get(int register) {
    RuntimeValue value = registers[register];
    if (value == null) {
      throw StopException.unsupported("a value is used before it is computed");
    }
    return value;
  }

  public void set(int register, RuntimeValue value) {
    registers[register] = value;
  }

  /** Like {@link #set}, but charges for a tensor, whose size the footprint cannot know. */
  void setNew(int register, RuntimeValue value) {
    if (value instanceof TensorValue tensor) {
      long growth = tensor.bytes() - tensorBytes.getOrDefault(register, 0L);
      if (growth > 0) {
        machine.meter().allocateSparse(growth);
        tensorBytes = tensorBytes.isEmpty() ? new HashMap<>() : tensorBytes;
        tensorBytes.put(register, tensor.bytes());
      }
    }
    registers[register] = value;
  }

  /** Returns the bytes that have been charged for the registers. */
  long footprint() {
    long bytes = function.footprint;
    for (long each : tensorBytes.values()) {
      bytes += each;
    }
    return bytes;
  }

  /** Returns the latest run-time value of an SSA value, or null if it has not been computed. */
  public @Nullable RuntimeValue valueOf(Value value) {
    Integer register = function.registerOf.get(value);
    return register == null ? null : registers[register];
  }

  /** Returns a copy of the registers. */
  public List<@Nullable RuntimeValue> saveRegisters() {
    return Arrays.asList(registers.clone());
  }

  /** Returns true if the registers are as {@link #saveRegisters} returned them. */
  public boolean hasRegisters(List<@Nullable RuntimeValue> saved) {
    return Arrays.asList(registers).equals(saved);
  }

  /** Returns true if the object is on this frame's part of the stack. */
  public boolean owns(@Nullable MemoryObject object) {
    return stackObjects.contains(object);
  }

  public void goTo(Assembler.Label label) {
    next = label.step;
  }

  public boolean isOutermost() {
    return call == null;
  }

  /** Returns the variadic arguments. */
  public List<RuntimeValue> varArgs() {
    return varArgs;
  }

  public List<ValueLayout> varArgLayouts() {
    return varArgLayouts;
  }

  /** Allocates stack memory that lives until the function returns. */
  public Pointer allocate(long size, long alignment) {
    MemoryObject object = memory().allocate(MemoryObject.Kind.STACK, size, alignment, false);
    stackObjects.add(object);
    return object.at(0);
  }

  /** Returns a mark for {@link #stackRestore}, as {@code llvm.stacksave} does. */
  public int stackSave() {
    return stackObjects.size();
  }

  public void stackRestore(long mark) {
    while (stackObjects.size() > Math.max(0, mark)) {
      memory().release(stackObjects.remove(stackObjects.size() - 1));
    }
  }
}
