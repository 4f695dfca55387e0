package cqm.syntax.edit;

import static java.util.Objects.requireNonNull;

import cqm.syntax.Declaration;
import cqm.syntax.Declaration.EntityDecl;
import cqm.syntax.Declaration.Field;
import cqm.syntax.Declaration.RelateDecl;
import cqm.syntax.Declaration.TableDecl;
import cqm.syntax.Option;
import cqm.syntax.OptionKind;
import cqm.syntax.Options;
import cqm.syntax.Select;
import cqm.syntax.parse.Lexer;
import cqm.syntax.parse.Parser;
import cqm.syntax.parse.Token;
import cqm.text.Name;
import cqm.text.Refusal;
import cqm.text.Source;
import cqm.text.Span;
import cqm.text.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Each edit gives a declaration's new text, or throws a {@link Refusal}. {@link Parser#declaration} reads it back. */
public final class Edits {
    private Edits() {}

    /** Writes an option such as {@code bucket day}, in place of any of its kind; {@code lookup} and {@code unique} add. */
    public static String setOption(Declaration declaration, String option) {
        return set(declaration, declaration.options(), option, " with " + option, ", ");
    }

    /** Removes every option of a kind, and {@code with} along with the last. */
    public static String removeOption(Declaration declaration, OptionKind kind) {
        Options options = declaration.options();
        Option option = options.find(kind);
        if (option == null) {
            return declaration.span().text();
        }
        String text = options.all().size() == 1
                ? removeWithSpace(declaration, options.span())
                : removeEntry(
                        declaration,
                        option == last(options.all()) ? option.span().through(options.span()) : option.span());
        return removeOption(reread(text), kind);
    }

    /** Writes a mark such as {@code distinct 200} on an attribute, in place of any of its kind. */
    public static String setMark(Declaration declaration, Name attribute, String mark) {
        if (!(declaration instanceof Declaration.AssumeDecl assume)) {
            return set(declaration, field(declaration, attribute).marks(), mark, " " + mark, " ");
        }
        for (Declaration.Marked column : assume.columns()) {
            if (column.name().name().equals(attribute)) {
                return set(declaration, column.marks(), mark, " " + mark, " ");
            }
        }
        String marked = Lexer.spell(attribute.text()) + " " + mark;
        return assume.columns().isEmpty()
                ? new Splices(assume)
                        .insert(assume.table().span().end(), " (" + marked + ")")
                        .text()
                : new Splices(assume)
                        .insert(last(assume.columns()).marks().span().end(), ", " + marked)
                        .text();
    }

    /** Writes a figure such as {@code avg 5} on one end's role, in place of any of its kind. */
    public static String setVolume(RelateDecl relate, Declaration.End end, String figure) {
        return set(relate, end.volume(), figure, "(" + figure + ")", ", ");
    }

    private static String set(Declaration declaration, Options options, String text, String alone, String separator) {
        Splices splices = new Splices(declaration);
        if (options.all().isEmpty()) {
            return splices.insert(options.span().start(), alone).text();
        }
        for (Option option : options.all()) {
            boolean sameKind = (text + " ").startsWith(option.kind().label() + " ");
            if (sameKind && (!option.kind().mayRepeat() || option.span().text().equalsIgnoreCase(text))) {
                return splices.replace(option.span(), text).text();
            }
        }
        return splices.insert(last(options.all()).span().end(), separator + text)
                .text();
    }

    /** Adds to the select list of a query or a hand-made table. */
    public static String addItem(Declaration declaration, String item) {
        Select.Item last = last(
                declaration instanceof TableDecl table
                        ? table.items()
                        : ((Declaration.QueryDecl) declaration).select().items());
        int end = (last.alias() != null ? last.alias().span() : last.expr().span()).end();
        return new Splices(declaration).insert(end, ", " + item).text();
    }

