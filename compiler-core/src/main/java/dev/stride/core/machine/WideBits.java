package dev.stride.core.machine;

import java.math.BigInteger;

/** The counterpart of {@link Bits} for types of more than 64 bits. */
public record WideBits(BigInteger value) implements RuntimeValue {}
