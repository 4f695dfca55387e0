package cqm.bench;

import static cqm.bench.MarkdownTable.millis;

import java.util.Random;

/** How quickly the console answers in a 1,000-query model, beside jshell's snippets. */
public final class EditBenchmark {
    private static final int QUERIES = 1000;

    private EditBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        measure("in a 1,000-query model of many small schemas", new ModelGenerator(Workbench.SEED, QUERIES));
        System.out.println();
        measure("in a 1,000-query model of one connected schema", ModelGenerator.connected(Workbench.SEED, QUERIES));
    }

    /** Every other query edit stays, so the model drifts as one that is worked on does. */
    private static void measure(String where, ModelGenerator generator) throws Exception {
        Timings edit = new Timings();
        Timings undo = new Timings();
        Timings completion = new Timings();
        Timings writeEdit = new Timings();
        Timings entityEdit = new Timings();
        Timings snippet = new Timings();
        Random random = new Random(Workbench.SEED);
        Workbench bench = new Workbench();
        try (Prompt console = bench.console(bench.model("model.cqm", generator));
                Prompt jshell = bench.jshell()) {
            for (int round = 0; round < Workbench.rounds(200); round++) {
                console.time(generator.query(random.nextInt(QUERIES)), edit);
                if (round % 2 == 0) {
                    console.time("undo", undo);
                    jshell.time("int x" + round + " = " + round, snippet);
                }
                String entity = generator.childEntity();
                console.timeCompletion("query t: select * from " + entity + " where parent.", "score", completion);
                if (round % 20 == 9) {
                    console.time(generator.write(round), writeEdit);
                } else if (round % 20 == 19) {
                    console.time("alter " + entity + " add extra" + round + " text", entityEdit);
                }
            }
        }
        MarkdownTable table = new MarkdownTable("At the prompt, " + where, "", "median", "p95", "worst");
        row(table, "replace a query", edit);
        row(table, "undo", undo);
        row(table, "complete a path", completion);
        row(table, "replace a write", writeEdit);
        row(table, "add an attribute to an entity", entityEdit);
        row(table, "jshell: declare a variable", snippet);
    }

    private static void row(MarkdownTable table, String what, Timings timings) {
        table.row(what, millis(timings.median()), millis(timings.percentile(95)), millis(timings.percentile(100)));
    }
}
