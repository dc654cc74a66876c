version: 1
exercises:
  "7.1":
    answer: 3.5
    tolerance: 0.01
    hint: Ages are checked only at updates, and a voxel is removed once it is older than the decay. Or ask a DecayBench for its clearedAfterSeconds().
    mistakes:
      - {answer: 3.0, hint: "At an age of exactly 3 s the life left is zero, which is not below zero. Wait one more update."}
      - {answer: 3.2, hint: "That is for five updates a second. Set update_frequency to 2."}
  "7.2":
    answer: 0.0583
    tolerance: 0.002
    hint: Take the ray to the farthest floor point, and find its height 0.5 m from the camera.
    mistakes:
      - {answer: 0.1, hint: "That is the camera's own height. Every ray to the floor descends from there."}
      - {answer: 0.0417, hint: "That is how far the ray has fallen. How high is it still?"}
  "7.3":
    answer: [2, 0]
    tolerance: 0
    hint: Call the exercise's box wall. Start from Scenario.of(Scene.of(parcel.during(0, 6), wall)).withDuration(26), with the sensor camera.withFloorPoints().withRange(0.25, 2). Run it on each of the two settings, and give at(26).ghostCells().size().
    mistakes:
      - {answer: [2, 2], hint: "It takes rays to both the wall and the floor. Check the camera's range, and its floor points."}
      - {answer: [0, 0], hint: "Run the first settings. A point that the source drops for its height casts no ray either."}
  "7.4":
    answer: NEVER_CLEARS
    tolerance: 0
    hint: Run DecayBench.of(stale.with(...)) and give its outcome().
    mistakes:
      - {answer: CLEARS, hint: "STVL measures a cloud's age against the newest cloud, not the clock. What if none arrives?"}
      - {answer: NEVER_MARKS, hint: "The clouds still arrive and mark. The question is whether the last one ever leaves."}
