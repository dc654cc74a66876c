version: 1
exercises:
  "4.1":
    answer: 0.189385
    tolerance: 0.001
    hint: Which alignment in the table also fits a scale? Give it to Ate.of(loop, mono, ...).
    mistakes:
      - {answer: 5.189333, hint: A rigid fit cannot undo a wrong scale.}
      - {answer: 9.445638, hint: That fits the scale alone. The frame is unknown too.}
      - {answer: 7.511978, hint: That is the error without any alignment.}
  "4.2":
    answer: 0.218125
    tolerance: 0.001
    hint: Ask whether the robot is hurt by the offset. If it is, the report must keep it.
    mistakes:
      - {answer: 0.053656, hint: "Alignment removed the offset from your number, but not from the robot."}
      - {answer: 0.2, hint: That is the offset alone. The localiser's own error comes on top.}
  "4.3":
    answer: -0.012514
    tolerance: 0.001
    hint: The room is 1.0 / 2 - 0.3, which is half the aisle less the radius. Subtract inMap.statistics().max().
    mistakes:
      - {answer: 0.144841, hint: That uses the RMSE. A robot collides at its largest error.}
      - {answer: 0.187486, hint: That is the room on both sides together. Only one side helps.}
      - {answer: -0.512514, hint: "In Java 1 / 2 is 0. Write 1.0 / 2."}
  "4.4":
    answer: 0.010288
    tolerance: 0.00005
    hint: Use Rpe.of with Delta.seconds, and withAllPairs.
    mistakes:
      - {answer: 0.0012096, hint: "That is two frames, not two seconds."}
      - {answer: 0.0218407, hint: "That is two metres, not two seconds."}
      - {answer: 0.0103975, hint: Those pairs follow each other. Start one at every pose.}
  "4.5":
    answer: 0.057642
    tolerance: 0.0005
    hint: Print Ate.of(truth, received, Alignment.NONE).suspects(). The table of suspects gives the fix.
    mistakes:
      - {answer: 20.602759, hint: That is the error before the fix.}
      - {answer: 0.055833, hint: "That is aligned. The run is in the map's frame, so use Alignment.NONE."}
      - {answer: 0.055159, hint: That is the whole run of the lesson. Score the run that you received.}
