package dev.stride.core.machine;

/** A move to a label that also copies registers, all at once. */
public record Jump(Assembler.Label target, Registers from, Registers to) implements Action {
  @Override
  public void run(Frame frame) {
    if (from.size() > 0) {
      frame.machine().meter().spend(from.size() / 4);
      to.write(frame, from.list(frame));
    }
    frame.goTo(target);
  }
}
