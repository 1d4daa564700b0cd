import Adduce.Spec.Lists
import Adduce.Spec.Scalar
import Adduce.Spec.Units

/-! What a list of filled values comes to. Too few give the missing value. -/

namespace Adduce

open Scalar

inductive Statistic
  | sum | mean | min | max | median | variance | stdev | populationVariance | populationStdev
  deriving DecidableEq

def total : List Scalar → Result Scalar
  | [] => .ok .missing
  | first :: rest => rest.foldlM add first

def extreme (pick : Scalar → Scalar → Scalar) : List Scalar → Scalar
  | [] => .missing
  | first :: rest => rest.foldl pick first

/-- The median of the lower bounds, which bounds the median below. -/
def lowestMedian (values : List Scalar) : Option Rat :=
  let lows := stableSort (Option.lt (· < ·) · ·) (values.map (·.bounds.low))
  both (fun a b => (a + b) / 2) (lows.getD ((values.length - 1) / 2) none)
    (lows.getD (values.length / 2) none)

def median : List Scalar → Scalar
  | [] => .missing
  | values@(first :: _) =>
    within first.kind ⟨lowestMedian values, (lowestMedian (values.map negate)).map (-·)⟩
      (((values.map blame).find? (· != .nothing)).getD .nothing)

/-- The sum of the products of deviations from the two means. -/
def coDeviation (xs ys : List Scalar) : Result Scalar := do
  let products ← total (xs.zipWith multiply ys)
  products.subtract (← (multiply (← total xs) (← total ys)).divide (number xs.length))

/-- Bounds can put a sum of squares below zero, where it cannot be. -/
def squaredDeviation (values : List Scalar) : Result Scalar :=
  (coDeviation values values).map (larger · (number 0))

def variance (values : List Scalar) (freedom : Nat) : Result Scalar := do
  if freedom = 0 then return .missing
  (← squaredDeviation values).divide (number freedom)

def Statistic.of (values : List Scalar) : Statistic → Result Scalar
  | .sum => total values
  | .mean => do (← total values).divide (number values.length)
  | .min => .ok (extreme smaller values)
  | .max => .ok (extreme larger values)
  | .median => .ok (Adduce.median values)
  | .variance => Adduce.variance values (values.length - 1)
  | .stdev => Adduce.variance values (values.length - 1) >>= squareRoot
  | .populationVariance => Adduce.variance values values.length
  | .populationStdev => Adduce.variance values values.length >>= squareRoot

def correlation (xs ys : List Scalar) : Result Scalar := do
  let spread := multiply (← squaredDeviation xs) (← squaredDeviation ys)
  if spread = number 0 then return .missing
  (← coDeviation xs ys).divide (← squareRoot spread)

def requireKnown (cells : List Cell) : Result Unit :=
  match cells.find? (·.value.isUnknown) with
  | some cell => .error cell.value.blame.cause
  | none => .ok ()

/-- The different values in order of first appearance, and how often each occurs. -/
def tally (cells : List Cell) : Result (List (Cell × Nat)) := do
  let cells ← comparable cells
  requireKnown cells
  return (classes (·.value.same ·.value) cells).map fun (first, all) => (first, all.length)

def commonest (counts : List (Cell × Nat)) : List Cell :=
  let most := (counts.map (·.2)).max?
  (counts.filter (some ·.2 == most)).map (·.1)

end Adduce
