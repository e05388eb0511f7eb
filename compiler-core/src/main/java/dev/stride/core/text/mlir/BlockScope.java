package dev.stride.core.text.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Region;
import java.util.LinkedHashMap;
import java.util.Map;

/** The symbol table of one region's blocks. It allows forward references. */
final class BlockScope {
  private record Reference(Block block, int position) {}

  private final MlirLexer in;
  private final Map<Name, Reference> blocks = new LinkedHashMap<>();

  BlockScope(MlirLexer in) {
    this.in = in;
  }

  /** Parses a block's name and returns the block, which is created on first use. */
  Block parseReference() {
    int position = in.at;
    Name name = in.readSigilName('^', "a block such as ^bb1");
    Reference ref = blocks.get(name);
    if (ref == null) {
      ref = new Reference(new Block(in.context), position);
      ref.block.setName(name);
      blocks.put(name, ref);
    }
    return ref.block;
  }

  /** Parses a block's label and appends the block to the region. Rejects a redefinition. */
  Block define(Region region) {
    int position = in.at;
    Block block = parseReference();
    if (block.isAttached()) {
      throw in.redefinition(
          position, "the block '^%s' is defined twice", requireNonNull(block.name()));
    }
    region.append(block);
    return block;
  }

  void requireDefined() {
    for (Reference ref : blocks.values()) {
      if (!ref.block.isAttached()) {
        throw in.undefined(
            ref.position, "this region has no block '^%s'", requireNonNull(ref.block.name()));
      }
    }
  }
}
