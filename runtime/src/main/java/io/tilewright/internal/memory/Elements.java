package io.tilewright.internal.memory;

import org.jspecify.annotations.Nullable;

/**
 * The single elements of a tensor. It has a class for each element type, so that each call in generated code gets a type
 * profile of its own, and the JIT compiler inlines just the one conversion that it meets.
 */
public sealed interface Elements permits View, SettledElements {
    float get(int i, @Nullable String at);

    float get(int i, int j, @Nullable String at);

    void set(int i, float value, @Nullable String at);

    void set(int i, int j, float value, @Nullable String at);

    double getDouble(int i, @Nullable String at);

    double getDouble(int i, int j, @Nullable String at);

    void setDouble(int i, double value, @Nullable String at);

    void setDouble(int i, int j, double value, @Nullable String at);

    int getInt(int i, @Nullable String at);

    int getInt(int i, int j, @Nullable String at);

    void setInt(int i, int value, @Nullable String at);

    void setInt(int i, int j, int value, @Nullable String at);

    long getLong(int i, @Nullable String at);

    long getLong(int i, int j, @Nullable String at);

    void setLong(int i, long value, @Nullable String at);

    void setLong(int i, int j, long value, @Nullable String at);
}
