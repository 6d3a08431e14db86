package kg;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.neo4j.graphdb.Transaction;
import org.neo4j.procedure.Context;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Mode;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.Procedure;

/** Procedures for the ontology, training and the runtime. One whose job writes counts as a write. */
public final class Models {
    private static final int LONGEST_WAIT = 20;

    @Context public Transaction tx;

    @Procedure(name = "kg.status", mode = Mode.READ)
    @Description("Whether the runtime answers, its model, and what the graph holds.")
    public Stream<Outputs.Status> status() {
        return new Steps(tx).with("requests", List.of("{}")).trySend("Status")
                .rows("procedures/status", Outputs.Status::new);
    }

    @Procedure(name = "kg.ontology.load", mode = Mode.WRITE)
    @Description("Adds OWL, RDFS, SKOS or the short YAML form, given as text, to the ontology.")
    public Stream<Outputs.Ontology> load(
            @Name("text") String text,
            @Name(value = "options", defaultValue = "{}") Map<String, Object> options) {
        Steps steps = new Steps(tx).options(options, Map.of("replace", false, "name", ""))
                .run("ontology/clear").run("ontology/parts");
        Object file = Map.of("name", steps.get("name"), "text", text(text));
        return steps.ask("PlanOntology", Map.of("files", List.of(file), "stored", steps.get("stored")))
                .run("procedures/ontology_change").rows("ontology/write", Outputs.Ontology::new);
    }

    @Procedure(name = "kg.ontology.embed", mode = Mode.WRITE)
    @Description("Trains TransR on the ontology as a job, and waits up to 20 seconds for it.")
    public Stream<Outputs.Job> embed() {
        return start("EmbedOntology", Map.of());
    }

    @Procedure(name = "kg.ontology.induce", mode = Mode.READ)
    @Description("Drafts an ontology from the documents as a job, and waits up to 20 seconds for it.")
    public Stream<Outputs.Job> induce() {
        return start("InduceOntology", Map.of());
    }

    @Procedure(name = "kg.entity.merge", mode = Mode.WRITE)
    @Description("Makes one entity another as a job, and waits up to 20 seconds for it.")
    public Stream<Outputs.Job> merge(@Name("name") String name, @Name("into") String into) {
        return start("MergeEntities", Map.of("name", text(name), "into", text(into)));
    }

    @Procedure(name = "kg.entity.split", mode = Mode.WRITE)
    @Description("Gives a spelling its own entity as a job, and waits up to 20 seconds for it.")
    public Stream<Outputs.Job> split(@Name("spelling") String spelling) {
        return start("SplitEntity", Map.of("spelling", text(spelling)));
    }

    @Procedure(name = "kg.entity.undo", mode = Mode.WRITE)
    @Description("Takes back a merge or a split as a job, and waits up to 20 seconds for it.")
    public Stream<Outputs.Job> undo(@Name("id") Object id) {
        return start("UndoRuling", Map.of("id", text(id)));
    }

    @Procedure(name = "kg.train", mode = Mode.WRITE)
    @Description("Starts a job that trains a model on the stored examples.")
    public Stream<Outputs.Job> train(
            @Name(value = "options", defaultValue = "{}") Map<String, Object> options) {
        Steps steps = new Steps(tx).options(options, Map.of("recipe", "default", "seed", 0L));
        return jobs(steps.ask("Train", steps.get("options")));
    }

    @Procedure(name = "kg.jobs", mode = Mode.READ)
    @Description("The latest jobs, oldest first.")
    public Stream<Outputs.Job> jobs() {
        return jobs(new Steps(tx).ask("ListJobs", Map.of()));
    }

    @Procedure(name = "kg.jobs.wait", mode = Mode.READ)
    @Description("A job, once it has ended.")
    public Stream<Outputs.Job> waitFor(@Name("job") String job) {
        Steps steps;
        do {
            steps = await(text(job));
        } while (List.of("queued", "running").contains(steps.reply("state")));
        return jobs(steps);
    }

    @Procedure(name = "kg.jobs.cancel", mode = Mode.WRITE)
    @Description("Stops a job at its next step.")
    public Stream<Outputs.Job> cancel(@Name("job") String job) {
        return jobs(new Steps(tx).ask("CancelJob", Map.of("id", text(job))));
    }

    private Stream<Outputs.Job> start(String method, Map<String, Object> request) {
        return jobs(await(new Steps(tx).ask(method, request).reply("id")));
    }

    private Steps await(Object job) {
        return new Steps(tx).ask("WaitJob", Map.of("id", job, "seconds", LONGEST_WAIT));
    }

    private static String text(Object value) {
        return Objects.toString(value, "");
    }

    private static Stream<Outputs.Job> jobs(Steps answered) {
        return answered.rows("procedures/jobs", Outputs.Job::new);
    }
}
