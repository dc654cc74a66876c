version: 1
exercises:
  "10.1":
    answer: 4
    tolerance: 0.01
    hint: Write out the tries and recoveries in order. Under Lyrical the goal ends when the last recovery finishes.
    mistakes:
      - {answer: 7, hint: That is a RoundRobin that wraps. Choose the release with withRelease.}
      - {answer: 5, hint: "No try follows the back-up: finishing the last child fails, even if it succeeded."}
      - {answer: 6, hint: Six is the number of retries allowed. They are not all used.}
  "10.2":
    answer: 14.14
    tolerance: 0.05
    hint: List what runs before each of the six retries. The clearing of both costmaps is one of them. A back-up takes its distance divided by its speed.
    mistakes:
      - {answer: 12.57, hint: That is one round of four recoveries. Six retries go on to a second clearing and spin.}
      - {answer: 19.14, hint: Seven tries have only six recoveries between them.}
      - {answer: 75.42, hint: "A retry runs one recovery, not all four."}
  "10.3":
    answer: 0.72
    tolerance: 0.05
    hint: Use drive.withPoseError(point(0.5, 0)).run(start, pick).missedBy().
    mistakes:
      - {answer: 0.5, hint: The robot also stops as soon as it believes itself within the goal tolerance. Run it.}
      - {answer: 0.21, hint: "That is the miss without an error. withPoseError returns a new drive, so run that one."}
  "10.4":
    answer: 0
    tolerance: 0.01
    hint: Use drive.withObjects(box).run(start, pick).recoveries().size(), and compare the decay with the time that the controller stands still.
    mistakes:
      - {answer: 2, hint: That is the run with the long memory. Here the mark expires by itself.}
      - {answer: 1, hint: A recovery needs a failure. Does the controller give up before the mark expires?}
