package cqm.cql.parse;

import cqm.cql.CqlType;
import cqm.cql.Values;
import cqm.text.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns written constants into values. */
public final class Literals {
    private Literals() {}

    /**
     * The value that a person means by this text: a CQL literal, except that a scalar's quotes may be left out or
     * added, as in {@code 2024-01-31} for a date.
     *
     * @throws Refusal with the code {@code bad-value}, if it is no value of the type
     */
    public static Object parse(CqlType type, String text) {
        String written = text.strip();
        if (type instanceof CqlType.Scalar scalar) {
            CqlToken token = new CqlLexer(written, 0, written.length()).next();
            boolean quoted = token.kind() == CqlToken.Kind.STRING && token.end() == written.length();
            return ScalarText.parse(scalar, quoted ? token.text() : written);
        }
        try {
            CqlCursor in = CqlCursor.over(written);
            CqlTerm term = new TermParser(in).term();
            in.expectEnd();
            Object value = valueOf(type, term);
            if (value == null) {
                throw mismatch(type, term);
            }
            return value;
        } catch (CqlError e) {
            throw new Refusal("bad-value", e.diagnostic().message());
        }
    }

    /**
     * A term's value, by the server's rules. It is null for {@code null}, and where only the server can know it: for a
     * marker or a function, and anything that holds one.
     *
     * @throws CqlError if it is no value of the type
     */
    public static @Nullable Object valueOf(CqlType type, CqlTerm term) {
        // The server also reads a tuple from a string of its own format.
        boolean packed = type instanceof CqlType.Tuple
                && term instanceof CqlTerm.Constant constant
                && constant.form() == CqlTerm.Form.STRING;
        if (isOpen(term) || isNull(term) || packed) {
            return null;
        }
        if (term instanceof CqlTerm.Items group
                && group.bracket() == '('
                && group.items().size() == 1
                && !(type instanceof CqlType.Tuple)) {
            return valueOf(type, group.items().get(0));
        }
        return type instanceof CqlType.Scalar scalar ? scalar(scalar, term) : composite(type, term);
    }

    public static boolean isNull(CqlTerm term) {
        return term instanceof CqlTerm.Constant constant && constant.form() == CqlTerm.Form.NULL;
    }

    private static boolean isOpen(CqlTerm term) {
        return term instanceof CqlTerm.Marker || term instanceof CqlTerm.Call || term instanceof CqlTerm.Computed;
    }

    private static Object scalar(CqlType.Scalar type, CqlTerm term) {
        boolean isoDuration = type == CqlType.Scalar.DURATION && term instanceof CqlTerm.Named;
        if (!isoDuration && !(term instanceof CqlTerm.Constant constant && suits(constant.form(), type))) {
            throw mismatch(type, term);
        }
        try {
            return ScalarText.parse(
                    type,
                    term instanceof CqlTerm.Constant constant
                            ? constant.text()
                            : term.span().text());
        } catch (Refusal refusal) {
            throw new CqlError("bad-value", refusal.getMessage(), term.span());
        }
    }

    private static boolean suits(CqlTerm.Form form, CqlType.Scalar type) {
        return switch (type) {
            case ASCII, TEXT, INET -> form == CqlTerm.Form.STRING;
            case DATE, TIME, TIMESTAMP -> form == CqlTerm.Form.STRING || form == CqlTerm.Form.INTEGER;
            case BIGINT, COUNTER, INT, SMALLINT, TINYINT, VARINT -> form == CqlTerm.Form.INTEGER;
            case DECIMAL, DOUBLE, FLOAT -> form == CqlTerm.Form.INTEGER || form == CqlTerm.Form.FLOAT;
            case BLOB -> form == CqlTerm.Form.HEX;
            case BOOLEAN -> form == CqlTerm.Form.BOOLEAN;
            case DURATION -> form == CqlTerm.Form.DURATION;
            case TIMEUUID, UUID -> form == CqlTerm.Form.UUID;
        };
    }

    private static @Nullable Object composite(CqlType type, CqlTerm term) {
        List<CqlType> parts = type.parts();
        List<CqlTerm> items = type instanceof CqlType.UserType user ? fields(user, term) : items(type, term);
        List<@Nullable Object> values = new ArrayList<>();
        boolean known = true;
        for (int i = 0; i < items.size(); i++) {
            CqlTerm item = items.get(i);
            if (isNull(item) && (type.isCollection() || type instanceof CqlType.Vector)) {
                throw new CqlError("bad-value", "a " + type + " cannot hold null", item.span());
            }
            values.add(valueOf(parts.get(i % parts.size()), item));
            known &= values.get(i) != null || isNull(item);
        }
        while (type instanceof CqlType.Tuple && values.size() < parts.size()) {
            values.add(null);
        }
        return known ? Values.assemble(type, values) : null;
    }

    private static List<CqlTerm> items(CqlType type, CqlTerm term) {
        char bracket = term instanceof CqlTerm.Items items ? items.bracket() : ' ';
        int size = term.inner().size();
        boolean fits;
        if (type instanceof CqlType.MapOf) {
            fits = term instanceof CqlTerm.Pairs || (bracket == '{' && size == 0);
        } else if (type instanceof CqlType.Tuple tuple) {
            fits = bracket == '(' && size <= tuple.components().size();
        } else if (type instanceof CqlType.Vector vector) {
            fits = bracket == '[' && size == vector.dimensions();
        } else {
            fits = bracket == (type instanceof CqlType.SetOf ? '{' : '[');
        }
        if (!fits) {
            throw mismatch(type, term);
        }
        return term.inner();
    }

    /** A term for each field, in declared order. */
    private static List<CqlTerm> fields(CqlType.UserType type, CqlTerm term) {
        if (!(term instanceof CqlTerm.Pairs pairs)) {
            throw mismatch(type, term);
        }
        List<String> names =
                type.fields().stream().map(CqlType.UserType.Field::name).toList();
        List<CqlTerm> fields = new ArrayList<>(
                Collections.nCopies(names.size(), new CqlTerm.Constant(CqlTerm.Form.NULL, "null", term.span())));
        for (int i = 0; i < pairs.items().size(); i += 2) {
            CqlTerm key = pairs.items().get(i);
            int field = key instanceof CqlTerm.Named named ? names.indexOf(named.name()) : -1;
            if (field < 0) {
                throw new CqlError(
                        "bad-value",
                        type.name() + " has no field `" + key.span().text() + "`",
                        key.span());
            }
            fields.set(field, pairs.items().get(i + 1));
        }
        return fields;
    }

    private static CqlError mismatch(CqlType type, CqlTerm term) {
        return new CqlError("bad-value", ScalarText.mismatch(type, term.span().text()), term.span());
    }
}
