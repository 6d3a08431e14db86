package kg;

import java.util.List;
import java.util.Map;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Relationship;

/** The columns that the procedures yield. */
public final class Outputs {
    private Outputs() {}

    public static final class Statement {
        public String head;
        public String headClass;
        public String type;
        public String tail;
        public String tailClass;
        public Double confidence;
        public String factuality;
        public String evidence;
        public Boolean inferred;
    }

    public static final class Mention {
        public String name;
        /** Java source cannot say {@code class}: the plugin's build renames this field. */
        public String cl$ss;
        public Long start;
        public Long end;
        public Double confidence;
        public String factuality;
        public String entity;
        public Long page;
    }

    public static final class Opinion {
        public String thing;
        public String aspect;
        public String opinion;
        public Boolean negated;
        public Long start;
        public String evidence;
    }

    public static final class StoredOpinions {
        public Long documents;
        public Long opinions;
        public List<String> missing;
    }

    public static final class Ingested {
        public Long documents;
        public Long mentions;
        public Long statements;
        public Long added;
        public Long changed;
        public Long unchanged;
        public Long pending;
        public Long samplesRemoved;
    }

    public static final class Forgotten {
        public Long documents;
        public List<String> missing;
    }

    public static final class Graph {
        public List<Node> nodes;
        public List<Relationship> relationships;
    }

    public static final class Status {
        public String runtime;
        public String model;
        public String device;
        public String problem;
        public Long documents;
        public Long pending;
        public Long failed;
        public Long entities;
        public Long facts;
        public Long classes;
        public Long relationTypes;
        public Long examples;
    }

    public static final class Ontology {
        public Long classes;
        public Long relationTypes;
        public Long terms;
        public Long things;
        public Long facts;
        public List<String> notes;
    }

    public static final class Job {
        public String job;
        public String kind;
        public String state;
        public String stage;
        public Double progress;
        public String message;
        public String model;
        public Map<String, Object> scores;
        public String draft;
    }
}
