package io.tilewright.sample;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option that counts something. */
final class Positive implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
        return between(1, 999_999_999, text);
    }

    static int between(int least, int most, String text) {
        int count = text.matches("0*[0-9]{1,9}") ? Integer.parseInt(text) : 0;
        if (count < least || count > most) {
            throw new TypeConversionException("'" + text + "' is not a whole number from " + least + " to " + most);
        }
        return count;
    }
}
