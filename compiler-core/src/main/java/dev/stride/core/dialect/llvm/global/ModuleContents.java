package dev.stride.core.dialect.llvm.global;

import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.dialect.llvm.metadata.NamedMDNode;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.NamedStruct;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Properties;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything in a module except its globals. Strings are escaped. Lists are in input order.
 *
 * @param unusedAttributeGroups the groups that nothing referred to, even in the input
 * @param metadata the numbered nodes, sorted by number
 * @param summaries the ThinLTO entries ({@code ^0 = ...}), which are copied verbatim
 */
public record ModuleContents(
    Target target,
    List<String> assembly,
    List<NamedStruct> structs,
    List<Comdat> comdats,
    List<AttributeSet> unusedAttributeGroups,
    List<NamedMDNode> namedMetadata,
    List<MDNode> metadata,
    List<String> summaries)
    implements Properties {

  /** The source file name, layout string and triple ("" if absent), and the resulting layout. */
  public record Target(
      @Nullable String sourceFile, String layoutText, String triple, DataLayout layout) {}

  /** Returns true if the dynamic linker may replace a definition that is not {@code dso_local}. */
  public boolean hasSemanticInterposition() {
    Metadata name = new Metadata.Text("SemanticInterposition");
    return namedMetadata.stream()
        .filter(named -> named.name().is("llvm.module.flags"))
        .flatMap(named -> named.nodes().stream())
        .map(Attachments::elements)
        .anyMatch(
            flag ->
                flag.size() == 3
                    && flag.get(1).equals(name)
                    && !(flag.get(2) instanceof Metadata.OfConstant value
                        && Constants.isZero(value.constant())));
  }

  /** Returns the contents of the module that is or contains the operation. */
  public static ModuleContents of(Operation op) {
    Operation root = op;
    while (root.isAttached()) {
      root = root.parentOp();
    }
    return (ModuleContents) root.properties();
  }
}
