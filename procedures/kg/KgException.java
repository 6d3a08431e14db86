package kg;

import org.neo4j.kernel.api.exceptions.Status;

/** An error that Neo4j shows as it is, with no Java class name before it. */
final class KgException extends RuntimeException implements Status.HasStatus {
    private static final long serialVersionUID = 1;

    private final transient Status status;

    KgException(String message) {
        this(message, Status.Procedure.ProcedureCallFailed, null);
    }

    KgException(String message, Status status, Throwable cause) {
        // Neo4j uses the message as a format.
        super(message.replace("%", "%%"), cause);
        this.status = status;
    }

    @Override
    public Status status() {
        return status;
    }
}
