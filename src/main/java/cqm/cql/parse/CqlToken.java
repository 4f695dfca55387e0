package cqm.cql.parse;

/**
 * A token of CQL.
 *
 * @param text a word in lower case, a string or a quoted name without its quotes, or what is wrong with a bad token
 */
public record CqlToken(Kind kind, String text, int start, int end) {
    public enum Kind {
        WORD,
        QUOTED,
        STRING,
        INTEGER,
        FLOAT,
        BOOLEAN,
        UUID,
        HEX,
        DURATION,
        SYMBOL,
        BAD,
        END
    }

    /** Whether it is this keyword or symbol. */
    public boolean is(String keyword) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equals(keyword);
    }
}
