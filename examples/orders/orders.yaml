# Order files land in inbox/. Each row is split over four tables, and each file loads exactly once.
# From this folder, after creating the tables of schema.sql: SHOP_DB=sqlite:shop.db etl run orders.yaml
version: 1
source:
  type: file
  path: inbox/*.csv
  incremental: true
  watch: true
processors:
  - type: map_table
    produces: order_items
    depends_on: [orders, products]
    key: [order_id, line]
    columns: { order_id: order_id, line: line, sku: sku, quantity: quantity }
  - type: map_table
    produces: orders
    depends_on: [customers]
    key: [id]
    columns: { id: order_id, customer_id: customer_id, ordered_on: order_date }
  - type: map_table
    produces: customers
    key: [id]
    columns: { id: customer_id, email: email }
  - type: map_table
    produces: products
    key: [sku]
    columns: { sku: sku, name: product, price: price }
sink:
  type: sql
  url: "${SHOP_DB}"
