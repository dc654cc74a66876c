version: 1
exercises:
  "11.1":
    answer: 834
    tolerance: 0
    hint: Use MapDifference.of(current, MapCleaning.of(surveys.get(0)).map()).addedCells().
    mistakes:
      - {answer: 0, hint: "Without other surveys the pallets stay. Check which map is before and which is after."}
  "11.2":
    answer: [0, -0.5]
    tolerance: 0.001
    hint: The robot is half a metre ahead of the lift's centre. Which way is ahead on L2?
    mistakes:
      - {answer: [0.5, -1], hint: "That shifts the pose but does not turn it. On L2 the lift faces along y."}
      - {answer: [1.5, 8], hint: "Those are its coordinates on L1. Each floor has its own frame."}
  "11.3":
    answer: 277.8
    tolerance: 1
    hint: Both hold one byte a cell, so compare their areas.
    mistakes:
      - {answer: 2500, hint: "That is one tile. The robot holds nine."}
      - {answer: 16.7, hint: "That compares their sides. Memory goes with area."}
  "11.4":
    answer: 0.625
    tolerance: 0.001
    hint: The cell's index in occupied is old.row(11) * width + old.column(1). Divide its count by the number of surveys, (8.0 * days).
    mistakes:
      - {answer: 50, hint: "That is the count. Divide it by the number of surveys."}
      - {answer: 1, hint: "That is its highest probability of change. The question is how often it is occupied."}
