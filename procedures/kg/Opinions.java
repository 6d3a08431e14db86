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

/** Procedures for what texts say is good or bad. */
public final class Opinions {
    @Context public Transaction tx;

    @Procedure(name = "kg.opinions", mode = Mode.READ)
    @Description("The (thing, aspect, opinion) triples in a text. Stores nothing.")
    public Stream<Outputs.Opinion> find(
            @Name("text") String text,
            @Name(value = "options", defaultValue = "{}") Map<String, Object> options) {
        Steps steps = new Steps(tx).options(options, Map.of("pipeline", ""));
        Object documents = List.of(Map.of("text", Objects.requireNonNullElse(text, "")));
        return steps.ask("Opinions", Map.of("documents", documents, "pipeline", steps.get("pipeline")))
                .rows("opinions/find", Outputs.Opinion::new);
    }

    @Procedure(name = "kg.opinions.store", mode = Mode.WRITE)
    @Description("Stores the opinions in the documents with these ids, with their evidence.")
    public Stream<Outputs.StoredOpinions> store(
            @Name("ids") List<Object> ids,
            @Name(value = "options", defaultValue = "{}") Map<String, Object> options) {
        Steps steps = new Steps(tx).options(options, Map.of("pipeline", "", "source", "default"))
                .with("ids", ids).run("opinions/documents");
        return steps.ask("Opinions", steps.get("request"))
                .rows("opinions/write", Outputs.StoredOpinions::new);
    }
}
