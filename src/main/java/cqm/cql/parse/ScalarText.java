package cqm.cql.parse;

import cqm.cql.CqlType;
import cqm.text.Excerpts;
import cqm.text.Limits;
import cqm.text.Refusal;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;

/** Reads the values of the built-in types from text without quotes. */
final class ScalarText {

    private ScalarText() {}

    static Object parse(CqlType.Scalar type, String text) {
        if (type.isNumber() && text.length() > Limits.CQL_DIGITS) {
            throw pastLimit();
        }
        try {
            return switch (type) {
                case ASCII -> ascii(text);
                case TEXT -> text;
                case BIGINT, COUNTER -> Long.valueOf(text);
                case INT -> Integer.valueOf(text);
                case SMALLINT -> Short.valueOf(text);
                case TINYINT -> Byte.valueOf(text);
                case VARINT -> new BigInteger(text);
                case DECIMAL -> decimal(text);
                case DOUBLE -> Double.valueOf(floating(text));
                case FLOAT -> Float.valueOf(floating(text));
                case BLOB -> blob(text);
                case BOOLEAN -> bool(text);
                case INET -> inet(text);
                case UUID, TIMEUUID -> uuid(type, text);
                case DATE -> TimeText.date(text);
                case TIME -> TimeText.time(text);
                case TIMESTAMP -> TimeText.timestamp(text);
                case DURATION -> TimeText.duration(text);
            };
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException | UnknownHostException e) {
            throw new Refusal("bad-value", mismatch(type, text));
        }
    }

    static String mismatch(CqlType type, String text) {
        return Excerpts.quoted(text) + " is not a value of type " + type + "; write " + advice(type);
    }

    private static String advice(CqlType type) {
        if (!(type instanceof CqlType.Scalar scalar)) {
            if (type instanceof CqlType.Vector vector) {
                return vector.dimensions() + " values in square brackets";
            }
            if (type instanceof CqlType.MapOf || type instanceof CqlType.UserType) {
                return type instanceof CqlType.MapOf ? "{key: value, ...}" : "{field: value, ...}";
            }
            return type instanceof CqlType.ListOf ? "[a, b]" : type instanceof CqlType.SetOf ? "{a, b}" : "(a, b)";
        }
        return switch (scalar) {
            case ASCII -> "ASCII characters in single quotes";
            case TEXT -> "text in single quotes";
            case BIGINT, COUNTER -> "a whole number that fits 64 bits";
            case INT -> "a whole number from -2147483648 to 2147483647";
            case SMALLINT -> "a whole number from -32768 to 32767";
            case TINYINT -> "a whole number from -128 to 127";
            case VARINT -> "a whole number";
            case DECIMAL, DOUBLE, FLOAT -> "a number such as 9.95";
            case BLOB -> "bytes such as 0xcafe";
            case BOOLEAN -> "true or false";
            case INET -> "an address such as '10.0.0.1'";
            case UUID -> "one such as 123e4567-e89b-42d3-a456-426614174000, without quotes";
            case TIMEUUID -> "a version 1 uuid such as 50554d6e-29bb-11e5-b345-feff819cdc9f, without quotes";
            case DATE -> "one such as '2024-01-31'";
            case TIME -> "one such as '13:30:00'";
            case TIMESTAMP -> "one such as '2024-01-31 13:30:00Z'";
            case DURATION -> "one such as 1h30m";
        };
    }

    static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new IllegalArgumentException();
        }
    }

    private static BigDecimal decimal(String text) {
        BigDecimal value = new BigDecimal(text);
        if (Math.abs((long) value.scale()) > Limits.CQL_DIGITS) {
            throw pastLimit();
        }
        return value;
    }

    private static Refusal pastLimit() {
        return new Refusal("limit", "a number has at most " + Limits.CQL_DIGITS + " digits when it is written out");
    }

    private static String ascii(String text) {
        require(text.chars().allMatch(c -> c < 0x80));
        return text;
    }

    /** The number as Java spells it; Java's own suffixes and hexadecimal forms are refused. */
    private static String floating(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan", "-nan" -> "NaN";
            case "infinity" -> "Infinity";
            case "-infinity" -> "-Infinity";
            default -> {
                require(text.chars().allMatch(c -> "0123456789+-.eE".indexOf(c) >= 0));
                yield text;
            }
        };
    }

    private static ByteBuffer blob(String text) {
        require(text.regionMatches(true, 0, "0x", 0, 2));
        return ByteBuffer.wrap(HexFormat.of().parseHex(text.substring(2)));
    }

    private static boolean bool(String text) {
        require(text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"));
        return Boolean.parseBoolean(text);
    }

    /** In brackets Java takes only an address, and so never looks a name up. */
    private static InetAddress inet(String text) throws UnknownHostException {
        return InetAddress.getByName("[" + (text.contains(":") ? text : "::ffff:" + text) + "]");
    }

    private static UUID uuid(CqlType.Scalar type, String text) {
        UUID uuid = UUID.fromString(text);
        require(text.length() == 36 && (type == CqlType.Scalar.UUID || uuid.version() == 1));
        return uuid;
    }
}
