version: 1
exercises:
  "1.1":
    answer: 37.5
    tolerance: 0.001
    hint: Divide lost by poses, and multiply by 100.
    mistakes:
      - {answer: 0.375, hint: That is the share. A percentage is 100 times it.}
      - {answer: 0, hint: "lost / poses is worked out first, and both are whole numbers."}
  "1.2":
    answer: 0.158588
    tolerance: 0.0005
    hint: Square each error, take the mean, then the square root.
    mistakes:
      - {answer: 0.105, hint: That is the plain mean. Square the errors first.}
      - {answer: 0.02515, hint: That is the mean square. Take its root.}
  "1.3":
    answer: 26
    tolerance: 0.01
    hint: Add the lengths of the two legs, and divide by the speed.
    mistakes:
      - {answer: 13, hint: That is the distance in metres. Divide it by the speed.}
      - {answer: 20.248, hint: "That is the straight line, which runs through a rack. Add the two legs."}
