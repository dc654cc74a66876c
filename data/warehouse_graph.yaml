# An Open-RMF nav graph of the warehouse, in metres.
building_name: warehouse
levels:
  L1:
    vertices:
      - [2.5, 1.5, {name: dock, is_charger: true}]
      - [21.5, 1.5, {name: packing}]
      - [21.5, 5.0, {}]
      - [21.5, 7.85, {}]
      - [21.5, 8.65, {}]
      - [21.5, 12.5, {name: inbound}]
      - [2.5, 12.5, {name: outbound, is_charger: true}]
      - [2.5, 8.65, {}]
      - [2.5, 7.85, {}]
      - [2.5, 5.0, {}]
      - [12.0, 5.0, {name: pick}]
    lanes:
      # The ring road, both ways.
      - [0, 1, {}]
      - [1, 0, {}]
      - [1, 2, {}]
      - [2, 1, {}]
      - [2, 3, {}]
      - [3, 2, {}]
      - [3, 4, {}]
      - [4, 3, {}]
      - [4, 5, {}]
      - [5, 4, {}]
      - [5, 6, {}]
      - [6, 5, {}]
      - [6, 7, {}]
      - [7, 6, {}]
      - [7, 8, {}]
      - [8, 7, {}]
      - [8, 9, {}]
      - [9, 8, {}]
      - [9, 0, {}]
      - [0, 9, {}]
      # The narrow aisle, both ways.
      - [9, 10, {}]
      - [10, 9, {}]
      - [10, 2, {}]
      - [2, 10, {}]
      # The wide aisle: one lane eastward, one westward.
      - [8, 3, {}]
      - [4, 7, {}]
