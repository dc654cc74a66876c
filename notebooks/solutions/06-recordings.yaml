version: 1
exercises:
  "6.1":
    answer: 1.03338
    tolerance: 0.02
    hint: Divide the odometry's length by the true length, take 1 away, and multiply by 100.
    mistakes:
      - {answer: 0.01033, hint: That is the share. A percentage is 100 times it.}
      - {answer: 101.033, hint: That is the whole length as a percentage. Give only the excess.}
      - {answer: 1.3264, hint: "That is the localised path, which its jumps lengthen. Use the odometry."}
  "6.2":
    answer: [15.455102, 8.650711]
    tolerance: 0.01
    hint: Read the chain "/tf:map.laser", and take the position of poseAt(70).
    mistakes:
      - {answer: [15.655101, 8.651197], hint: That is base_link. The laser is mounted ahead of it.}
      - {answer: [15.855101, 8.651197], hint: "The laser's offset is in the robot's frame, and the robot is heading west."}
      - {answer: [7.52455, -12.69329], hint: That is in the odom frame. Start the chain at map.}
  "6.3":
    answer: 8
    tolerance: 0.001
    hint: Try motionError(odometry, s) for s = 1, 2, 3 and so on.
    mistakes:
      - {answer: 9, hint: That is the first span whose error is over the limit.}
      - {answer: 2, hint: That is the localised trajectory. The robot has only its odometry now.}
  "6.4":
    answer: 0.096287
    tolerance: 0.002
    hint: Take the ATE of truth.shifted(0.2) against truth, with Alignment.NONE.
    mistakes:
      - {answer: 0.1, hint: "A good estimate, but the robot also turns on the spot. Measure it."}
      - {answer: 0.090054, hint: An alignment hides part of the error. A localiser is judged without one.}
      - {answer: 0, hint: "The poses are perfect, but each is compared with the truth of another moment."}
  "6.5":
    answer: 0.0302
    tolerance: 0.002
    hint: Keep the scans of health.scans() whose time() is from 47 to 57, and take the largest positionError().
    mistakes:
      - {answer: 0.42, hint: That is the largest error of the whole tour. Keep only the scans from 47 to 57 s.}
