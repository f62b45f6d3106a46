package io.tilewright.sample;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class SearchCommandTest {
    @Test
    void printsTheClosestLinesFirst() {
        String text = "The ferry leaves at noon.\n\nI forgot my login.\nHow do I reset my password?\n";
        List<String> found = Run.withInput(text, "search", "--top=2", "-", "How do I reset my password?")
                .successfulOutput()
                .lines()
                .toList();
        assertEquals(2, found.size());
        assertEquals("1.0000\t4\tHow do I reset my password?", found.get(0));
        assertTrue(found.get(1).matches("0\\.\\d{4}\t3\tI forgot my login\\."), found.get(1));
    }

    @Test
    void cutsTheQueryAndTheLinesAtTheSameLimit() {
        Run run = Run.withInput("red wine\n", "search", "--max-tokens=3", "-", "red paint");
        assertEquals("1.0000\t1\tred wine\n", run.successfulOutput());
        assertTrue(run.err().contains("the query was cut to 3 tokens"), run.err());
    }

    @Test
    void refusesAQueryWithNoMeaning() {
        Run.of("search", "-", " ").assertOneLineError(1, "blank");
        Run.of("search", "-", "caf\uFFFD").assertOneLineError(1, "locale");
    }

    @Test
    void theTourSearchesAndPointsAtTheGeneratedSources() {
        String tour = Run.of().successfulOutput();
        assertTrue(tour.contains("forgotten password") && tour.contains("sentences a second"), tour);
        Path sources = Path.of(tour.replaceAll("(?s).*generated sources are in ([^\n]*).*", "$1"));
        assertTrue(Files.exists(sources.resolve("CompiledBert.java")), tour);
    }
}
