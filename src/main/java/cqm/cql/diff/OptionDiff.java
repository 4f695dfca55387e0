package cqm.cql.diff;

import cqm.cql.Table;
import cqm.cql.parse.Literals;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Compares options by meaning: a server describes every default, and spells classes and numbers its own way. */
final class OptionDiff {

    private OptionDiff() {}

    /** The wanted options that the deployed table lacks. One that is not stated is not compared, except the TTL. */
    static Map<String, String> between(Table deployed, Table wanted) {
        Map<String, String> differing = between(deployed.options(), wanted.options());
        differing.remove("id");
        differing.remove("default_time_to_live");
        if (deployed.defaultTtl() != wanted.defaultTtl()) {
            differing.put("default_time_to_live", Integer.toString(wanted.defaultTtl()));
        }
        return differing;
    }

    static Map<String, String> between(Map<String, String> deployed, Map<String, String> wanted) {
        Map<String, String> differing = new TreeMap<>(wanted);
        differing.entrySet().removeIf(option -> {
            String old = deployed.get(option.getKey());
            return old != null
                    && (old.equals(option.getValue())
                            || (!option.getKey().equals("comment") && satisfies(old, option.getValue())));
        });
        return differing;
    }

    private static boolean satisfies(String deployed, String wanted) {
        if (!wanted.startsWith("{")) {
            return same(deployed, wanted);
        }
        return Literals.textMap(deployed)
                .flatMap(old -> Literals.textMap(wanted).map(now -> covers(old, now)))
                .orElseGet(() -> same(deployed, wanted));
    }

    static boolean covers(Map<?, ?> deployed, Map<?, ?> wanted) {
        return wanted.entrySet().stream()
                .allMatch(
                        entry -> same(String.valueOf(deployed.get(entry.getKey())), String.valueOf(entry.getValue())));
    }

    private static boolean same(String a, String b) {
        return normal(a).equals(normal(b));
    }

    private static String normal(String value) {
        String bare = value.replace("'", "")
                .toLowerCase(Locale.ROOT)
                .replace("percentile", "p")
                .replace(".0p", "p");
        if (bare.startsWith("org.apache.cassandra.")) {
            return bare.substring(bare.lastIndexOf('.') + 1);
        }
        try {
            return Double.valueOf(bare).toString();
        } catch (NumberFormatException notANumber) {
            return bare;
        }
    }
}
