package kg;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Transaction;
import org.neo4j.procedure.Context;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Mode;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.Procedure;

/** Procedures that answer questions, and their columns. */
public final class Answers {
    @Context public Transaction tx;

    @Procedure(name = "kg.diagnose", mode = Mode.READ)
    @Description("Likely causes and fixes of a symptom, with their chains and documents.")
    public Stream<Finding> diagnose(
            @Name("symptom") String symptom,
            @Name(value = "options", defaultValue = "{}") Map<String, Object> options) {
        return new Steps(tx).with("text", symptom).flow("diagnose", options, Finding::new);
    }

    @Procedure(name = "kg.search", mode = Mode.READ)
    @Description("Entities and documents, by words and by meaning.")
    public Stream<Hit> search(
            @Name("text") String text,
            @Name(value = "options", defaultValue = "{}") Map<String, Object> options) {
        return new Steps(tx).with("text", text).flow("search", options, Hit::new);
    }

    @Procedure(name = "kg.explain", mode = Mode.READ)
    @Description("The sentences behind a fact, with their confidences and model.")
    public Stream<Evidence> explain(
            @Name("fact") Object fact,
            @Name(value = "options", defaultValue = "{}") Map<String, Object> options) {
        return new Steps(tx).with("fact", fact).flow("explain", options, Evidence::new);
    }

    @Procedure(name = "kg.history", mode = Mode.READ)
    @Description("The documents about an item, and the near names that were left out.")
    public Stream<Order> history(
            @Name("item") String item,
            @Name(value = "options", defaultValue = "{}") Map<String, Object> options) {
        return new Steps(tx).with("text", item).flow("history", options, Order::new);
    }

    @Procedure(name = "kg.badActors", mode = Mode.READ)
    @Description("Orders, failures and cost by item, kind or asset.")
    public Stream<BadActor> badActors(
            @Name(value = "options", defaultValue = "{}") Map<String, Object> options) {
        return new Steps(tx).flow("badActors", options, BadActor::new);
    }

    @Procedure(name = "kg.timeBetweenFailures", mode = Mode.READ)
    @Description("The mean days between failures, by asset or by its items.")
    public Stream<Interval> timeBetweenFailures(
            @Name(value = "options", defaultValue = "{}") Map<String, Object> options) {
        return new Steps(tx).flow("timeBetweenFailures", options, Interval::new);
    }

    @Procedure(name = "kg.failureModes", mode = Mode.READ)
    @Description("Orders by asset and failure mode.")
    public Stream<AssetMode> failureModes(
            @Name(value = "options", defaultValue = "{}") Map<String, Object> options) {
        return new Steps(tx).flow("failureModes", options, AssetMode::new);
    }

    @Procedure(name = "kg.failureMode", mode = Mode.READ)
    @Description("The failure mode of a phrase.")
    public Stream<PhraseMode> failureMode(@Name("phrase") String phrase) {
        return new Steps(tx).with("text", phrase).flow("failureMode", Map.of(), PhraseMode::new);
    }

    @Procedure(name = "kg.ontology.similar", mode = Mode.READ)
    @Description("The classes nearest to one, by their TransR vectors.")
    public Stream<Similar> similar(
            @Name("class") String name,
            @Name(value = "options", defaultValue = "{}") Map<String, Object> options) {
        return new Steps(tx).with("text", name).flow("ontology.similar", options, Similar::new);
    }

    public static final class Finding {
        public String kind;
        public String status;
        public String name;
        public List<String> chain;
        public String found;
        public Long support;
        public Double score;
        public List<String> documents;
        public String evidence;
        public String basis;
    }

    public static final class Hit {
        public String kind;
        public String name;
        public String cl$ss;
        public Double score;
        public List<String> matched;
        public List<String> documents;
        public Node node;
    }

    public static final class Evidence {
        public String document;
        public String source;
        public String evidence;
        public Double confidence;
        public String factuality;
        public String model;
        public Boolean reviewed;
        public Boolean inferred;
        public List<String> path;
    }

    public static final class Order {
        public String document;
        public String source;
        public Object date;
        public String asset;
        public Double cost;
        public String text;
        public List<String> faults;
        public List<String> actions;
        public Long total;
        public List<Map<String, Object>> leftOut;
    }

    public static final class BadActor {
        public String name;
        public String cl$ss;
        public Long orders;
        public Long failures;
        public Double cost;
        public List<String> documents;
    }

    public static final class Interval {
        public String asset;
        public String item;
        public Long failures;
        public Double meanDays;
        public Object first;
        public Object last;
        public List<String> documents;
    }

    public static final class AssetMode {
        public String asset;
        public String mode;
        public Long orders;
        public List<String> faults;
        public List<String> nearest;
        public List<String> documents;
    }

    public static final class PhraseMode {
        public String mode;
        public String term;
        public Double similarity;
    }

    public static final class Similar {
        public String cl$ss;
        public Double similarity;
        public List<String> documents;
    }
}
