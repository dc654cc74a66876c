version: 1
exercises:
  "8.1":
    answer: 8.883
    tolerance: 0.05
    hint: Add the blind part of the approach to the half circle, divide by the speed, and add the pause.
    mistakes:
      - {answer: 7.883, hint: "The marks also age while the robot pauses."}
      - {answer: 10.883, hint: "The approach ends on the circle, 0.5 m from the centre, not at the centre."}
      - {answer: 7.283, hint: "The robot is already blind for the last part of the approach."}
  "8.2":
    answer: 6.0
    tolerance: 0.05
    hint: Give study.withAssumptions(...) the assumptions assumed.withPause(2), and ask the new study for its shortestDecay().
    mistakes:
      - {answer: 4.0, hint: "That is without the pause. Assumptions are immutable, so use what withPause returns."}
      - {answer: 9.6, hint: "That is the longest decay, which the passer-by sets."}
  "8.3":
    answer: 0.2
    tolerance: 0.001
    hint: For each speed v, print study.withAssumptions(assumed.withPatience(6).withSpeed(v)).hasWindow().
    mistakes:
      - {answer: 0.1, hint: "That speed works with 10 s of patience. Lower it to 6 s."}
      - {answer: 0.3, hint: "That speed works, but so does a lower speed."}
  "8.4":
    answer: lost
    tolerance: 0
    hint: Make DecayTradeOff.of(frustum, ...) with assumed.withCamera(assumed.camera().withRange(0.6, 1.2)), and look at its at(15). Answer with the word kept or lost, in quotes.
    mistakes:
      - {answer: kept, hint: "The frustum now covers the camera's blind zone. What happens to marks in it that are not renewed?"}
