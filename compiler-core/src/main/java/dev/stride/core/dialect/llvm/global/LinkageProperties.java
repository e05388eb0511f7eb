package dev.stride.core.dialect.llvm.global;

/** The linkage of a global and its related keywords. A string is "" if its keyword is absent. */
public record LinkageProperties(
    Linkage linkage,
    boolean dsoLocal,
    String visibility,
    String dllStorage,
    String threadLocal,
    String unnamedAddress) {

  public static final LinkageProperties EXTERNAL =
      new LinkageProperties(Linkage.EXTERNAL, false, "", "", "", "");

  /** Returns true if {@code dso_local} is implied, in which case it is not printed. */
  public boolean impliesDsoLocal() {
    return linkage.isLocal() || (!visibility.isEmpty() && linkage != Linkage.EXTERN_WEAK);
  }

  /**
   * Returns true if linking may substitute a definition that behaves differently.
   *
   * @param semanticInterposition the result of {@link ModuleContents#hasSemanticInterposition}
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
