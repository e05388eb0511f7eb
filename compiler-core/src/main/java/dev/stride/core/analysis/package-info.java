/** The analysis manager. The analyses themselves are in the subpackages. */
package dev.stride.core.analysis;
