package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.global.Comdat;
import dev.stride.core.dialect.llvm.global.Linkage;
import dev.stride.core.dialect.llvm.global.LinkageProperties;
import dev.stride.core.dialect.llvm.global.SectionPlacement;
import dev.stride.core.ir.Name;
import dev.stride.core.support.WordTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the linkage, visibility, section, comdat and alignment of one global. */
final class LinkageReader {
  private static final WordTable<Linkage> LINKAGES =
      WordTable.of(List.of(Linkage.values()), Linkage::spelling);
  private static final List<String> PREEMPTION = List.of("dso_local", "dso_preemptable");
  private static final List<String> VISIBILITIES = List.of("default", "hidden", "protected");
  private static final List<String> DLL_STORAGE = List.of("dllimport", "dllexport");
  private static final List<String> TLS_MODELS =
      List.of("localdynamic", "initialexec", "localexec");
  private static final List<String> UNNAMED_ADDRESS = List.of("unnamed_addr", "local_unnamed_addr");
  private static final List<String> SANITIZER_OPTIONS =
      List.of(
          "no_sanitize_address",
          "no_sanitize_hwaddress",
          "sanitize_memtag",
          "sanitize_address_dyninit");

  private final TokenStream tokens;
  private final GlobalScope globals;

  // The placement that has been read so far.
  private String section = "";
  private String partition = "";
  private String codeModel = "";
  private final List<String> sanitizerOptions = new ArrayList<>(0);
  private @Nullable Comdat comdat;
  private long alignment;

  LinkageReader(TokenStream tokens, GlobalScope globals) {
    this.tokens = tokens;
    this.globals = globals;
  }

  /** Returns true if the next token is a linkage that makes a variable a declaration. */
  boolean isDeclarationAhead() {
    Linkage linkage = tokens.find(LINKAGES);
    return linkage != null && linkage.isValidForDeclaration();
  }

  LinkageProperties read() {
    Linkage linkage = tokens.accept(LINKAGES);
    boolean dsoLocal = tokens.acceptOneOf(PREEMPTION).equals("dso_local");
    String visibility = tokens.acceptOneOf(VISIBILITIES);
    return new LinkageProperties(
        linkage == null ? Linkage.EXTERNAL : linkage,
        dsoLocal,
        visibility.equals("default") ? "" : visibility,
        tokens.acceptOneOf(DLL_STORAGE),
        readThreadLocal(),
        readUnnamedAddress());
  }

  private String readThreadLocal() {
    if (!tokens.accept("thread_local")) {
      return "";
    }
    return tokens.is('(')
        ? "thread_local(" + tokens.parenthesized(() -> tokens.expectOneOf(TLS_MODELS)) + ")"
        : "thread_local";
  }

  String readUnnamedAddress() {
    return tokens.acceptOneOf(UNNAMED_ADDRESS);
  }

  /** Reads one property such as {@code section} or {@code align}, or returns false. */
  boolean acceptPlacement(GlobalScope.Declarator global) {
    int position = tokens.start;
    if (!tokens.is(Token.WORD)) {
      return false;
    } else if (tokens.accept("align")) {
      alignment = tokens.readAlignment();
    } else if (tokens.accept("comdat")) {
      comdat =
          tokens.is('(')
              ? tokens.parenthesized(globals::readComdatReference)
              : implicitComdat(global, position);
    } else if (tokens.accept("section")) {
      section = tokens.readString();
    } else if (tokens.accept("partition")) {
      partition = tokens.readString();
    } else if (tokens.accept("code_model")) {
      codeModel = tokens.readString();
    } else {
      String option = tokens.acceptOneOf(SANITIZER_OPTIONS);
      return !option.isEmpty() && sanitizerOptions.add(option);
    }
    return true;
  }

  private Comdat implicitComdat(GlobalScope.Declarator global, int position) {
    Name name = global.name();
    if (name == null) {
      throw tokens.syntaxError(position, "an unnamed global must name its comdat");
    }
    return globals.comdat(name, position);
  }

  void align(long bytes) {
    alignment = bytes;
  }

  SectionPlacement placement() {
    List<String> options =
        sanitizerOptions.isEmpty()
            ? List.of()
            : SANITIZER_OPTIONS.stream().filter(sanitizerOptions::contains).toList();
    return new SectionPlacement(section, partition, codeModel, options, comdat, alignment);
  }
}
