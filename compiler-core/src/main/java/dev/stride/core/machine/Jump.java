package dev.stride.core.machine;

/** A jump to a label, together with a parallel copy of registers. */
public record Jump(Assembler.Label target, Registers from, Registers to) implements Step {
  @Override
  public void run(StackFrame frame) {
    if (from.size() > 0) {
      frame.machine().meter().spend(from.size() / 4);
      to.write(frame, from.list(frame));
    }
    frame.goTo(target);
  }
}
