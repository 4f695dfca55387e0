package cqm.session;

import cqm.cql.parse.CqlHeads;
import cqm.model.PlainModel;
import cqm.syntax.Declaration;
import cqm.syntax.Statement;
import cqm.text.Name;
import cqm.text.Source;
import cqm.text.Span;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Statements as the text of a script. */
public final class Spelling {
    private static final int HEADLINE_LENGTH = 64;

    private Spelling() {}

    /** With line feeds for line ends, and the semicolon that plain CQL needs. */
    public static String of(Declaration declaration) {
        boolean cql = declaration instanceof Declaration.CqlDecl || declaration instanceof Declaration.CqlQueryDecl;
        return body(declaration) + (cql ? ";" : "");
    }

    /** With line feeds for line ends. */
    public static String body(Declaration declaration) {
        // In a script a bare select is only explained, so one that a .cql file declared needs a name.
        String text = declaration.span().text().replace("\r\n", "\n").replace('\r', '\n');
        return declaration instanceof Declaration.CqlDecl && CqlHeads.isSelect(declaration.span())
                ? "query " + PlainModel.nameOfSelect(declaration.id().name()) + ": cql " + text
                : text;
    }

    public static String of(List<Declaration> declarations) {
        StringJoiner text = new StringJoiner("\n", "", "\n").setEmptyValue("");
        declarations.forEach(declaration -> text.add(of(declaration)));
        return text.toString();
    }

    public static boolean same(Declaration one, Declaration other) {
        return one == other || body(one).equals(body(other));
    }

    /** Its start on one line, by which a step in the history is known. */
    public static String headline(Statement statement) {
        Span span = statement.span();
        String line =
                oneLine(span.source().text(), span.start(), Math.min(span.end(), span.start() + 4 * HEADLINE_LENGTH));
        int cut = line.lastIndexOf(' ', HEADLINE_LENGTH);
        return line.length() <= HEADLINE_LENGTH || cut < 0 ? line : line.substring(0, cut) + " …";
    }

    public static String oneLine(Span span) {
        return oneLine(span.source().text(), span.start(), span.end());
    }

    private static String oneLine(String text, int start, int end) {
        StringBuilder line = new StringBuilder();
        for (int i = start; i < end; i++) {
            if (!Character.isWhitespace(text.charAt(i))) {
                line.append(text.charAt(i));
            } else if (i > start && !Character.isWhitespace(text.charAt(i - 1))) {
                line.append(' ');
            }
        }
        return line.toString();
    }

    /** @param words in lower case */
    public static boolean startsWith(Statement statement, String words) {
        String start = Name.fold(headline(statement));
        return start.startsWith(words)
                && (start.length() == words.length() || !Character.isLetterOrDigit(start.charAt(words.length())));
    }

    /** The part of a CQL statement that a session keeps: no semicolon, and nothing of a role that could be its password. */
    static Span kept(Statement.Cql cql) {
        Span span = cql.span();
        for (String start : List.of("create role", "create user", "alter role", "alter user")) {
            if (startsWith(cql, start)) {
                return new Span(
                        new Source("", start.toUpperCase(Locale.ROOT) + " hidden"),
                        0,
                        start.length() + " hidden".length());
            }
        }
        return span.source().text().startsWith(";", span.end() - 1)
                ? new Span(span.source(), span.start(), span.end() - 1)
                : span;
    }
}
