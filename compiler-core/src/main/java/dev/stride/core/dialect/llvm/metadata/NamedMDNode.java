package dev.stride.core.dialect.llvm.metadata;

import dev.stride.core.ir.Name;
import java.util.List;

/** A named list of nodes: {@code !name = !{...}}. */
public record NamedMDNode(Name name, List<MDNode> nodes) {}
