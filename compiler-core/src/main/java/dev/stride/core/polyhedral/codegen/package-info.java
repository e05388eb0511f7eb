/** What the code generators of both languages share. */
package dev.stride.core.polyhedral.codegen;
