/** The cache of analyses. The analyses themselves are in the sub-packages. */
package dev.stride.core.analysis;
