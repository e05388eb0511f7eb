/** LLVM's metadata, which is mostly carried through unread. */
package dev.stride.core.dialect.llvm.metadata;
