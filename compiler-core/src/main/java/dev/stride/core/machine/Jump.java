package dev.stride.core.machine;

/** A move to a label that also copies registers, all at once. */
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
