package dev.stride.core.text.mlir;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Properties;
import java.util.Map;

/**
 * What a file holds besides its operations. It is stored as the top-level module's properties.
 *
 * @param pinnedAliases the aliases that opaque types and attributes use, by name with sigil
 * @param resources a string or boolean for each section, group and key
 */
record FileContents(
    Map<String, Object> pinnedAliases, Map<String, Map<String, Map<String, Attribute>>> resources)
    implements Properties {}
