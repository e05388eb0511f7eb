/** The dialects, one package each, and their registry. */
package dev.stride.core.dialect;
