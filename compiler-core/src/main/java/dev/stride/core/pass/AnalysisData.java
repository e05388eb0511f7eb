package dev.stride.core.pass;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a printing pass found in one function, as structured data. */
public record AnalysisData(
    String pass, String function, @Nullable Integer line, Map<String, Object> data) {}
