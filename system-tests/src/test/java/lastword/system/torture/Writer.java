package lastword.system.torture;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/** One application's transactions. In them, {@code <n>} stands for a random number below n. */
@SuppressWarnings("ImmutableEnumChecker") // Its list is from List.of.
enum Writer {
  PULSE(250, "update pulse set at = now()"),
  LEDGER(
      120,
      "insert into ledger (note) select 'n<1000000>' from generate_series(0, <4>)",
      "insert into ledger (note) values ('kept'); savepoint s; insert into ledger (note) values"
          + " ('undone'); rollback to s",
      "update ledger set note = note || '+' where id = (select max(id) - <3000> from ledger)",
      "delete from ledger where id = (select max(id) - <3000> from ledger)",
      "delete from ledger where id in (select id from ledger where id < (select max(id) - 8000 from"
          + " ledger) limit 50)"),
  ACCOUNTS(
      120,
      "insert into accounts values (<3000>, <100000> / 100.0, '{a,\"b c\"}') on conflict (id) do"
          + " update set balance = excluded.balance",
      "insert into accounts values (<20>, 0, null) on conflict (id) do update set balance ="
          + " accounts.balance + 1",
      "insert into accounts select g, 1, '{}' from (select <3000> f) s, generate_series(f, f + 5) g"
          + " on conflict do nothing",
      "update accounts set balance = balance + 1 where id % 300 = <300>",
      "update accounts set id = <3000> where id = <3000>",
      "delete from accounts where id in (<3000>, <3000>, <20>)"),
  DOCUMENTS(
      500,
      "insert into documents values (<150>, 0, noise(3 + <20>)) on conflict (id) do update set body"
          + " = excluded.body",
      "update documents set version = version + 1 where id in (<150>, <150>, <150>)",
      "update documents set id = <150> where id = <150>",
      "update documents set body = noise(300) where id = <150> and id < 10",
      "delete from documents where id = <150>"),
  LONG(
      1000,
      "insert into ledger (note) values ('began'); select pg_sleep(<8>); insert into ledger (note)"
          + " values ('ended')",
      "insert into accounts values (5000 + <100>, 0, null) on conflict (id) do update set balance ="
          + " <999>; select pg_sleep(<8>); delete from accounts where id = 5000 + <100>",
      "insert into ledger (note) select 'undone' from generate_series(1, 500); select"
          + " pg_sleep(<3>); rollback",
      "update accounts set tags = array['t<100>'] where id % 2 = <2>"),
  SUNDRY(
      200,
      "insert into scratch values ('r<3>', <700>, random()) on conflict (region, id) do update set"
          + " v = excluded.v",
      "insert into shifting values (<400>, <1000>) on conflict (id) do update set v = excluded.v",
      "delete from shifting where id = <400>",
      "insert into parted values (<400>, 'v<1000>') on conflict (id) do update set v = excluded.v",
      "update parted set id = <400> where id = <400>"),
  TRUNCATE(
      20_000,
      "truncate scratch",
      "truncate scratch; insert into scratch select 'r<3>', g, g from generate_series(1, <600>) g",
      "truncate parted_low"),
  DDL(
      6000,
      "alter table shifting add column if not exists extra int default <100>",
      "alter table shifting add column if not exists extra text; update shifting set extra ="
          + " '<100>' where id < 50",
      "alter table shifting drop column if exists extra",
      "alter table shifting drop column if exists other; alter table shifting add column if not"
          + " exists extra int; alter table shifting rename extra to other",
      "alter table shifting alter v type numeric(12, 2) using v + 0.25",
      "alter table shifting alter v type int using v + 1",
      "create table next (id int primary key, v int); insert into next select id, v from shifting"
          + " where id % 7 <> <7>; drop table shifting; alter table next rename to shifting",
      "alter table parted detach partition parted_high; delete from parted_high where id % 5 = <5>;"
          + " alter table parted attach partition parted_high for values from (200) to (400)",
      "vacuum full shifting");

  private static final Pattern NUMBER = Pattern.compile("<(\\d+)>");

  private final int meanPauseMillis;
  private final List<String> transactions;

  Writer(int meanPauseMillis, String... transactions) {
    this.meanPauseMillis = meanPauseMillis;
    this.transactions = List.of(transactions);
  }

  String next(Random random) {
    return NUMBER
        .matcher(transactions.get(random.nextInt(transactions.size())))
        .replaceAll(bound -> String.valueOf(random.nextInt(Integer.parseInt(bound.group(1)))));
  }

  long pauseMillis(Random random) {
    return random.nextInt(2 * meanPauseMillis);
  }
}
