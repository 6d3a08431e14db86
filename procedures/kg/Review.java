package kg;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.neo4j.graphdb.Transaction;
import org.neo4j.internal.kernel.api.security.SecurityContext;
import org.neo4j.procedure.Context;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Mode;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.Procedure;

/** Procedures for verdicts. Those that write are eager, as they delete what a MATCH may yet read. */
public final class Review {
    @Context public Transaction tx;
    @Context public SecurityContext caller;

    @Procedure(name = "kg.review.next", mode = Mode.READ)
    @Description("The statements whose verdicts would teach most.")
    public Stream<Doubt> next(
            @Name(value = "options", defaultValue = "{}") Map<String, Object> options) {
        return new Steps(tx).flow("review.next", options, Doubt::new);
    }

    @Procedure(name = "kg.review.accept", mode = Mode.WRITE, eager = true)
    @Description("Confirms a statement or a mention, or a list of them.")
    public Stream<Verdict> accept(
            @Name("statement") Object statement,
            @Name(value = "options", defaultValue = "{}") Map<String, Object> options) {
        return judge(statement, "accepted", true, options);
    }

    @Procedure(name = "kg.review.reject", mode = Mode.WRITE, eager = true)
    @Description("Removes a statement or a mention, or a list of them.")
    public Stream<Verdict> reject(
            @Name("statement") Object statement,
            @Name(value = "options", defaultValue = "{}") Map<String, Object> options) {
        return judge(statement, "accepted", false, options);
    }

    @Procedure(name = "kg.review.correct", mode = Mode.WRITE, eager = true)
    @Description("Replaces a statement or a mention with a changed one.")
    public Stream<Verdict> correct(
            @Name("statement") Object statement,
            @Name("changes") Map<String, Object> changes,
            @Name(value = "options", defaultValue = "{}") Map<String, Object> options) {
        return judge(statement, "changes", changes, options);
    }

    @Procedure(name = "kg.review.add", mode = Mode.WRITE, eager = true)
    @Description("Adds a statement or a mention that the model missed.")
    public Stream<Verdict> add(
            @Name("statement") Object statement,
            @Name(value = "options", defaultValue = "{}") Map<String, Object> options) {
        return judge(statement, "accepted", true, options);
    }

    @Procedure(name = "kg.review.undo", mode = Mode.WRITE, eager = true)
    @Description("Takes back a verdict.")
    public Stream<Undone> undo(@Name("id") Object id) {
        return new Steps(tx).with("id", id).flow("review.undo", Map.of(), Undone::new);
    }

    @Procedure(name = "kg.review.list", mode = Mode.READ)
    @Description("The verdicts, oldest first.")
    public Stream<Verdict> list() {
        return new Steps(tx).flow("review.list", Map.of(), Verdict::new);
    }

    private Stream<Verdict> judge(Object given, String key, Object value, Map<String, Object> options) {
        List<?> statements = given instanceof List<?> list ? list : Collections.singletonList(given);
        List<?> judged = statements.stream().map(statement -> {
            Map<String, Object> row = new HashMap<>();
            row.put("statement", statement);
            row.put(key, value);
            return row;
        }).toList();
        return new Steps(tx).with("judged", judged).with("user", caller.subject().executingUser())
                .flow("review.judge", options, Verdict::new);
    }

    public static final class Doubt {
        public String document;
        public String head;
        public String type;
        public String tail;
        public Double confidence;
        public Long alike;
        public String evidence;
        public Map<String, Object> statement;
    }

    public static final class Verdict {
        public String id;
        public String verdict;
        public String document;
        public String source;
        public String head;
        public String type;
        public String tail;
        public String factuality;
        public String by;
        public Object at;
    }

    public static final class Undone {
        public String id;
        public String document;
        public String source;
    }
}
