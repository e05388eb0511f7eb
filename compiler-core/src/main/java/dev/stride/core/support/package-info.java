/** What every layer needs: the request's budget, its text, diagnostics and small containers. */
package dev.stride.core.support;
