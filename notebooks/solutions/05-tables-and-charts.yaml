version: 1
exercises:
  "5.1":
    answer: 20.9964
    tolerance: 0.05
    hint: Count the rows of the narrow aisle where the abs() of dy is above 0.1. Multiply by 100.0, then divide by that aisle's rowCount().
    mistakes:
      - {answer: 25.9786, hint: That counts the whole error. Only dy lies across the aisle.}
      - {answer: 5.2351, hint: "Divide by the poses in the aisle, not by those of the whole run."}
      - {answer: 20, hint: "Java divides whole numbers without a remainder. Multiply by 100.0 first."}
      - {answer: 0.209964, hint: That is the share. A percentage is 100 times it.}
  "5.2":
    answer: 0.047042
    tolerance: 0.0005
    hint: Take the mean of dy in the narrow aisle.
    mistakes:
      - {answer: 0.056230, hint: Keep the sign. Errors to the left and to the right should cancel.}
      - {answer: 0.072335, hint: "That is the mean of the error's length, which has no side."}
      - {answer: 0.029093, hint: That is along the aisle. Across it is y.}
  "5.3":
    answer: 0.757922
    tolerance: 0.002
    hint: Divide the aisle's sumOfSquares() of the error by the whole run's.
    mistakes:
      - {answer: 0.463967, hint: Square the errors before you add them.}
      - {answer: 0.249335, hint: "That is the aisle's share of the poses, not of the squared error."}
