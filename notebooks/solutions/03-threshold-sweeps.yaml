version: 1
exercises:
  "3.1":
    answer: [0.25, 0.95]
    tolerance: 0.001
    hint: Think of the pose that strays furthest towards the other lane. How far is it from each?
    mistakes:
      - {answer: [0.25, 1.2], hint: That upper end holds only for a robot exactly on its lane.}
      - {answer: [0.25, 0.6], hint: "At half the gap the zones begin to overlap, but no robot strays that far."}
  "3.2":
    answer: 8.816
    tolerance: 0.06
    hint: Multiply sweep.lostShare(0.1) by 100.
    mistakes:
      - {answer: 0.0882, hint: That is the share. A percentage is 100 times it.}
      - {answer: 18.310, hint: "That counts poses, so parked time weighs in. Use the share of travel."}
  "3.3":
    answer: 0.247
    tolerance: 0.002
    hint: Give log.forRobot("runner") to LogDiagnosis.of, and ask its sweep() for lossFreeAbove().
    mistakes:
      - {answer: 0.361, hint: "That is for both robots, and the picker sets it."}
      - {answer: 0.504, hint: "That is the range's upper end, where ambiguity begins."}
  "3.4":
    answer: 3.8
    tolerance: 0.01
    hint: The overlap is a strip along the wide aisle. How wide is it, and how long?
    mistakes:
      - {answer: 1.9, hint: "Each zone reaches past the middle, so the strip is twice that wide."}
      - {answer: 0, hint: "The zones meet at half the gap, not at the whole gap."}
