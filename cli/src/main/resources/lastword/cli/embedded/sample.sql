create table orders (
  id         bigint primary key,
  customer   text not null,
  status     text not null default 'new',
  total      numeric(12,2) not null,
  attrs      jsonb,
  updated_at timestamptz(0) not null default now()
);

insert into orders (id, customer, total, attrs)
select n, (array['Ada', 'Grace', 'Edsger', 'Barbara'])[1 + n % 4], n * 37 % 10000 / 100.0,
       case when n % 5 > 0 then jsonb_build_object('items', n % 5) end
from generate_series(1, 10000) n;

analyze orders;

-- Outside public, so that it is left for the README's own connectors.
create schema store;

create table store.products (
  id       bigint primary key,
  name     text not null,
  price    numeric(8,2) not null,
  in_stock boolean not null default true
);

insert into store.products values (1, 'Kettle', 24.90), (2, 'Teapot', 18.00), (3, 'Cup', 4.50);
