# The part of an EasyFullControl fleet config that navlab reads, with one deliberate mistake.
rmf_fleet:
  name: carriers
  max_merge_waypoint_distance: 0.001
  max_merge_lane_distance: 0.3
  lane_merge_distance: 0.5  # The mistake: Open-RMF never reads this key.
  robots:
    picker: {charger: dock}
    runner: {charger: outbound}
