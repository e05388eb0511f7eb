package dev.stride.core.dialect.llvm.global;

/** What a global says to the linker. Each string is a keyword as written, or empty if absent. */
public record LinkageProperties(
    Linkage linkage,
    boolean dsoLocal,
    String visibility,
    String dllStorage,
    String threadLocal,
    String unnamedAddress) {

  public static final LinkageProperties EXTERNAL =
      new LinkageProperties(Linkage.EXTERNAL, false, "", "", "", "");

  /** Whether {@code dso_local} follows from the rest, so that it is not printed. */
  public boolean impliesDsoLocal() {
    return linkage.isLocal() || (!visibility.isEmpty() && linkage != Linkage.EXTERN_WEAK);
  }

  /**
   * Whether the program may end up with another definition, which need not be equivalent.
   *
   * @param semanticInterposition as {@link ModuleContents#hasSemanticInterposition}
   */
  public boolean isInterposable(boolean semanticInterposition) {
    return switch (linkage) {
      case WEAK, LINKONCE, COMMON, EXTERN_WEAK -> true;
      default -> semanticInterposition && !dsoLocal && !impliesDsoLocal();
    };
  }

  public LinkageProperties withUnnamedAddress(String keyword) {
    return new LinkageProperties(linkage, dsoLocal, visibility, dllStorage, threadLocal, keyword);
  }
}
