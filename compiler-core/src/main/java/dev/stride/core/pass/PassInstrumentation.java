package dev.stride.core.pass;

/** Is told what a {@link PassManager} is doing, like {@code mlir::PassInstrumentation}. */
public interface PassInstrumentation {
  void beforePass(String name);

  void afterPass(PassRun run);

  void beforeVerify();
}
