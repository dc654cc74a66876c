# Which map each robot holds: a copy of its map, relative to this file, or the fingerprint that it reported.
version: 1
robots:
  robot_1: warehouse_map.yaml
  robot_2: "82f313852b92d860"
  robot_3: warehouse_survey_1.yaml
