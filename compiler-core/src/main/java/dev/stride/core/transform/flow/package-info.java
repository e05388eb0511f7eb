/** The {@code simplifycfg} pass, which simplifies the control flow of LLVM IR. */
package dev.stride.core.transform.flow;
