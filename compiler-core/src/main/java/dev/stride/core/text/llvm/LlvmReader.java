package dev.stride.core.text.llvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.global.Comdat;
import dev.stride.core.dialect.llvm.global.GlobalHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.global.ModuleContents;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.dialect.llvm.module.ModuleOp;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.NamedStruct;
import dev.stride.core.dialect.llvm.type.Triple;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Threading;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.SequentialOnlyException;
import dev.stride.core.support.SourceText;
import dev.stride.core.support.VerbatimText;
import dev.stride.core.text.Partitions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses a module of LLVM IR, like {@code llvm::LLParser}. The caller must verify the result. */
public final class LlvmReader {
  private static final List<String> KEYWORDS =
      List.of("define", "declare", "attributes", "module", "target", "source_filename");

  private final SourceText source;
  private final TokenStream tokens;
  private final Readers readers;
  private final BodyReader bodies;
  private final Block globals;
  private final List<String> assembly = new ArrayList<>();
  private final List<String> summaries = new ArrayList<>();

  private LlvmReader(
      SourceText source, TokenStream tokens, DataLayout layout, Diagnostics diagnostics) {
    this.source = source;
    this.tokens = tokens;
    this.readers = new Readers(tokens, layout, diagnostics);
    this.bodies = new BodyReader(readers);
    this.globals = new Block(tokens.context);
  }

  /** Reads a module, or throws an {@link InvalidInputException} or a {@link Violation}. */
  public static IrModule read(SourceText source, Context context, Diagnostics diagnostics) {
    return read(source, null, context, diagnostics);
  }

  /** Reads a module for another target, if {@code triple} is not null, like opt's -mtriple. */
  public static IrModule read(
      SourceText source, @Nullable String triple, Context context, Diagnostics diagnostics) {
    TokenStream tokens = new TokenStream(source, context);
    ModuleContents.Target target = readTarget(tokens, triple);
    return new LlvmReader(source, tokens, target.layout(), diagnostics).readModule(target);
  }

  private static ModuleContents.Target readTarget(TokenStream tokens, @Nullable String imposed) {
    Map<String, String> values = new HashMap<>();
    int layoutPosition = tokens.start;
    while (tokens.is("source_filename") || tokens.is("target")) {
      String key =
          tokens.accept("target")
              ? tokens.expectOneOf(List.of("datalayout", "triple"))
              : tokens.expectOneOf(KEYWORDS);
      tokens.expect('=');
      layoutPosition = key.equals("datalayout") ? tokens.start : layoutPosition;
      values.put(key, tokens.readString());
    }
    if (imposed != null) {
      values.put("triple", imposed);
      values.computeIfAbsent("datalayout", key -> Triple.layoutOf(imposed));
    }
    String layout = values.getOrDefault("datalayout", "");
    String triple = values.getOrDefault("triple", "");
    try {
      return new ModuleContents.Target(
          values.get("source_filename"),
          layout,
          triple,
          DataLayout.of(layout, triple, tokens.budget));
    } catch (IllegalArgumentException malformed) {
      throw tokens.syntaxError(layoutPosition, "%s", String.valueOf(malformed.getMessage()));
    }
  }

  private IrModule readModule(ModuleContents.Target target) {
    Operation root = new Operation(tokens.context, ModuleOp.KIND).setPosition(tokens.start);
    root.addRegion(tokens.context).append(globals);
    while (!tokens.is(Token.END) && !tokens.is("define")) {
      readTopLevelEntity();
    }
    if (Threading.isAvailable(
        tokens.context, (long) Partitions.BYTES_PER_BYTE * tokens.text.length)) {
      readRestInParallel();
    }
    while (!tokens.is(Token.END)) {
      readTopLevelEntity();
    }
    List<NamedStruct> structs = readers.types.finish();
    List<AttributeSet> unusedGroups = readers.attributeGroups.finish(readers.diagnostics);
    List<Comdat> comdats = readers.globals.finish(readers.intrinsics::isCalled);
    readers.blockAddresses.finish();
    List<MDNode> metadata = readers.metadata.finish();
    readers.intrinsics.finish(globals);
    root.setProperties(
        new ModuleContents(
            target,
            assembly,
            structs,
            comdats,
            unusedGroups,
            readers.metadata.namedMetadata(),
            metadata,
            summaries));
    return new IrModule(tokens.context, root);
  }

