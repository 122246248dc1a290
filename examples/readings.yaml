# From this folder: etl run readings.yaml
version: 1
source:
  type: file
  path: readings.csv
processors:
  - { type: filter_rows, column: celsius, operator: ">=", value: -40.5 }
  - { type: select_columns, columns: [station, taken_at, celsius] }
  - { type: rename_columns, mapping: { celsius: temperature_c } }
sink:
  type: file
  path: out/readings.parquet
