package cqm.model;

import org.jspecify.annotations.Nullable;

/** Events a second. */
public record Rate(double perSecond) {
    /** Events a second, with an unknown rate counted as none. */
    public static double orZero(@Nullable Rate rate) {
        return rate == null ? 0 : rate.perSecond;
    }
}
