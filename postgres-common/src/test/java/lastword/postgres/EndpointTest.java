package lastword.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          postgres://me:pw@db/shop                           | db:5432/shop        | me  | pw
          ' POSTGRESQL://me@db:6543/shop '                   | db:6543/shop        | me  |
          postgres://me:p%40+w@db/my%20shop                  | db:5432/my shop     | me  | p@+w
          postgres://me:p@s/s#w:d@db/shop                    | db:5432/shop        | me  | p@s/s#w:d
          postgres://me@[::1]:1,b/shop                       | [::1]:1,b:5432/shop | me  |
          postgres://me@                                     | localhost:5432/me   | me  |
          postgres:///?host=db&port=7&dbname=shop&user=you   | db:7/shop           | you |
          jdbc:postgresql://db/shop?user=me&password=a+b%26c | db:5432/shop        | me  | a b&c
          """)
  void readsLibpqAndJdbcUrls(String url, String place, String user, String password) {
    Endpoint endpoint = Endpoint.of(url, null, null);

    assertThat(endpoint).hasToString(place);
    assertThat(endpoint.user()).isEqualTo(user);
    assertThat(endpoint.password()).isEqualTo(password);
  }

  @Test
  void aLoginBesideTheUrlWinsUnlessItIsEmpty() {
    Endpoint endpoint = Endpoint.of("postgres://me:pw@db/shop", "you", "");

    assertThat(endpoint.user()).isEqualTo("you");
    assertThat(endpoint.password()).isEqualTo("pw");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "host=db password=hush",
        "postgres://me:hush@db:99999/shop",
        "postgres://me:hush%@db/shop",
        "postgres://me:hush/shop",
        "postgres://db/shop&password=hush",
        "jdbc:postgresql://db/shop;user=me;Password=hush",
        "postgres://db/shop?user=me?password=hush",
        "postgres://db/shop?sslmode=require;password=hush",
        "postgres://me:hush@%2Fvar%2Frun/shop"
      })
  void aBadUrlIsRefusedWithoutQuotingIt(String url) {
    assertThatThrownBy(() -> Endpoint.of(url, null, null))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("Write it as")
        .hasMessageNotContaining("hush");
  }
}
