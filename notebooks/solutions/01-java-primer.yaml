version: 1
exercises:
  "1.1":
    answer: 37.5
    tolerance: 0.001
    hint: Multiply lost by 100.0, then divide by poses.
    mistakes:
      - {answer: 0.375, hint: That is the fraction. Multiply it by 100.}
      - {answer: 0, hint: "lost / poses comes first, and drops the fraction. Start with 100.0 * lost."}
  "1.2":
    answer: 0.158588
    tolerance: 0.0005
    hint: Square each error, take the mean, then the square root.
    mistakes:
      - {answer: 0.105, hint: That is the plain mean. Square the errors first.}
      - {answer: 0.02515, hint: That is the mean square. Take its square root.}
  "1.3":
    answer: 26
    tolerance: 0.01
    hint: Add the lengths of the two straight parts, and divide by the speed.
    mistakes:
      - {answer: 13, hint: That is the distance in metres. Divide it by the speed.}
      - {answer: 20.248, hint: "That is the direct line from dock to (12, 5). The robot drives through (2.5, 5)."}