  /** Reads all from the first definition on. The types, comdats and variables precede that. */
  private void readRestInParallel() {
    byte[] text = tokens.text;
    int[] cuts =
        Partitions.of(
            text, tokens.start, text.length, at -> PartitionReader.startsEntity(text, at));
    if (cuts.length <= 2) {
      return;
    }
    readers.metadata.share();
    PartitionReader.Partition[] parts = new PartitionReader.Partition[cuts.length - 1];
    for (PartitionReader other :
        Threading.<PartitionReader>parallelFor(
            tokens.context,
            parts.length,
            fork -> new PartitionReader(readers.fork(source, fork)),
            (reader, index) -> parts[index] = reader.read(cuts[index], cuts[index + 1]))) {
      SequentialOnlyException.unless(other.readers.diagnostics.list().isEmpty());
      readers.metadata.addReferences(other.readers.metadata);
    }
    Arrays.stream(parts).forEach(this::add);
    tokens.seek(text.length);
  }

  private void add(PartitionReader.Partition part) {
    part.functions().forEach(this::addFunction);
    part.intrinsicCalls().forEach(readers.intrinsics::note);
    readers.metadata.addDefinitions(part.metadata());
    for (PartitionReader.Skipped entity : part.skipped()) {
      tokens.seek(entity.from());
      readTopLevelEntity();
      SequentialOnlyException.unless(tokens.start == entity.to());
    }
  }

  private void readTopLevelEntity() {
    switch (tokens.kind) {
      case Token.METADATA_NUMBER -> readers.metadata.readDefinition();
      case Token.METADATA_NAME -> readers.metadata.readNamedDefinition();
      case Token.GLOBAL -> globals.append(VariableReader.read(readers));
      case Token.LOCAL -> readers.types.readDefinition();
      case Token.COMDAT -> readers.globals.readComdatDefinition();
      case Token.SUMMARY -> readSummary();
      default -> readAfterKeyword();
    }
  }

  private void readAfterKeyword() {
    if (FunctionReader.isAhead(tokens)) {
      addFunction(FunctionReader.read(readers, bodies));
    } else if (tokens.accept("attributes")) {
      readers.attributeGroups.readDefinition();
    } else if (tokens.accept("module")) {
      readAssembly();
    } else if (tokens.is("target") || tokens.is("source_filename")) {
      throw tokens.syntaxError(
          tokens.start, "'%s' must come before everything else", tokens.spelling());
    } else if (!readers.acceptUseListOrder()) {
      throw tokens.expected("a function, global, type or metadata definition", KEYWORDS);
    }
  }

  private void addFunction(Operation function) {
    GlobalSymbol symbol = GlobalHeader.of(function).symbol();
    // If two threads have each read a definition, the symbol has only one of them.
    SequentialOnlyException.unless(symbol.definition() == function);
    if (!function.body().isEmpty() || !DebugRecordReader.isDebugIntrinsic(symbol)) {
      globals.append(function);
    }
  }

  /** Reads {@code module asm}, and splits it into lines, as opt prints a directive for each. */
  private void readAssembly() {
    tokens.expect("asm");
    String text = ISO_8859_1.decode(tokens.readBytes()).toString();
    for (String line :
        (text.endsWith("\n") ? text.substring(0, text.length() - 1) : text).split("\n", -1)) {
      tokens.budget.tick();
      assembly.add(tokens.escape(ISO_8859_1.encode(line)));
    }
  }

  /** Reads a summary entry, {@code ^0 = kind: (...)} or {@code ^0 = kind: 7}, as verbatim text. */
  private void readSummary() {
    int from = tokens.start;
    tokens.advance();
    tokens.expect('=');
    tokens.require(Token.LABEL, "a kind of summary entry");
    int depth = 0;
    do {
      tokens.advance();
      depth += tokens.is('(') ? 1 : tokens.is(')') ? -1 : 0;
      if (tokens.is(Token.END) || depth < 0) {
        throw tokens.expected("the rest of the summary entry");
      }
    } while (depth > 0);
    summaries.add(VerbatimText.of(tokens.text, from, tokens.end, tokens.budget));
    tokens.advance();
  }
}
