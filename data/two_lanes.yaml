# An Open-RMF nav graph: two one-way lanes, 2 m long and 0.25 m apart.
building_name: two_lanes
levels:
  L1:
    vertices:
      - [0, 0, {name: A0}]
      - [2, 0, {name: B0}]
      - [0, 0.25, {name: A1}]
      - [2, 0.25, {name: B1}]
    lanes:
      - [0, 1, {}]  # lower
      - [2, 3, {}]  # upper
