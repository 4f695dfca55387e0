package cqm.command.cluster;

import cqm.cluster.Connection;
import cqm.command.Attachment;
import cqm.command.Choices;
import cqm.command.Context;
import cqm.cql.Schema;
import cqm.text.Refusal;
import cqm.text.Source;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The session's connection to a cluster, if it has one. Until it has, no class of the driver is loaded. */
public final class Live implements Attachment {
    private @Nullable Link link;

    private Live() {}

    static Live of(Context context) {
        return context.attachment(Live.class, Live::new);
    }

    static Optional<Link> find(Context context) {
        return Optional.ofNullable(of(context).link);
    }

    /** The connection, for a command that is about to use it. */
    static Link require(Context context) {
        Link link = find(context)
                .orElseThrow(() -> new Refusal(
                        "not-connected", "there is no cluster: type `sandbox` to start one, or `connect HOST`"));
        if (!link.isSandbox()) {
            context.requireEffects("reaches a cluster");
        }
        link.requireAlive();
        return link;
    }

    public static boolean isConnected(Context context) {
        return find(context).isPresent();
    }

    /** The CQL that would create a keyspace of the connected cluster. */
    public static Source describe(Context context, String keyspace) {
        Connection connection = require(context).connection();
        String name = existing(context, connection, keyspace);
        return new Source(name, connection.schema().describe(List.of(name)));
    }

    /** What the connected cluster has in the keyspaces of the design; empty if there is no cluster. */
    public static Optional<Source> schema(Context context) {
        if (!isConnected(context)) {
            return Optional.empty();
        }
        Link link = require(context);
        Connection connection = link.connection();
        Set<String> keyspaces = link.placement().wanted(context.design()).keyspaceNames();
        return Optional.of(
                new Source(connection.options().target(), connection.schema().describe(keyspaces)));
    }

    /** The design's schema, to compare with {@link #schema}. The sandbox's has the replication that fits its nodes. */
    public static Schema wanted(Context context) {
        Link link = require(context);
        return link.isSandbox()
                ? link.placement().wanted(context.design())
                : context.design().schema();
    }

    /** The exact name of the cluster's keyspace that was typed. */
    static String existing(Context context, Connection connection, String typed) {
        return connection
                .schema()
                .keyspaceCalled(typed)
                .orElseThrow(() -> context.names()
                        .unknown(
                                "keyspace",
                                typed,
                                Choices.words(connection.schema().keyspaces().toArray(String[]::new))));
    }

    /** Takes the place of the connection so far. */
    void attach(Context context, Link next) {
        detach(context);
        link = next;
    }

    void detach(Context context) {
        if (link != null) {
            String what = link.isSandbox()
                    ? "stopped the sandbox, and removed its files"
                    : "disconnected from " + link.connection().options().target();
            close();
            context.out().line(what);
        }
    }

    @Override
    public @Nullable String label() {
        return link == null ? null : link.label();
    }

    @Override
    public void afterFile(Context context) {
        if (link != null) {
            new Measuring(context, link, false).holdExpectations();
        }
    }

    @Override
    public void close() {
        Link closing = link;
        link = null;
        if (closing != null) {
            closing.close();
        }
    }
}
