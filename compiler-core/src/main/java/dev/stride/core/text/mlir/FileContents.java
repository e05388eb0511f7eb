package dev.stride.core.text.mlir;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Properties;
import java.util.Map;

/**
 * What a file holds besides its operations. It is the properties of the outermost module.
 *
 * @param pinnedAliases those that opaque types and attributes mention, by their names with sigils
 * @param resources for each section, each group and each key: a string or a truth value
 */
record FileContents(
    Map<String, Object> pinnedAliases, Map<String, Map<String, Map<String, Attribute>>> resources)
    implements Properties {}
