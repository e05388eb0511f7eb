package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.global.Comdat;
import dev.stride.core.dialect.llvm.global.Linkage;
import dev.stride.core.dialect.llvm.global.LinkageProperties;
import dev.stride.core.dialect.llvm.global.SectionPlacement;
import dev.stride.core.ir.Name;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.WordTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what all globals can say about linking and placement. */
final class LinkingReader {
  private static final WordTable<Linkage> LINKAGES =
      WordTable.of(List.of(Linkage.values()), Linkage::spelling);
  private static final List<String> PREEMPTION = List.of("dso_local", "dso_preemptable");
  private static final List<String> VISIBILITIES = List.of("default", "hidden", "protected");
  private static final List<String> DLL_STORAGE = List.of("dllimport", "dllexport");
  private static final List<String> THREAD_MODELS =
      List.of("localdynamic", "initialexec", "localexec");
  private static final List<String> UNNAMED_ADDRESS = List.of("unnamed_addr", "local_unnamed_addr");
  private static final List<String> SANITIZER_OPTIONS =
      List.of(
          "no_sanitize_address",
          "no_sanitize_hwaddress",
          "sanitize_memtag",
          "sanitize_address_dyninit");

  private final Tokens tokens;
  private final GlobalScope globals;

  // The placement so far, of the one global that this object reads.
  private String section = "";
  private String partition = "";
  private String codeModel = "";
  private final List<String> sanitizerOptions = new ArrayList<>(0);
  private @Nullable Comdat comdat;
  private long alignment;

  LinkingReader(Tokens tokens, GlobalScope globals) {
    this.tokens = tokens;
    this.globals = globals;
  }

  /** Whether a linkage comes next that makes a variable a declaration. */
  boolean isDeclarationAhead() {
    Linkage linkage = tokens.find(LINKAGES);
    return linkage != null && linkage.suitsDeclaration();
  }

  LinkageProperties linking() {
    Linkage linkage = tokens.accept(LINKAGES);
    boolean dsoLocal = tokens.acceptOneOf(PREEMPTION).equals("dso_local");
    String visibility = tokens.acceptOneOf(VISIBILITIES);
    return new LinkageProperties(
        linkage == null ? Linkage.EXTERNAL : linkage,
        dsoLocal,
        visibility.equals("default") ? "" : visibility,
        tokens.acceptOneOf(DLL_STORAGE),
        threadLocal(),
        unnamedAddress());
  }

  private String threadLocal() {
    if (!tokens.accept("thread_local")) {
      return "";
    }
    return tokens.is('(')
        ? "thread_local(" + tokens.parenthesized(() -> tokens.expectOneOf(THREAD_MODELS)) + ")"
        : "thread_local";
  }

  String unnamedAddress() {
    return tokens.acceptOneOf(UNNAMED_ADDRESS);
  }

  /** Reads one part of a placement, if one comes next. */
  boolean acceptPlacement(GlobalScope.Declarator global) {
    int position = tokens.start;
    if (!tokens.is(Token.WORD)) {
      return false;
    } else if (tokens.accept("align")) {
      alignment = tokens.alignment();
    } else if (tokens.accept("comdat")) {
      comdat =
          tokens.is('(')
              ? tokens.parenthesized(globals::comdatReference)
              : ownComdat(global, position);
    } else if (tokens.accept("section")) {
      section = tokens.string();
    } else if (tokens.accept("partition")) {
      partition = tokens.string();
    } else if (tokens.accept("code_model")) {
      codeModel = tokens.string();
    } else {
      String option = tokens.acceptOneOf(SANITIZER_OPTIONS);
      return !option.isEmpty() && sanitizerOptions.add(option);
    }
    return true;
  }

  private Comdat ownComdat(GlobalScope.Declarator global, int position) {
    Name name = global.name();
    if (name == null) {
      throw tokens.errorAt(position, ErrorCode.SYNTAX, "an unnamed global must name its comdat");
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
