package cqm.text;

/** The characters of a source from {@code start} up to {@code end}. */
public record Span(Source source, int start, int end) {
    /** All of a text that comes from no file. */
    public static Span of(String text) {
        return new Span(new Source("", text), 0, text.length());
    }

    public int line() {
        return source.line(start);
    }

    public int column() {
        return source.column(start);
    }

    public String text() {
        return source.text().substring(start, end);
    }

    public Span through(Span last) {
        return new Span(source, start, last.end);
    }
}
