version: 1
exercises:
  "9.1":
    answer: 0.25
    tolerance: 0.011
    hint: The error has to cover the strip that is left for the robot's centre.
    mistakes:
      - {answer: 0.125, hint: "That is the clearance on one side. The planner moves over, so the error must use up both."}
      - {answer: 0.55, hint: "The centre keeps a radius from each of the two walls."}
  "9.2":
    answer: 0.2
    tolerance: 0.01
    hint: Pass global.with("robot_radius", 0.4) to RouteClosure.of, and read error().getAsDouble().
    mistakes:
      - {answer: 0.4, hint: "That is the old robot. Settings are immutable, so use the value that with returns."}
      - {answer: 0.3, hint: "The radius grows by 0.1 m towards both walls."}
  "9.3":
    answer: 0.1
    tolerance: 0.01
    hint: Which radius blocks a cell, and which only makes it costly?
    mistakes:
      - {answer: 0.4, hint: "Use pinched, not warehouse. Only the inscribed radius blocks cells, and that has not changed."}
  "9.4":
    answer: 0.99
    tolerance: 0.015
    hint: The aisle runs along x, and score takes the believed pose.
    mistakes:
      - {answer: 0.0, hint: "Try it. What does the scan look like a metre further along?"}
      - {answer: 0.5, hint: "That is an error across the aisle. Move the pose along x."}
