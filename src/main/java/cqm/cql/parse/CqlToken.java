package cqm.cql.parse;

import java.util.Set;

/**
 * A token of CQL.
 *
 * @param text a word in lower case, a string or a quoted name without its quotes, or what is wrong with a bad token
 */
public record CqlToken(Kind kind, String text, int start, int end) {
    /** Those from {@code STRING} to {@code NULL} are constants. */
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
        NULL,
        SYMBOL,
        BAD,
        END;

        boolean isConstant() {
            return compareTo(STRING) >= 0 && compareTo(NULL) <= 0;
        }
    }

    /** Whether it is this keyword or symbol. */
    public boolean is(String keyword) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equals(keyword);
    }

    boolean isAny(Set<String> keywords) {
        return kind == Kind.WORD && keywords.contains(text);
    }

    boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED;
    }
}
