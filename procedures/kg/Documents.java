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

/** Procedures that read texts and keep documents. */
public final class Documents {
    private static final Map<String, Object> SOURCE = Map.of("source", "default");
    private static final Map<String, Object> INGEST = Map.of("source", "default", "wait", true,
            "id", "id", "text", "text", "asset", "asset", "date", "date", "cost", "cost");

    @Context public Transaction tx;

    @Procedure(name = "kg.extract", mode = Mode.READ)
    @Description("The statements in a text, each with its confidence and evidence. Stores nothing.")
    public Stream<Outputs.Statement> extract(@Name("text") String text) {
        return read(text).rows("procedures/extract", Outputs.Statement::new);
    }

    @Procedure(name = "kg.mentions", mode = Mode.READ)
    @Description("The mentions in a text. Stores nothing.")
    public Stream<Outputs.Mention> mentions(@Name("text") String text) {
        return read(text).rows("procedures/mentions", Outputs.Mention::new);
    }

    @Procedure(name = "kg.ingest", mode = Mode.WRITE)
    @Description("Stores maps or nodes as documents, and adds what they say to the graph.")
    public Stream<Outputs.Ingested> ingest(
            @Name("documents") List<Object> items,
            @Name(value = "options", defaultValue = "{}") Map<String, Object> options) {
        // The model answers before the first write, so that no other writer waits for it.
        return writer().options(options, INGEST).with("items", items)
                .run("procedures/ingest_plan")
                .run("procedures/ingest_requests").send("Extract")
                .run("documents/samples").run("readings/write").copy("written", "samplesRemoved")
                .run("documents/store").run("readings/write")
                .run("procedures/ingest_readings").run("readings/write")
                .rows("procedures/ingest", Outputs.Ingested::new);
    }

    @Procedure(name = "kg.forget", mode = Mode.WRITE, eager = true)
    @Description("Removes the documents with these ids, and takes back what they added.")
    public Stream<Outputs.Forgotten> forget(
            @Name("ids") List<Object> ids,
            @Name(value = "options", defaultValue = "{}") Map<String, Object> options) {
        return writer().options(options, SOURCE).with("ids", ids)
                .run("documents/forget").run("readings/write").copy("written", "documents")
                .row(Outputs.Forgotten::new);
    }

    @Procedure(name = "kg.graph", mode = Mode.READ)
    @Description("One document's mention graph and entity graph.")
    public Stream<Outputs.Graph> graph(
            @Name("id") Object id,
            @Name(value = "options", defaultValue = "{}") Map<String, Object> options) {
        return new Steps(tx).options(options, SOURCE).with("id", id)
                .rows("procedures/graph", Outputs.Graph::new);
    }

    /** Until a model has answered, readings/write only empties documents. */
    private Steps writer() {
        return new Steps(tx).with("model", null).with("naming", null);
    }

    private Steps read(String text) {
        Object document = Map.of("text", Objects.requireNonNullElse(text, ""));
        return new Steps(tx).ask("Extract", Map.of("documents", List.of(document)));
    }
}
