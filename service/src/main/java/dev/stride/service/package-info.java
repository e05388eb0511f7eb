/** Starts and configures the HTTP service. */
package dev.stride.service;
