package dev.stride.core.machine;

import java.math.BigInteger;

/** As {@link Bits}, for a type of more than 64 bits. */
public record WideBits(BigInteger value) implements RuntimeValue {}
