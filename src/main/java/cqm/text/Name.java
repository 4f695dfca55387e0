package cqm.text;

import java.text.Normalizer;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A name that ignores case and keeps the spelling it was declared with. */
public final class Name implements Comparable<Name> {
    private final String text;
    private final String folded;

    private Name(String text) {
        this.text = text;
        this.folded = fold(text);
    }

    public static Name of(String text) {
        return new Name(text);
    }

    /** The form in which names are compared, the same in every locale. */
    public static String fold(String text) {
        boolean ascii = true;
        for (int i = 0; i < text.length() && ascii; i++) {
            ascii = text.charAt(i) < 0x80;
        }
        return (ascii ? text : Normalizer.normalize(text, Normalizer.Form.NFC)).toLowerCase(Locale.ROOT);
    }

    public String text() {
        return text;
    }

    public String folded() {
        return folded;
    }

    /** {@code StatusChange} as {@code status_change}. */
    public String snakeCase() {
        StringBuilder snake = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            if (i > 0 && Character.isUpperCase(text.charAt(i)) && startsWord(i)) {
                snake.append('_');
            }
            snake.append(text.charAt(i));
        }
        return fold(snake.toString());
    }

    private boolean startsWord(int i) {
        char before = text.charAt(i - 1);
        boolean endsAcronym =
                Character.isUpperCase(before) && i + 1 < text.length() && Character.isLowerCase(text.charAt(i + 1));
        return Character.isLowerCase(before) || Character.isDigit(before) || endsAcronym;
    }

    /** The regular English plural. */
    public Name plural() {
        if (folded.endsWith("s") || folded.endsWith("x") || folded.endsWith("ch") || folded.endsWith("sh")) {
            return of(text + "es");
        }
        int last = folded.length() - 1;
        if (last > 0 && folded.charAt(last) == 'y' && "aeiou".indexOf(folded.charAt(last - 1)) < 0) {
            return of(text.substring(0, text.length() - 1) + "ies");
        }
        return of(text + "s");
    }

    /** This name if it is free, else the first free one of {@code name_2}, {@code name_3} and so on. */
    public Name firstFree(Predicate<Name> taken) {
        Name free = this;
        for (int number = 2; taken.test(free); number++) {
            free = of(text + "_" + number);
        }
        return free;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Name name && folded.equals(name.folded);
    }

    @Override
    public int hashCode() {
        return folded.hashCode();
    }

    @Override
    public int compareTo(Name other) {
        return folded.compareTo(other.folded);
    }

    @Override
    public String toString() {
        return text;
    }
}
