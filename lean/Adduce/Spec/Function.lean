import Adduce.Spec.Aggregate
import Adduce.Spec.Extract

/-! The operators and functions that need the value of every operand, and nothing else. -/

namespace Adduce

inductive Function
  | not | compare (comparison : Comparison) | search (search : Search) | between | isMissing
  | add | subtract | multiply | divide | minus
  | abs | round | floor | ceiling | sqrt
  /-- `least`, `greatest`, `row_sum` and `row_mean`. -/
  | across (statistic : Statistic)
  | coalesce | number | seconds | datePart (part : DatePart)
  deriving DecidableEq

def Function.onScalars : Function → List Scalar → Result Scalar
  | .not, [a] => .ok a.negation
  | .compare comparison, [a, b] => a.compare comparison b
  | .search how, [a, b] => a.search how b
  | .between, [a, low, high] =>
    return (← a.compare .atLeast low).conjunction (← a.compare .atMost high)
  | .isMissing, [a] => .ok (.boolean a.isAbsent)
  | .add, [a, b] => a.add b
  | .subtract, [a, b] => a.subtract b
  | .multiply, [a, b] => .ok (a.multiply b)
  | .divide, [a, b] => a.divide b
  | .minus, [a] => .ok a.negate
  | .abs, [a] => .ok a.absolute
  | .round, [a] => a.rounded (roundTo 0)
  | .round, [a, .quantity _ places] => a.rounded (roundTo places.floor)
  | .floor, [a] => a.rounded (·.floor)
  | .ceiling, [a] => a.rounded (·.ceil)
  | .sqrt, [a] => a.squareRoot
  | .across statistic, values => statistic.of (values.filter (!·.isMissing))
  | .number, [a] => .ok (numberIn 1 a)
  | .number, [a, .quantity _ nth] => .ok (numberIn nth.floor.toNat a)
  | .seconds, [a] => a.divide (.quantity .duration 1)
  | .datePart part, [a] => part.of a
  | _, _ => .error .typeError

def Function.unitOf : Function → List Cell → Result (Option RowUnit)
  | .multiply, [a, b] => .ok (unitOfProduct a.unit b.unit)
  | .divide, [a, b] => unitOfQuotient a.unit b.unit
  | _, cells => oneUnit cells

def Function.apply : Function → List Cell → Result Cell
  | .coalesce, cells => .ok ((cells.find? (!·.value.isAbsent)).getD (cells.getLastD .missing))
  | f, cells => do
    let unit ← f.unitOf cells
    return (← f.onScalars (cells.map (·.value))).inUnit unit

/-- Functions of a row's place among the others. -/
inductive Window | position | lag | change | share | runningSum
  deriving DecidableEq

def runningSums (sum : Scalar) : List Scalar → Result (List Scalar)
  | [] => .ok []
  | .missing :: rest => return .missing :: (← runningSums sum rest)
  | value :: rest => do
    let sum ← if sum.isMissing then pure value else sum.add value
    return sum :: (← runningSums sum rest)

/-- From the argument in every row to the result in every row. -/
def Window.apply (window : Window) (cells : List Cell) : Result (List Cell) := do
  if window = .lag then return (.missing :: cells).dropLast
  let unit ← oneUnit cells
  let values := cells.map (·.value)
  match window with
  | .change =>
    (values.zip (.missing :: values)).mapM fun (now, before) =>
      (now.subtract before).map (·.inUnit unit)
  | .runningSum => return (← runningSums .missing values).map (·.inUnit unit)
  | .share =>
    let whole ← total (values.filter (!·.isMissing))
    values.mapM fun part => return { value := (← part.divide whole).multiply (.number 100) }
  | _ => return values.zipIdx.map fun (_, index) => { value := .number (index + 1 : Nat) }

end Adduce