    /** Adds a term such as {@code at desc} to a query's order, which need not exist yet. */
    public static String addOrder(Declaration.QueryDecl query, String term) {
        Select select = query.select();
        List<Token> tokens = code(query.span());
        Span end = before(tokens, query.options().span()).span();
        if (select.limit() != null) {
            end = before(tokens, before(tokens, end).span()).span();
        }
        String lead = select.orderBy().isEmpty() ? " order by " : end.text().equals(",") ? " " : ", ";
        return new Splices(query).insert(end.end(), lead + term).text();
    }

    /** Gives an attribute another type, and keeps its marks. */
    public static String setType(Declaration declaration, Name attribute, String type) {
        return new Splices(declaration)
                .replace(field(declaration, attribute).type().span(), type)
                .text();
    }

    /** Replaces what follows a hand-made table's {@code key}, as in {@code ((a), b desc)}. */
    public static String setKey(TableDecl table, String key) {
        Token open = find(table, "(", table.from().span().end()).orElseThrow();
        return new Splices(table)
                .replace(open.span().start(), table.span().end(), key)
                .text();
    }

    /** Applies {@code add ATTRIBUTE TYPE MARK..., ...} or {@code drop ATTRIBUTE, ...} to an entity, type or named relationship. */
    public static String alter(Declaration declaration, String change) {
        Source source = new Source("", change);
        List<Token> tokens = new ArrayList<>(code(new Span(source, 0, change.length())));
        if (tokens.size() < 2 || !(tokens.get(0).is("add") || tokens.get(0).is("drop"))) {
            throw new Refusal("usage", "expected `add ATTRIBUTE TYPE ...` or `drop ATTRIBUTE`");
        }
        boolean adds = tokens.remove(0).is("add");
        if (tokens.size() > 2 && tokens.get(0).is("(") && last(tokens).is(")")) {
            tokens = tokens.subList(1, tokens.size() - 1);
        }
        if (adds) {
            return reread(add(
                            declaration,
                            tokens.get(0).span().through(last(tokens).span()).text()))
                    .span()
                    .text();
        }
        Declaration altered = declaration;
        for (Token token : tokens) {
            altered = token.is(",") ? altered : reread(drop(altered, Name.of(token.text())));
        }
        return altered.span().text();
    }

    /** Where the attributes stand one to a line, so does the new one. */
    private static String add(Declaration declaration, String written) {
        List<Field> fields = fields(declaration);
        Splices splices = new Splices(declaration);
        if (declaration instanceof EntityDecl entity && fields.isEmpty()) {
            return splices.insert(entity.body().start() + 1, written).text();
        }
        if (declaration instanceof RelateDecl relate && fields.isEmpty()) {
            int afterName = requireNonNull(relate.name()).span().end();
            Optional<Token> open = find(relate, "(", afterName);
            return open.isPresent()
                    ? splices.insert(open.get().span().end(), written).text()
                    : splices.insert(afterName, " (" + written + ")").text();
        }
        Span last = last(fields).span();
        Source source = last.source();
        int lineStart = source.lineStart(last.line());
        String indent = source.text().substring(lineStart, last.start());
        Token next = find(declaration, ")", last.end()).orElseThrow();
        if (!indent.isBlank() || !next.startsLine()) {
            return splices.insert(last.end(), ", " + written).text();
        }
        int gapStart = last.end();
        int gapEnd = next.span().start();
        boolean trailingComma = code(new Span(source, gapStart, gapEnd)).size() == 1;
        String lineEnd = source.text().startsWith("\r\n", lineStart - 2)
                ? "\r\n"
                : source.text().substring(lineStart - 1, lineStart);
        if (!trailingComma) {
            splices.insert(last.end(), ",");
        }
        return splices.insert(
                        source.lineStart(next.span().line()), indent + written + (trailingComma ? "," : "") + lineEnd)
                .text();
    }

