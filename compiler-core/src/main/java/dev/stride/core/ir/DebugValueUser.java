package dev.stride.core.ir;

/** Implemented by the kinds with {@link Trait#DEBUG}, whose operands may be erased under them. */
public interface DebugValueUser {
  /** Makes {@code use} refer to something else, because its value is about to be erased. */
  void outlive(Context context, Use use);
}
