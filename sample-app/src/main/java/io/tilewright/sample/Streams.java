package io.tilewright.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.function.BooleanSupplier;

/** The standard streams, which tests replace. Output is UTF-8 in every locale, and a failed write is an error. */
record Streams(InputStream in, OutputStream out, PrintWriter err, BooleanSupplier onTerminal) {
    void write(byte[] bytes) throws IOException {
        try {
            out.write(bytes);
            out.flush();
        } catch (IOException e) {
            throw new IOException("cannot write to standard output: " + e.getMessage(), e);
        }
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be the sample's only use of its library.
    void println(String format, Object... arguments) throws IOException {
        write((String.format(Locale.ROOT, format, arguments) + "\n").getBytes(UTF_8));
    }
}