    private static String drop(Declaration declaration, Name attribute) {
        Span field = field(declaration, attribute).span();
        if (fields(declaration).size() > 1) {
            return removeEntry(declaration, field);
        }
        if (declaration instanceof Declaration.TypeDecl) {
            throw new Refusal("last-field", "a type needs at least one field");
        }
        List<Token> tokens = code(declaration);
        Span brackets = before(tokens, field)
                .span()
                .through(find(declaration, ")", field.end()).orElseThrow().span());
        return declaration instanceof RelateDecl
                ? removeWithSpace(declaration, brackets)
                : new Splices(declaration).replace(brackets, "()").text();
    }

    /** Removes one of several entries, with the separator after it, or for the last the one before it. */
    private static String removeEntry(Declaration declaration, Span entry) {
        List<Token> tokens = code(declaration);
        String text = entry.source().text();
        Splices splices = new Splices(declaration);
        Token next = tokens.stream()
                .filter(token -> token.span().start() >= entry.end())
                .findFirst()
                .orElse(null);
        if (next == null || next.is(")")) {
            Span separator = before(tokens, entry).span();
            boolean commentBetween =
                    !text.substring(separator.end(), entry.start()).isBlank();
            int start = skipSpaceBack(text, commentBetween ? entry.start() : separator.start());
            return commentBetween
                    ? splices.replace(separator, "")
                            .replace(next == null ? separator.end() : entry.start(), entry.end(), "")
                            .text()
                    : splices.replace(start, entry.end(), "").text();
        }
        int end = next.span().end();
        while (end < declaration.span().end() && (text.charAt(end) == ' ' || text.charAt(end) == '\t')) {
            end++;
        }
        boolean endsLine = end == declaration.span().end() || text.charAt(end) == '\n' || text.charAt(end) == '\r';
        int start = skipSpaceBack(text, entry.start());
        boolean afterCode = start == before(tokens, entry).span().end();
        return splices.replace(endsLine && afterCode ? start : entry.start(), end, "")
                .text();
    }

    private static String removeWithSpace(Declaration declaration, Span span) {
        return new Splices(declaration)
                .replace(before(code(declaration), span).span().end(), span.end(), "")
                .text();
    }

    private static int skipSpaceBack(String text, int from) {
        int start = from;
        while (start > 0 && Character.isWhitespace(text.charAt(start - 1))) {
            start--;
        }
        return start;
    }

    private static Field field(Declaration declaration, Name name) {
        List<Field> fields = fields(declaration);
        for (Field field : fields) {
            if (field.name().name().equals(name)) {
                return field;
            }
        }
        String hint = Suggestions.didYouMean(
                name.text(), fields.stream().map(Field::name).toList());
        throw new Refusal(
                "unknown-attribute",
                declaration.id().name() + " has no attribute `" + name + "`" + (hint == null ? "" : "; " + hint));
    }

    private static List<Field> fields(Declaration declaration) {
        if (declaration instanceof RelateDecl relate && relate.name() == null) {
            throw new Refusal("unnamed", "a relationship needs a name, given with `as`, to have attributes");
        }
        if (!declaration.id().kind().isConceptual()) {
            throw new Refusal("no-attributes", declaration.id() + " has no attributes");
        }
        return declaration.fields();
    }

    private static Declaration reread(String text) {
        return Parser.declaration(new Source("", text));
    }

    private static List<Token> code(Declaration declaration) {
        return code(declaration.span());
    }

    private static List<Token> code(Span span) {
        return Lexer.tokens(span).stream()
                .filter(token -> token.kind() != Token.Kind.COMMENT)
                .toList();
    }

    private static Optional<Token> find(Declaration declaration, String symbol, int from) {
        return code(declaration).stream()
                .filter(token -> token.span().start() >= from && token.is(symbol))
                .findFirst();
    }

    private static Token before(List<Token> tokens, Span span) {
        return last(tokens.stream()
                .filter(token -> token.span().end() <= span.start())
                .toList());
    }

    private static <T> T last(List<T> list) {
        return list.get(list.size() - 1);
    }
}
