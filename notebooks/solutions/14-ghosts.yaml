version: 1
exercises:
  "14.1":
    answer: 3
    tolerance: 0
    hint: Call replay.with(...) with the key and false, then after().ghosts().size().
    mistakes:
      - {answer: 2, hint: "That is the replay before the change. Use after()."}
  "14.2":
    answer: inf_marked
    tolerance: 0
    hint: Each with(...) gives a comparison, so call after() on each. The worst ghost is ghosts().get(0).
    mistakes:
      - {answer: decaying, hint: "Is the window wide enough to hold the end of a 6 m beam? Set width and height too."}
      - {answer: inf_dropped, hint: "Start from withInf.after(), in which inf_is_valid is true."}
  "14.3":
    answer: 7.2
    tolerance: 0.001
    hint: Give the five decays to replay.sweepDecay(...), and ask for shortestSafe().decay().
    mistakes:
      - {answer: 7.4, hint: "That keeps the pallet, but so does a shorter decay of the list."}
      - {answer: 6.8, hint: "That has the least ghost time, but it loses a cell of the pallet."}
