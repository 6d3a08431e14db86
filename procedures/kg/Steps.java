package kg;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.neo4j.graphdb.QueryExecutionException;
import org.neo4j.graphdb.Result;
import org.neo4j.graphdb.Transaction;
import org.neo4j.kernel.api.exceptions.Status;

/**
 * Runs files from cypher/ in the caller's transaction. The columns of one step are the parameters
 * of the next, and a value in a column named {@code error} stops the procedure with that message.
 */
final class Steps {
    private static final Map<String, String> FILES = new ConcurrentHashMap<>();

    private final Transaction tx;
    private final Map<String, Object> values = new HashMap<>();

    Steps(Transaction tx) {
        this.tx = tx;
    }

    Steps with(String name, Object value) {
        values.put(name, value);
        return this;
    }

    Object get(String name) {
        return values.get(name);
    }

    /** Gives a value a second name. */
    Steps copy(String from, String to) {
        return with(to, get(from));
    }

    /** Checks the options, and makes each of them a parameter. */
    Steps options(Map<String, Object> given, Object defaults) {
        with("given", given).with("defaults", defaults).run("procedures/options");
        return spread("options");
    }

    private Steps spread(String map) {
        ((Map<?, ?>) get(map)).forEach((name, value) -> with((String) name, value));
        return this;
    }

    /** Runs one of cypher/flows.json. A step that begins with a capital is a runtime method. */
    <T> Stream<T> flow(String name, Map<String, Object> given, Supplier<T> output) {
        with("flows", text("flows.json")).with("flow", name).run("procedures/flow");
        spread("constants").options(given, get("defaults"));
        List<String> steps = ((List<?>) get("steps")).stream().map(String::valueOf).toList();
        for (String step : steps.subList(0, steps.size() - 1)) {
            if (Character.isUpperCase(step.charAt(0))) {
                ask(step, get("request"));
            } else {
                run(step);
            }
        }
        return rows(steps.get(steps.size() - 1), output);
    }

    Steps run(String file) {
        execute(file, values).forEach(values::putAll);
        return this;
    }

    /** Sends one request to the runtime. */
    Steps ask(String method, Object request) {
        return with("request", request).run("procedures/request").send(method);
    }

    /** Sends each of {@code requests}, and sets {@code replies} and the last {@code reply}. */
    Steps send(String method) {
        if (trySend(method).get("problem") instanceof String problem) {
            throw new KgException(problem);
        }
        return this;
    }

    /** As {@link #send}, but a failure only sets {@code problem}. */
    Steps trySend(String method) {
        List<Object> replies = new ArrayList<>();
        with("replies", replies).with("problem", null);
        for (Object body : (List<?>) get("requests")) {
            RuntimeFile runtime = RuntimeFile.read();
            values.putAll(execute("procedures/call", Map.of("url", runtime.url(), "method", method,
                    "body", body, "signature", runtime.sign(method, (String) body))).get(0));
            if (get("problem") != null) {
                break;
            }
            replies.add(get("reply"));
        }
        return this;
    }

    /** A field of the last reply. */
    Object reply(String name) {
        return ((Map<?, ?>) get("reply")).get(name);
    }

    <T> Stream<T> rows(String file, Supplier<T> output) {
        return execute(file, values).stream().map(row -> fill(output.get(), row));
    }

    /** The values so far, as one row. */
    <T> Stream<T> row(Supplier<T> output) {
        return Stream.of(fill(output.get(), values));
    }

    private static <T> T fill(T output, Map<String, Object> columns) {
        try {
            for (Field field : output.getClass().getFields()) {
                field.set(output, columns.get(field.getName()));
            }
            return output;
        } catch (IllegalAccessException error) {
            throw new IllegalStateException(error);
        }
    }

    private List<Map<String, Object>> execute(String file, Map<String, Object> parameters) {
        String query = text(file + ".cypher");
        // Neo4j converts every parameter that it is given, and some of these are large.
        Map<String, Object> used = new HashMap<>(parameters);
        used.keySet().removeIf(name -> !query.contains("$" + name));
        try (Result result = tx.execute(query, used)) {
            List<Map<String, Object>> rows = result.stream().toList();
            if (!rows.isEmpty() && rows.get(0).get("error") instanceof String message) {
                throw new KgException(message);
            }
            return rows;
        } catch (QueryExecutionException error) {
            // Drivers retry a deadlock only if its status reaches them.
            Status status = Status.statusCodeOf(error);
            throw status == null ? error : new KgException(error.getMessage(), status, error);
        }
    }

    private static String text(String file) {
        return FILES.computeIfAbsent(file, Steps::load);
    }

    private static String load(String file) {
        try (InputStream stream = Steps.class.getResourceAsStream("cypher/" + file)) {
            return new String(stream.readAllBytes(), UTF_8);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
