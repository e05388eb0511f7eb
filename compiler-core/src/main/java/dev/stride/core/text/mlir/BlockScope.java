package dev.stride.core.text.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Region;
import dev.stride.core.support.ErrorCode;
import java.util.LinkedHashMap;
import java.util.Map;

/** The blocks of one region by name, whether they have been defined or only mentioned. */
final class BlockScope {
  private record Mention(Block block, int position) {}

  private final MlirScanner in;
  private final Map<Name, Mention> blocks = new LinkedHashMap<>();

  BlockScope(MlirScanner in) {
    this.in = in;
  }

  /** Reads a block's name. */
  Block mention() {
    int position = in.at;
    Name name = in.sigilName('^', "a block such as ^bb1");
    Mention mention = blocks.get(name);
    if (mention == null) {
      mention = new Mention(new Block(in.context), position);
      mention.block.setName(name);
      blocks.put(name, mention);
    }
    return mention.block;
  }

  /** Reads a block's name, and appends that block to the region. */
  Block define(Region region) {
    int position = in.at;
    Block block = mention();
    if (block.isAttached()) {
      throw in.errorAt(
          position,
          ErrorCode.REDEFINITION,
          "the block '^%s' is defined twice",
          requireNonNull(block.name()));
    }
    region.append(block);
    return block;
  }

  void requireDefined() {
    for (Map.Entry<Name, Mention> entry : blocks.entrySet()) {
      if (!entry.getValue().block.isAttached()) {
        throw in.errorAt(
            entry.getValue().position,
            ErrorCode.UNDEFINED_NAME,
            "this region has no block '^%s'",
            entry.getKey());
      }
    }
  }
}
