/**
 * The one IR behind both languages: operations hold regions, regions hold blocks, and blocks hold
 * operations. What an operation means is declared by its {@link dev.stride.core.ir.OpKind}.
 */
package dev.stride.core.ir;
