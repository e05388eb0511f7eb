package dev.stride.core.text.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.constant.BlockAddress;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.SequentialOnlyException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Resolves each {@code blockaddress} constant to its block, which may be defined later. */
final class BlockAddressResolver {
  private record Label(@Nullable Name name, int number) {}

  private record Reference(Constant constant, int position) {}

  private final TokenStream tokens;
  private final GlobalScope globals;
  private final Map<Constant, Map<Label, Reference>> byFunction = new LinkedHashMap<>();
  private final Set<Constant> resolved = new HashSet<>();

  BlockAddressResolver(TokenStream tokens, GlobalScope globals) {
    this.tokens = tokens;
    this.globals = globals;
  }

  /** Reads the {@code (@function, %block)} of a block address. */
  Constant read(Type type) {
    SequentialOnlyException.unless(!tokens.context.isFork());
    tokens.expect('(');
    tokens.require(Token.GLOBAL, "a function");
    Constant function = globals.readReference(type);
    tokens.expect(',');
    tokens.require(Token.LOCAL, "a block");
    Map<Label, Reference> refs = byFunction.computeIfAbsent(function, key -> new LinkedHashMap<>());
    Label label = new Label(tokens.nameOrNull(), (int) tokens.number);
    if (!refs.containsKey(label)) {
      Constant address = tokens.context.constant(new BlockAddress((PointerType) type));
      refs.put(label, new Reference(address, tokens.start));
    }
    tokens.advance();
    tokens.expect(')');
    return requireNonNull(refs.get(label)).constant();
  }

  /** Resolves references into a function whose body has just ended, while its numbers are known. */
  void resolveIn(Constant function, LocalScope locals) {
    byFunction
        .getOrDefault(function, Map.of())
        .forEach((label, ref) -> resolve(ref, locals.findBlock(label.name(), label.number())));
  }

  /** Resolves the references that follow their function's body. They must use a block's name. */
  void finish() {
    byFunction.forEach(
        (function, refs) -> {
          Map<Name, Block> blocks = namedBlocks((GlobalSymbol) function.value());
          refs.forEach((label, ref) -> resolve(ref, blocks.get(label.name())));
        });
  }

  private static Map<Name, Block> namedBlocks(GlobalSymbol symbol) {
    Map<Name, Block> blocks = new HashMap<>();
    Operation function = symbol.function() == null ? null : symbol.definition();
    for (Block block = function == null ? null : function.body().front();
        block != null;
        block = block.nextNode()) {
      if (block.name() != null) {
        blocks.put(block.name(), block);
      }
    }
    return blocks;
  }

  private void resolve(Reference ref, @Nullable Block block) {
    if (!resolved.add(ref.constant())) {
      return;
    }
    int position = ref.position();
    if (block == null) {
      String format = "that function has no block '%s' whose address can be taken here";
      throw tokens.errorAt(position, ErrorCode.UNDEFINED_NAME, format, tokens.spellingAt(position));
    } else if (block.index() == 0) {
      throw tokens.errorAt(position, ErrorCode.INVALID_OPERATION, "an entry block has no address");
    }
    ((BlockAddress) ref.constant().value()).resolve(block);
  }
}
