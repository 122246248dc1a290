-- Works in SQLite and in PostgreSQL.
create table customers (id bigint primary key, email text not null);
create table products (sku text primary key, name text not null, price numeric(12, 2) not null);
create table orders (id bigint primary key, customer_id bigint not null references customers, ordered_on date not null);
create table order_items (
  order_id bigint not null references orders,
  line integer not null,
  sku text not null references products,
  quantity integer not null check (quantity > 0),
  primary key (order_id, line)
);
