package dev.stride.core.analysis.dependence;

import dev.stride.core.analysis.array.ComposedView;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface.Extent;
import org.jspecify.annotations.Nullable;

/**
 * The elements of a memref that an operation accesses.
 *
 * @param extent null for a load or store of one element
 */
public record MemRefAccess(ComposedView view, @Nullable Extent extent) {}
