package lastword.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Map;
import java.util.concurrent.FutureTask;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

class FailuresTest {
  private static final byte[] LOOPBACK = {127, 0, 0, 1};

  @ParameterizedTest
  @CsvSource({
    "08006,true",
    "40P01,true",
    "53100,true",
    "57P01,true",
    "25006,true",
    "55P03,true",
    "08004,false",
    "28P01,false",
    "42501,false",
    "22001,false",
    "55000,false"
  })
  void onlyWhatNeedsNoOnesHelpPasses(String state, boolean passes) {
    assertThat(Failures.passes(new IllegalStateException(new SQLException("", state))))
        .isEqualTo(passes);
  }

  @Test
  void aPoolsTimeoutPassesUnlessItHidesARefusedLogin() {
    SQLException timeout = new SQLTransientConnectionException("no connection");
    assertThat(Failures.passes(timeout)).isTrue();

    timeout.initCause(fromServer("C28P01\0Mno\0"));
    assertThat(Failures.passes(timeout)).isFalse();
  }

  @Test
  void aMessageLeavesOutTheRowThatPostgresQuotes() {
    SQLException failure =
        fromServer("SERROR\0C23505\0Mduplicate key\0DKey (email)=(hush) exists.\0");

    assertThat(failure.getMessage()).contains("hush");
    assertThat(Failures.explain(Endpoint.of("postgres://me:hush@db/shop", null, null), failure))
        .isEqualTo("Postgres at db:5432/shop: duplicate key.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          22P02 | invalid input syntax for type uuid: "hush"     | invalid input syntax for type uuid
          22003 | value "9\\nhush" hush" is out of range for int  | value ... is out of range for int
          22003 | Wert »hush« ist außerhalb des Bereichs         | Wert ... ist außerhalb des Bereichs
          22008 | date field value out of range: 1999-13-01      | date field value out of range
          42601 | syntax error in tsvector: "hush"               | syntax error in tsvector
          23514 | new row violates check constraint "positive"   | new row violates check constraint "positive"
          """)
  void aMessageLeavesOutTheValueThatATypeRefused(String state, String said, String shown) {
    SQLException failure = fromServer("C" + state + "\0M" + said.replace("\\n", "\n") + "\0");

    assertThat(Failures.message(failure)).isEqualTo(shown);
  }

  @Test
  void aServerThatGoesAwayDuringTheTlsHandshakeIsTriedAgain() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getByAddress(LOOPBACK))) {
      FutureTask<Long> served =
          new FutureTask<>(
              () -> {
                try (Socket client = server.accept()) {
                  client.getInputStream().readNBytes(8);
                  client.getOutputStream().write('S');
                  client.shutdownOutput();
                  return client.getInputStream().transferTo(OutputStream.nullOutputStream());
                }
              });
      new Thread(served).start();
      String url = "postgres://127.0.0.1:" + server.getLocalPort() + "/shop?sslmode=require";

      Throwable failure = catchThrowable(() -> Endpoint.of(url, "me", "p").connect(Map.of()));

      assertThat(failure).hasCauseInstanceOf(SSLHandshakeException.class);
      assertThat(Failures.passes(failure)).isTrue();
      assertThat(served.get()).isPositive();
    }
  }

  private static SQLException fromServer(String fields) {
    return new PSQLException(new ServerErrorMessage(fields));
  }
}
