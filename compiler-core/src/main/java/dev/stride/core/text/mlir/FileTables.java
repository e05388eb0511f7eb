package dev.stride.core.text.mlir;

import dev.stride.core.dialect.builtin.attribute.DistinctAttribute;
import dev.stride.core.dialect.builtin.attribute.NodeAttribute;
import dev.stride.core.dialect.declare.UnregisteredOp;
import dev.stride.core.dialect.llvm.type.NamedStruct;
import dev.stride.core.ir.Name;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What a file defines or uniques once for all its operations. Threads that read it share this. */
final class FileTables {
  /** The aliases by name, including the sigil. None is defined while several threads read. */
  final Map<Name, NestingGuard.Measured> aliases = new LinkedHashMap<>();

  final Set<String> pinnedAliases = ConcurrentHashMap.newKeySet();
  final Map<Name, NamedStruct> structs = new ConcurrentHashMap<>();
  final Map<Long, DistinctAttribute> distinct = new ConcurrentHashMap<>();
  final Map<NodeAttribute, NodeAttribute> nodes = new ConcurrentHashMap<>();
  final Map<String, UnregisteredOp> unregistered = new ConcurrentHashMap<>();
}
