package cqm.render.report;

import cqm.render.terminal.Style;
import java.util.ArrayList;
import java.util.List;

/** Text within a paragraph or a cell. It holds no markup, so each page does all of its own escaping. */
record Phrase(List<Run> runs) {
    private static final Phrase EMPTY = new Phrase(List.of());

    /** @param anchor the heading that it links to, or empty */
    record Run(Style style, String text, String anchor) {}

    static Phrase of(String text) {
        return of(Style.PLAIN, text);
    }

    static Phrase of(Style style, String text) {
        return text.isEmpty() ? EMPTY : new Phrase(List.of(new Run(style, text, "")));
    }

    static Phrase link(String text, String anchor) {
        return new Phrase(List.of(new Run(Style.PLAIN, text, anchor)));
    }

    /** One of the console's sentences, which put code between backquotes. */
    static Phrase message(String text) {
        String[] parts = text.split("`", -1);
        if (parts.length == 1 || parts.length % 2 == 0) {
            return of(text);
        }
        List<Run> runs = new ArrayList<>();
        for (int i = 0; i < parts.length; i++) {
            if (i % 2 == 1 && endsInWord(parts[i - 1])) {
                return of(text);
            }
            runs.addAll(of(i % 2 == 0 ? Style.PLAIN : Style.CODE, parts[i]).runs);
        }
        return new Phrase(runs);
    }

    /** A backquote straight after a letter belongs to somebody's name. */
    private static boolean endsInWord(String text) {
        return !text.isEmpty() && Character.isLetterOrDigit(text.charAt(text.length() - 1));
    }

    static Phrase list(List<Phrase> phrases) {
        List<Run> runs = new ArrayList<>();
        for (Phrase phrase : phrases) {
            runs.addAll((runs.isEmpty() ? phrase : of(", ").plus(phrase)).runs);
        }
        return new Phrase(runs);
    }

    Phrase plus(String text) {
        return plus(Style.PLAIN, text);
    }

    Phrase plus(Style style, String text) {
        return plus(of(style, text));
    }

    Phrase plus(Phrase other) {
        List<Run> both = new ArrayList<>(runs);
        both.addAll(other.runs);
        return new Phrase(both);
    }
}
