package dev.stride.core.dialect.llvm.global;

/** What a global says to the linker. Each string is a keyword as written, or empty if absent. */
public record Linking(
    Linkage linkage,
    boolean dsoLocal,
    String visibility,
    String dllStorage,
    String threadLocal,
    String unnamedAddress) {

  public static final Linking EXTERNAL = new Linking(Linkage.EXTERNAL, false, "", "", "", "");

  /** Whether {@code dso_local} follows from the rest, so that it is not printed. */
  public boolean impliesDsoLocal() {
    return linkage.isLocal() || (!visibility.isEmpty() && linkage != Linkage.EXTERN_WEAK);
  }

  public Linking withUnnamedAddress(String keyword) {
    return new Linking(linkage, dsoLocal, visibility, dllStorage, threadLocal, keyword);
  }
}
