package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.constant.BlockAddress;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.support.ErrorCode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Ties each {@code blockaddress} constant to its block, whichever of the two is read first. */
final class BlockAddresses {
  private record Label(@Nullable Name name, int number) {}

  private record Mention(Constant constant, int position) {}

  private final Tokens tokens;
  private final GlobalScope globals;
  private final Map<Constant, Map<Label, Mention>> byFunction = new LinkedHashMap<>();
  private final Set<Constant> resolved = new HashSet<>();

  BlockAddresses(Tokens tokens, GlobalScope globals) {
    this.tokens = tokens;
    this.globals = globals;
  }

  /** Reads {@code (@function, %block)}. */
  Constant read(Type type) {
    tokens.expect('(');
    tokens.require(Token.GLOBAL, "a function");
    Constant function = globals.reference(type);
    tokens.expect(',');
    tokens.require(Token.LOCAL, "a block");
    Mention mention =
        byFunction
            .computeIfAbsent(function, key -> new LinkedHashMap<>())
            .computeIfAbsent(
                new Label(tokens.nameOrNull(), (int) tokens.number),
                label ->
                    new Mention(
                        tokens.context.constant(new BlockAddress((PointerType) type)),
                        tokens.start));
    tokens.advance();
    tokens.expect(')');
    return mention.constant();
  }

  /** Call at the end of each body, while its blocks can still be found by their numbers. */
  void resolveIn(Constant function, LocalScope locals) {
    byFunction
        .getOrDefault(function, Map.of())
        .forEach(
            (label, mention) -> resolve(mention, locals.findBlock(label.name(), label.number())));
  }

  /** Resolves what was mentioned after its function's body. */
  void finish() {
    byFunction.forEach(
        (function, mentions) -> {
          Map<Name, Block> blocks = namedBlocks((GlobalSymbol) function.value());
          mentions.forEach((label, mention) -> resolve(mention, blocks.get(label.name())));
        });
  }

  private static Map<Name, Block> namedBlocks(GlobalSymbol symbol) {
    Map<Name, Block> blocks = new HashMap<>();
    Operation function = symbol.function() == null ? null : symbol.definition();
    for (Block block = function == null ? null : function.body().first();
        block != null;
        block = block.next()) {
      if (block.name() != null) {
        blocks.put(block.name(), block);
      }
    }
    return blocks;
  }

  private void resolve(Mention mention, @Nullable Block block) {
    if (!resolved.add(mention.constant())) {
      return;
    }
    int position = mention.position();
    if (block == null) {
      String format = "that function has no block '%s' whose address can be taken here";
      throw tokens.errorAt(position, ErrorCode.UNDEFINED_NAME, format, tokens.spellingAt(position));
    } else if (block.index() == 0) {
      throw tokens.errorAt(position, ErrorCode.INVALID_OPERATION, "an entry block has no address");
    }
    ((BlockAddress) mention.constant().value()).resolve(block);
  }
}
