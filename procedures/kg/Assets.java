package kg;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.neo4j.graphdb.Transaction;
import org.neo4j.procedure.Context;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Mode;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.Procedure;

/** Procedures for the user's own asset nodes. */
public final class Assets {
    @Context public Transaction tx;

    @Procedure(name = "kg.assets.link", mode = Mode.WRITE)
    @Description("Links documents and tags to your asset nodes, and lists the tags that match none.")
    public Stream<Unmatched> link(
            @Name(value = "options", defaultValue = "{}") Map<String, Object> options) {
        return new Steps(tx).flow("assets.link", options, Unmatched::new);
    }

    @Procedure(name = "kg.assets.unmatched", mode = Mode.READ)
    @Description("The tags that match none of your asset nodes.")
    public Stream<Unmatched> unmatched() {
        return new Steps(tx).flow("assets.unmatched", Map.of(), Unmatched::new);
    }

    public static final class Unmatched {
        public String tag;
        public Long orders;
        public List<String> documents;
    }
}
