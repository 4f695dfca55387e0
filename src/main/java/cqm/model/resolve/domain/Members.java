package cqm.model.resolve.domain;

import static java.util.stream.Collectors.joining;

import cqm.model.Attribute;
import cqm.model.Entity;
import cqm.model.Reference;
import cqm.model.Role;
import cqm.model.resolve.fault.Unresolved;
import cqm.syntax.Declaration;
import cqm.syntax.Ident;
import cqm.syntax.Option;
import cqm.text.Name;
import cqm.text.Suggestions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks up an entity's attributes and roles, and says what is near when one is missing. */
public final class Members {
    private Members() {}

    /** The reference behind a to-one role that the entity itself holds. */
    public static Reference held(Entity entity, Ident name, Mentions mentions) {
        Role role = entity.role(name.name());
        if (role == null) {
            List<Object> known = new ArrayList<>(names(entity.attributes()));
            known.addAll(entity.roles());
            throw Unresolved.error(
                            "unknown-attribute", entity + " has no attribute or role `" + name + "`", name.span())
                    .hint(Suggestions.didYouMean(name.text(), known))
                    .awaiting("role " + entity + "." + name);
        }
        mentions.role(name, role);
        Reference held = role.held();
        if (held != null) {
            return held;
        }
        Reference reference = role.steps().get(0).reference();
        if (role.isToMany()) {
            throw Unresolved.error(
                    "to-many",
                    entity + "." + role + " leads to many, and only a to-one role can stand here",
                    name.span());
        }
        throw Unresolved.error(
                        "wrong-side",
                        "this 1:1 is held by its right side, " + reference.holder() + ", not by " + entity,
                        name.span())
                .hint("use " + reference + ", or swap the sides of the `relate`");
    }

    /** Tells the scope's listener of the names in an entity's second keys. */
    public static void mentionSecondKeys(Declaration declaration, Scope scope) {
        Entity entity = declaration instanceof Declaration.EntityDecl
                ? scope.find(declaration.id().name())
                : null;
        for (Option option : declaration.options().all()) {
            if (entity != null && option.argument() instanceof Option.Members members) {
                members.names().forEach(member -> mention(entity, member, scope.mentions()));
            }
        }
    }

    private static void mention(Entity entity, Ident name, Mentions mentions) {
        Attribute attribute = entity.attribute(name.name());
        Role role = entity.role(name.name());
        if (attribute != null && attribute.owner().equals(entity.name())) {
            mentions.attribute(name, attribute);
        } else if (role != null) {
            mentions.role(name, role);
        }
    }

    public static Unresolved noRole(Entity entity, Ident name, Collection<Name> alsoKnown) {
        if (entity.attribute(name.name()) != null) {
            return Unresolved.error(
                    "not-a-role",
                    "`" + name + "` is an attribute of " + entity + ", so a path ends there",
                    name.span());
        }
        List<Object> known = new ArrayList<>(entity.roles());
        known.addAll(alsoKnown);
        String hint = Suggestions.didYouMean(name.text(), known);
        return Unresolved.error("unknown-role", entity + " has no role `" + name + "`", name.span())
                .hint(hint != null ? hint : few("it has ", entity.roles()))
                .awaiting("role " + entity + "." + name);
    }

    public static Unresolved noAttribute(
            Name owner, List<Attribute> attributes, Ident name, @Nullable String elsewhere) {
        String hint = elsewhere != null
                ? "did you mean `" + elsewhere + "`?"
                : Suggestions.didYouMean(name.text(), names(attributes));
        return Unresolved.error("unknown-attribute", owner + " has no attribute `" + name + "`", name.span())
                .hint(hint != null ? hint : few("it has ", names(attributes)));
    }

    private static List<Name> names(List<Attribute> attributes) {
        return attributes.stream().map(Attribute::name).toList();
    }

    private static @Nullable String few(String lead, List<?> names) {
        return names.isEmpty() || names.size() > 6
                ? null
                : names.stream().map(name -> "`" + name + "`").collect(joining(", ", lead, ""));
    }
}
