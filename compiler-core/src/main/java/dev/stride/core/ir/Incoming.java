package dev.stride.core.ir;

import java.util.List;

/** The properties of a phi: for each operand, the predecessor that it comes from. */
public record Incoming(List<Block> blocks) implements Properties {
  public static Block block(Operation phi, int operandIndex) {
    return ((Incoming) phi.properties()).blocks.get(operandIndex);
  }
}
