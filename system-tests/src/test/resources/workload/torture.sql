-- Random text, which does not compress and so is stored out of line.
create function noise(kilobytes int) returns text language sql as
$$ select string_agg(md5(random()::text), '') from generate_series(1, kilobytes * 32) $$;

create function drop_slot(wanted text) returns boolean language plpgsql as $$
begin
  loop
    perform pg_terminate_backend(active_pid) from pg_replication_slots where slot_name = wanted;
    begin
      perform pg_drop_replication_slot(wanted);
      return true;
    exception
      when object_in_use then perform pg_sleep(0.02);
      when undefined_object then return false;
    end;
  end loop;
end $$;

-- One row, which tells how old a copy is.
create table pulse (id int primary key, at timestamptz);
insert into pulse values (1, now());

-- A row is seldom written twice, so a change that is lost stays lost.
create table ledger (id bigserial primary key, note text);
insert into ledger (note) select 'first load' from generate_series(1, 4000);

create table accounts (id int primary key, balance numeric(14, 2), tags text[]);
insert into accounts select g, g, '{}' from generate_series(1, 2000) g;

create table documents (id int primary key, version int, body text);
insert into documents select g, 0, noise(4) from generate_series(1, 100) g;

create table scratch (region text, id int, v float8, primary key (region, id));
insert into scratch select 'r' || g % 3, g, g from generate_series(1, 500) g;

create table shifting (id int primary key, v int);
insert into shifting select g, g from generate_series(1, 300) g;

create table parted (id int primary key, v text) partition by range (id);
create table parted_low partition of parted for values from (0) to (200);
create table parted_high partition of parted for values from (200) to (400);
insert into parted select g, 'first load' from generate_series(0, 399) g;
