version: 1
exercises:
  "12.1":
    answer: 2.5875
    tolerance: 0.005
    hint: Call field.withDeceleration(0.6), and ask the result for its length(1.5).
    mistakes:
      - {answer: 2.4375, hint: That is how far the robot travels. The field also has the margin.}
      - {answer: 1.7625, hint: "That is the unloaded robot. withDeceleration returns a new field, and leaves the old one as it was."}
      - {answer: 2.4, hint: You left out the reserve for worn brakes.}
  "12.2":
    answer: 1.17299
    tolerance: 0.005
    hint: Use highestSpeed, or solve the quadratic with the margin taken off the clearance.
    mistakes:
      - {answer: 1.26721, hint: The margin has to fit in the clearance too.}
      - {answer: 1.54919, hint: "That is braking alone. The response, the reserve and the margin need room too."}
      - {answer: 1.242, hint: That is the field's length at 1.2 m/s. Here 1.2 is the clearance.}
  "12.3":
    answer: 0.454545
    tolerance: 0.005
    hint: Set v t equal to v² / (2 a'), and divide by v.
    mistakes:
      - {answer: 0.5, hint: "Nearly. The reserve weakens the deceleration to a / (1 + r)."}
      - {answer: 0.227273, hint: "The braking distance is v² / (2 a'). You lost the 2."}
  "12.4":
    answer: 1.09752
    tolerance: 0.01
    hint: Take the response distance at 1.5 m/s off the field for 1 m/s. The robot brakes over the rest.
    mistakes:
      - {answer: 0.5, hint: "Speeds do not subtract like that. Braking takes the same amount off v² in each metre."}
      - {answer: 0.72300, hint: The robot does not brake over the whole field. The response comes first.}
      - {answer: 1.21543, hint: "The box is at the far edge, so the margin is room to brake in too."}
