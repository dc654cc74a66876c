# Docks, goals and zones of the warehouse, in the frame of warehouse_map.yaml: metres and radians.
version: 1
map: "82f313852b92d860"
docks:
  dock: [2.5, 1.5, 3.1416]
goals:
  packing: [21.5, 1.5, 0.0]
  inbound: [21.5, 12.5, 1.5708]
  outbound: [2.5, 12.5, 1.5708]
  pick: [12.0, 5.0, 0.0]
zones:
  stairs:
    kind: keep_out
    polygon: [[22.5, 6.0], [24.0, 6.0], [24.0, 9.0], [22.5, 9.0]]
  packing_area:
    kind: speed
    limit: 0.25
    polygon: [[17.0, 0.0], [24.0, 0.0], [24.0, 3.0], [17.0, 3.0]]
