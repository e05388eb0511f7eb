package dev.stride.campaign;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.support.SourceText;
import dev.stride.core.text.mlir.MlirPrinter;
import dev.stride.filecheck.IrCase;
import dev.stride.mlir.OpSamples;
import dev.stride.testing.Core;
import dev.stride.testing.Resources;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes small modules and a dictionary from our test files. */
final class FuzzingSeeds {
  /** A run takes time in proportion to its input, and tries only one or two changes. */
  static final int LONGEST = 2500;

  private static final List<String> MLIR_FOLDERS =
      List.of("mlir", "runner", "tensor-programs", "mlir-kernels");

  /** Matches keywords and the names of types and attributes, but not the names of values. */
  private static final Pattern WORD =
      Pattern.compile("(?<![\\w%@^.$\"-])[#!]?[A-Za-z_][\\w.]+[<(]?");

  private static final List<String> LIMITS =
      List.of(
          "-1",
          "2147483647",
          "2147483648",
          "4294967296",
          "9223372036854775807",
          "-9223372036854775808",
          "18446744073709551616");

  private static final List<String> MLIR_SHAPES =
      List.of("?x", "0x", "1x", "*x", "[4]x", "[]", "()", "{}", " : index", "i0", "si8", "ui8");

  private static final Map<Language, List<String>> MODULES = new ConcurrentHashMap<>();

  private FuzzingSeeds() {}

  /**
   * Returns the test files that are short, and in MLIR also a module for each kind of operation.
   */
  static List<String> modules(Language language) {
    return MODULES.computeIfAbsent(language, FuzzingSeeds::findModules);
  }

  private static List<String> findModules(Language language) {
    List<String> files = files(language);
    return Stream.concat(
            files.stream(), language == Language.MLIR ? slices(files).stream() : Stream.empty())
        .filter(module -> !module.isEmpty() && module.length() <= LONGEST)
        .distinct()
        .toList();
  }

  static Stream<String> words(Language language) {
    Stream<String> used =
        files(language).stream()
            .flatMap(file -> WORD.matcher(file).results().map(MatchResult::group));
    return Stream.of(used, LIMITS.stream(), language == Language.MLIR ? declaredWords() : null)
        .flatMap(words -> words);
  }

  private static Stream<String> declaredWords() {
    return Stream.concat(
        MLIR_SHAPES.stream(),
        Dialects.ALL.stream()
            .flatMap(
                dialect ->
                    Stream.concat(
                        dialect.ops().stream().map(DeclaredOp::name),
                        dialect.enumerations().stream().map(EnumInfo::opening))));
  }

  static String withoutComments(String ir) {
    return ir.strip().replaceAll("(?m)^ *(;|//).*\\n?", "").strip();
  }

  private static List<String> files(Language language) {
    boolean isMlir = language == Language.MLIR;
    Stream<String> programs =
        MLIR_FOLDERS.stream()
            .flatMap(folder -> Resources.files(folder).stream())
            .filter(file -> isMlir && file.toString().endsWith(".mlir"))
            .flatMap(file -> Stream.of(Resources.read(file).split("(?m)^// -----$", -1)));
    Stream<String> cases =
        IrCase.all().stream().filter(test -> test.isMlir() == isMlir).map(IrCase::ir);
    Stream<String> samples =
        isMlir ? Stream.of(OpSamples.without(Set.of()).split("(?=func.func)", -1)) : Stream.empty();
    return Stream.of(programs, cases, samples)
        .flatMap(texts -> texts)
        .map(FuzzingSeeds::withoutComments)
        .toList();
  }

  /**
   * Cuts out the first operation of each kind in a file with what it uses, in custom and in generic
   * form. Only the latter can break the rules that an operation's syntax implies.
   */
  private static List<String> slices(List<String> files) {
    List<String> slices = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (String file : files) {
      if (!(Core.compileAs(Language.MLIR, file, "") instanceof CompileResult.Success)) {
        continue;
      }
      List<Operation> all = operationsOf(Core.readMlir(SourceText.of(file)));
      for (int index = 0; index < all.size(); index++) {
        if (seen.add(all.get(index).kind().name())) {
          slices.addAll(slice(file, index));
        }
      }
    }
    return slices;
  }

  private static List<String> slice(String file, int index) {
    IrModule module = Core.readMlir(SourceText.of(file));
    eraseAllBut(operationsOf(module).get(index), module.root());
    return Stream.of(false, true)
        .map(generic -> MlirPrinter.print(module, new MlirPrinter.Style(generic, null, ""), 0))
        .map(text -> text.toString().replaceAll("(?m)^ +", ""))
        .toList();
  }

  private static List<Operation> operationsOf(IrModule module) {
    List<Operation> all = new ArrayList<>();
    module.root().body().walk(all::add);
    return all;
  }

  private static void eraseAllBut(Operation kept, Operation parent) {
    for (Region region : parent.regions()) {
      for (Block block = region.front(); block != null; block = block.nextNode()) {
        for (Operation op = block.back(), previous; op != null; op = previous) {
          previous = op.prevNode();
          if (op.isProperAncestor(kept)) {
            eraseAllBut(kept, op);
          } else if (op != kept && !op.hasUses() && !op.hasTrait(Trait.TERMINATOR)) {
            op.erase();
          }
        }
      }
    }
  }
}
