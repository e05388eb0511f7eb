package dev.stride.core.ir;

/** Is implemented by op kinds with {@link Trait#DEBUG}, whose uses keep no value alive. */
public interface DebugValueUser {
  /** Makes {@code use} refer to something else, because its value is about to be erased. */
  void salvage(Context context, OpOperand use);
}
