package cqm.model.assist;

import cqm.syntax.DeclarationId;
import cqm.syntax.Expected;
import cqm.syntax.parse.Trace;
import java.util.List;

/** Says in a few words what comes next. */
final class Hints {
    private static final int MOST_CHOICES = 6;

    private Hints() {}

    static String of(List<Expected> wanted, List<Trace.Taken> taken) {
        if (wanted.isEmpty()) {
            return "";
        }
        if (!taken.isEmpty() && taken.get(taken.size() - 1).as() instanceof DeclarationId.Kind kind) {
            return outline(kind);
        }
        List<String> choices =
                Expected.worthNaming(wanted).map(Expected::label).distinct().toList();
        if (choices.size() <= MOST_CHOICES) {
            return String.join(" | ", choices);
        }
        return String.join(" | ", choices.subList(0, MOST_CHOICES - 2))
                + (choices.contains(")") ? " | ... | , | )" : " | ...");
    }

    private static String outline(DeclarationId.Kind kind) {
        return switch (kind) {
            case KEYSPACE -> "NAME with replication 3";
            case TYPE -> "NAME (FIELD TYPE, ...)";
            case ENTITY -> "NAME (ATTRIBUTE TYPE key, ATTRIBUTE TYPE, ...)";
            case RELATE -> "ENTITY.role 1:n ENTITY.role";
            case QUERY -> "NAME: select ATTRIBUTE, ... from ENTITY where PATH = ?";
            case WRITE -> "NAME: insert | update | delete | link | unlink";
            case TABLE -> "NAME: select ... from ENTITY key ((...), ...)";
            case EXPECT -> "QUERY partitions <= 1 | no warnings";
            case SET -> "share | derive | limit";
            case ALLOW -> "CODE on NAME \"reason\"";
            case ASSUME -> "TABLE (COLUMN MARK, ...) with count N";
            case CQL -> "";
        };
    }
}
