version: 1
exercises:
  "13.1":
    answer: 0.4606
    tolerance: 0.005
    hint: The range runs from sweep.lossFreeAbove() to sweep.unambiguousUpTo().
    mistakes:
      - {answer: 0.3012, hint: That is half the range's width. Add its lower end.}
      - {answer: 0.1594, hint: "That is the range's lower end. With any larger error, a pose is then on no lane."}
  "13.2":
    answer: 1.45
    tolerance: 0.01
    hint: Solve the last row for W, with e twice the worst error.
    mistakes:
      - {answer: 1.025, hint: That keeps the corridor open. A robot in its middle needs the error on each side.}
      - {answer: 0.8206, hint: That uses the RMSE. A robot gets stuck at its worst error.}
  "13.3":
    answer: 36
    tolerance: 0.2
    hint: Multiply sweep.ambiguousShare(0.9) by 100.
    mistakes:
      - {answer: 0.36, hint: That is the share. A percentage is 100 times it.}
      - {answer: 0, hint: "No pose is off the lanes there, but the question is about poses on two lanes."}
