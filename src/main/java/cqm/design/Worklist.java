package cqm.design;

import static java.util.Objects.requireNonNull;

import cqm.design.WriteJob.Duty;
import cqm.design.change.Cause;
import cqm.design.change.Causes;
import cqm.design.keys.Candidates;
import cqm.design.layout.Family;
import cqm.design.layout.Layout;
import cqm.design.layout.Site;
import cqm.design.shape.Shape;
import cqm.design.write.Upkeep;
import cqm.model.Entity;
import cqm.model.Keyspace;
import cqm.reuse.Memo;
import cqm.reuse.Postings.Letter;
import cqm.reuse.Rounds;
import cqm.reuse.Turn;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lets the writes ask for the tables that they lack, which the others must then keep up, until none is added. Within
 * one design nothing is ever taken away, so the rounds end.
 */
final class Worklist implements Rounds.Play<WriteJob, Duty> {
    private final Layout layout;
    private final List<WriteJob> jobs = new ArrayList<>();
    private final Map<Entity, List<WriteJob>> jobsByEntity = new HashMap<>();
    private final Rounds<WriteJob, Duty> duties = new Rounds<>(this);
    private @Nullable List<Site> handMade;

    private record Concern(WriteJob job, Upkeep upkeep) {}

    Worklist(@Nullable Keyspace keyspace, Candidates candidates, List<Causes> writes) {
        this.layout = new Layout(keyspace, candidates, this::announce);
        for (Causes write : writes) {
            WriteJob job = new WriteJob(write, jobs.size(), layout, candidates);
            jobs.add(job);
            write.all().stream()
                    .map(Cause::entity)
                    .distinct()
                    .forEach(entity -> jobsByEntity
                            .computeIfAbsent(entity, unseen -> new ArrayList<>())
                            .add(job));
        }
    }

    Layout layout() {
        return layout;
    }

    List<WriteJob> jobs() {
        return jobs;
    }

    /** Plays the rounds from that of the queries' guests on. */
    void settle() {
        int round = Layout.GUESTS;
        layout.play(round);
        List<Site> readable = layout.openToWrites();
        if (!readable.equals(handMade)) {
            handMade = readable;
            jobs.forEach(duties::wake);
        }
        duties.play(round);
        while (!layout.endsWith(round) || !duties.endsWith(round)) {
            round++;
            layout.play(round);
            duties.play(round);
        }
        duties.finish();
    }

    @Override
    public void wake(WriteJob job) {
        job.clear();
    }

    @Override
    public void take(WriteJob job, int round, Collection<Letter<WriteJob, Duty>> letters) {
        if (round >= Layout.GUESTS) {
            job.take(round, duties.at(round).contents(job), requireNonNull(handMade));
        }
    }

    /** Tells the writes of the family's tables that are new or wider. */
    private void announce(Family family, int round) {
        if (round < Layout.GUESTS || jobs.isEmpty()) {
            return;
        }
        List<Letter<WriteJob, Duty>> letters = new ArrayList<>();
        for (Site site : family.sites()) {
            announce(site, 0, family.memo(), letters);
            Site directory = site.directory();
            if (directory != null) {
                announce(directory, 1, family.memo(), letters);
            }
        }
        duties.at(round).post(family, letters);
    }

    /** @param offset 1 for a directory, which follows its table */
    private void announce(Site site, int offset, Memo memo, List<Letter<WriteJob, Duty>> letters) {
        Shape shape = site.newShape();
        if (shape == null) {
            return;
        }
        Turn turn = new Turn(
                site.turn().stage(), site.turn().rank(), 2 * site.turn().index() + offset);
        for (Concern concern : memo.<List<Concern>>get("upkeep", List.of(shape), () -> concerns(shape))) {
            letters.add(new Letter<>(concern.job(), turn, new Duty(site, concern.upkeep())));
            concern.upkeep().walks().forEach(site::provideDirectory);
        }
    }

    private List<Concern> concerns(Shape shape) {
        Set<WriteJob> near = new LinkedHashSet<>();
        Upkeep.entitiesOf(shape).forEach(entity -> near.addAll(jobsByEntity.getOrDefault(entity, List.of())));
        List<Concern> concerns = new ArrayList<>();
        for (WriteJob job : near) {
            Upkeep.of(shape, job.write()).ifPresent(upkeep -> concerns.add(new Concern(job, upkeep)));
        }
        return concerns;
    }
}
