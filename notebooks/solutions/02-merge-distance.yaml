version: 1
exercises:
  "2.1":
    answer: 0.44
    tolerance: 0.001
    hint: Take the dot product of p − A and B − A, and divide by the lane's length squared.
    mistakes:
      - {answer: 2.2, hint: That is metres along the lane. Divide by its length once more.}
      - {answer: 11, hint: That is the dot product alone. Divide by the length squared.}
      - {answer: 0.6, hint: Measure the point from the lane's entry and not from the origin.}
  "2.2":
    answer: 0.21
    tolerance: 0.001
    hint: Each lane joins when the threshold reaches the distance to its line.
    mistakes:
      - {answer: 0.04, hint: That admits only the lower lane.}
      - {answer: 0.125, hint: That is for a pose midway. This one is farther from the upper lane.}
      - {answer: 0.25, hint: That is the gap between the lanes. This pose is a little nearer to the upper one.}
  "2.3":
    answer: beyond_endpoint
    tolerance: 0
    hint: "Work out u for this pose, or give floor.locate(point(2.2, 0), defaults.withLaneDistance(0.5)).cause()."
    mistakes:
      - {answer: on_lane, hint: "It is on the lane's line, but does its projection fall between the ends?"}
      - {answer: on_waypoint, hint: "Waypoints have their own threshold, and its default is 1 mm."}
      - {answer: lateral_offset, hint: It has no sideways offset at all. Look at u.}
  "2.4":
    answer: 0.5
    tolerance: 0.002
    hint: The adapter retries with wider distances before it gives up. Which is the widest?
    mistakes:
      - {answer: 0.05, hint: "There compute_plan_starts first fails, but the adapter retries."}
      - {answer: 0.25, hint: There is one more retry after five times the distance.}
