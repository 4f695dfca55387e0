package cqm.data;

import cqm.cql.CqlType;
import cqm.model.Attribute;
import cqm.text.Refusal;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Exact arithmetic on CQL numbers. */
public final class Numbers {
    private Numbers() {}

    /** A number as a value of a numeric type. */
    public static Object of(CqlType type, BigDecimal number) {
        return switch ((CqlType.Scalar) type) {
            case TINYINT -> number.byteValue();
            case SMALLINT -> number.shortValue();
            case INT -> number.intValue();
            case BIGINT, COUNTER -> number.longValue();
            case VARINT -> number.toBigInteger();
            case FLOAT -> number.floatValue();
            case DOUBLE -> number.doubleValue();
            default -> number;
        };
    }

    /** A float or a double counts as the decimal that it is written as, so 0.1 and 0.2 make 0.3. An absent number is 0. */
    public static BigDecimal decimal(@Nullable Object number) {
        if (number == null) {
            return BigDecimal.ZERO;
        }
        if (!isFinite(number)) {
            throw new Refusal("bad-value", number + " has no exact sum");
        }
        return number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString());
    }

    /** An attribute's value after an increment. A sum that its type cannot hold is refused. */
    public static Object add(Attribute attribute, @Nullable Object value, @Nullable Object amount) {
        BigDecimal sum = decimal(value).add(decimal(amount));
        Object stored = of(attribute.type(), sum);
        if (attribute.type().isInteger() ? decimal(stored).compareTo(sum) != 0 : !isFinite(stored)) {
            throw new Refusal(
                    "bad-value", attribute + " would be " + sum + ", which does not fit its type, " + attribute.type());
        }
        return stored;
    }

    private static boolean isFinite(Object number) {
        return !(number instanceof Float || number instanceof Double)
                || Double.isFinite(((Number) number).doubleValue());
    }
}
