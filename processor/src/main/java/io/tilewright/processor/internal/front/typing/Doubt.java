package io.tilewright.processor.internal.front.typing;

import io.tilewright.processor.internal.diagnostics.Location;
import javax.lang.model.element.TypeElement;

/**
 * Code that looks like a mistake in Java itself, such as an unknown name. javac explains those better, so the front end
 * keeps quiet unless javac accepts the code after all.
 *
 * @param owner the class whose source holds it
 */
public record Doubt(TypeElement owner, Location at, String complaint) {}
