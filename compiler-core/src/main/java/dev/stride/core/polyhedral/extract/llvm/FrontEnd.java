package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.dialect.llvm.global.ModuleContents;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.ir.Notation.Phrase;
import dev.stride.core.ir.Operation;
import java.util.stream.Stream;

/**
 * The compiler that wrote a module, with the flags under which it inlines but leaves loops whole.
 */
public enum FrontEnd {
  CLANG("clang", "-O2 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops"),
  FLANG("flang", "-O2 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops"),
  RUSTC(
      "rustc",
      "-Copt-level=2 -Ccodegen-units=1 -Cno-vectorize-loops -Cno-vectorize-slp -Cllvm-args=-unroll-runtime=false");

  private final String command;
  private final String flags;

  FrontEnd(String command, String flags) {
    this.command = command;
    this.flags = flags;
  }

  /** Returns the front end that the {@code !llvm.ident} around an op names, or else clang. */
  public static FrontEnd of(Operation op) {
    String ident =
        ModuleContents.of(op).namedMetadata().stream()
            .filter(each -> each.name().is("llvm.ident"))
            .flatMap(each -> each.nodes().stream().limit(1))
            .flatMap(node -> Attachments.elements(node).stream().limit(1))
            .map(element -> element instanceof Metadata.Text text ? text.escaped() : "")
            .findFirst()
            .orElse("");
    return Stream.of(values())
        .filter(each -> ident.contains(each.command + " version"))
        .findFirst()
        .orElse(CLANG);
  }

  /** Returns the advice to use its flags. */
  public static Phrase recipeFor(Operation op) {
    FrontEnd frontEnd = of(op);
    return Phrase.of("post the output of " + frontEnd.command + " " + frontEnd.flags);
  }
}
