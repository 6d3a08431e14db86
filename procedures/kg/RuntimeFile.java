package kg;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Properties;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * The runtime's address and token. The token stays in Java, because a query's parameters show in
 * SHOW TRANSACTIONS: APOC gets a signature that is good for one request, once, within a minute.
 */
record RuntimeFile(String url, String token) {
    private static final String SETTING = "kg.runtime.file";

    /** Read for each call, so that the runtime can move while Neo4j runs. */
    static RuntimeFile read() {
        String path = System.getProperty(SETTING);
        if (path == null) {
            throw new KgException("Neo4j has not been told where the model runtime is; "
                    + "add the setting that `kg plugin build` prints, and restart Neo4j.");
        }
        Properties values = new Properties();
        try (Reader reader = Files.newBufferedReader(Path.of(path))) {
            values.load(reader);
        } catch (IOException error) {
            throw new KgException("Neo4j cannot read " + path
                    + "; run `kg plugin build`, and let Neo4j's user read that file.");
        }
        return new RuntimeFile(values.getProperty("url", ""), values.getProperty("token", "none"));
    }

    String sign(String method, String body) {
        String stamp = (Instant.now().getEpochSecond() + 60) + "-" + UUID.randomUUID();
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(token.getBytes(UTF_8), mac.getAlgorithm()));
            byte[] signed = (stamp + "\n" + method + "\n" + body).getBytes(UTF_8);
            return "Signature " + stamp + "." + HexFormat.of().formatHex(mac.doFinal(signed));
        } catch (GeneralSecurityException error) {
            throw new IllegalStateException(error);
        }
    }
}
