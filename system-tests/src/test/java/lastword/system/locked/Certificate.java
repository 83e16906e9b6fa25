package lastword.system.locked;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import lastword.local.Ports;
import lastword.system.harness.Processes;

/** A new self-signed certificate for 127.0.0.1 and no other name, in the forms that each needs. */
record Certificate(Path keystore, Path truststore, Path pem, String keyPem) {
  static final String STORE_PASSWORD = Leaks.password("store");

  private static final String OPTIONS =
      "-genkeypair -alias server -keyalg EC -dname CN=test -ext san=ip:" + Ports.HOST;

  static Certificate create(Path folder)
      throws IOException, InterruptedException, GeneralSecurityException {
    Path keystore = folder.resolve("keystore.p12");
    Path secret = Files.writeString(folder.resolve("store-password"), STORE_PASSWORD);
    Processes.run(
        Stream.of(
                List.of(Path.of(System.getProperty("java.home"), "bin", "keytool").toString()),
                List.of(OPTIONS.split(" ", -1)),
                List.of("-keystore", keystore.toString(), "-storepass:file", secret.toString()))
            .flatMap(List::stream)
            .toArray(String[]::new));
    char[] password = STORE_PASSWORD.toCharArray();
    KeyStore keys = KeyStore.getInstance(keystore.toFile(), password);

    KeyStore trusted = KeyStore.getInstance("PKCS12");
    trusted.load(null, null);
    trusted.setCertificateEntry("server", keys.getCertificate("server"));
    Path truststore = folder.resolve("truststore.p12");
    try (OutputStream out = Files.newOutputStream(truststore)) {
      trusted.store(out, password);
    }
    String certificate = pem("CERTIFICATE", keys.getCertificate("server").getEncoded());
    return new Certificate(
        keystore,
        truststore,
        Files.writeString(folder.resolve("root.crt"), certificate),
        pem("PRIVATE KEY", keys.getKey("server", password).getEncoded()));
  }

  private static String pem(String kind, byte[] bytes) {
    String lines = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(bytes);
    return "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n".formatted(kind, lines);
  }
}
