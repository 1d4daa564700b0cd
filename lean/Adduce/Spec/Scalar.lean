import Adduce.Spec.Calendar

/-! Arithmetic and comparison. A missing operand gives a missing result and meets no comparison;
an unknown one gives bounds that hold whatever it is. -/

namespace Adduce

def both (f : Rat → Rat → Rat) : Option Rat → Option Rat → Option Rat
  | some a, some b => some (f a b)
  | _, _ => none

def Bounds.product (a b : Bounds) : Bounds :=
  match a, b with
  | ⟨some p, some q⟩, ⟨some r, some s⟩ =>
    ⟨min (min (p * r) (p * s)) (min (q * r) (q * s)),
      max (max (p * r) (p * s)) (max (q * r) (q * s))⟩
  | ⟨some p, _⟩, ⟨some r, _⟩ => if 0 ≤ p ∧ 0 ≤ r then { low := p * r } else {}
  | _, _ => {}

/-- Newton's method. Its result is only a guess, which `rootBounds` checks. -/
def guessRoot (n : Nat) : Nat := go n (2 ^ (n.log2 / 2 + 1))
where
  go : (fuel guess : Nat) → Nat
    | 0, guess => guess
    | fuel + 1, guess =>
      let next := (guess + n / guess) / 2
      if next < guess then go fuel next else guess

/-- Bounds on a square root that agree to 40 digits, and meet when the root is rational. -/
def rootBounds (x : Rat) : Result (Rat × Rat) :=
  let scale := x.den * 10 ^ 40
  let root := if x = 0 then 0 else guessRoot (x.num.toNat * scale * 10 ^ 40)
  let low := mkRat root scale
  let high := if low * low = x then low else mkRat (root + 1) scale
  if 0 ≤ low ∧ low ≤ high ∧ low * low ≤ x ∧ x ≤ high * high then .ok (low, high)
  else .error .outOfDomain

/-- Halves go away from zero. -/
def roundTo (places : Int) (x : Rat) : Rat :=
  let scale : Rat := 10 ^ places
  let size (y : Rat) := (y * scale + 1 / 2).floor / scale
  if x < 0 then -size (-x) else size x

inductive Comparison | equal | unequal | less | atMost | greater | atLeast
  deriving DecidableEq

def Comparison.holds : Comparison → Ordering → Bool
  | .equal => Ordering.isEq
  | .unequal => Ordering.isNe
  | .less => Ordering.isLT
  | .atMost => Ordering.isLE
  | .greater => Ordering.isGT
  | .atLeast => Ordering.isGE

namespace Scalar

/-- A missing cell takes the blame first, so that what is made from one is always absent. -/
def blameOf (a b : Scalar) : Blame :=
  match a.blame, b.blame with
  | .nothing, other | .unreadableCell _, other@(.missingCell _) => other
  | own, _ => own

/-- Bounds that meet give the quantity itself. -/
def within (kind : Kind) (bounds : Bounds) (blame : Blame) : Scalar :=
  match bounds with
  | ⟨some low, some high⟩ => if low = high then .quantity kind low else .unknown kind bounds blame
  | _ => .unknown kind bounds blame

/-- An unknown for which no cell is to blame must be a tight enclosure, or it is no value at all. -/
def blamed (a : Scalar) : Result Scalar :=
  if a matches .unknown _ _ .nothing then .error .undecided else .ok a

def negate : Scalar → Scalar
  | .quantity kind x => .quantity kind (-x)
  | .unknown kind ⟨low, high⟩ blame => .unknown kind ⟨high.map (-·), low.map (-·)⟩ blame
  | a => a

def shifted (kind : Kind) (a b : Scalar) : Result Scalar :=
  let sum := within kind
    ⟨both (· + ·) a.bounds.low b.bounds.low, both (· + ·) a.bounds.high b.bounds.high⟩ (blameOf a b)
  match kind, a, b with
  | _, .missing, _ | _, _, .missing => .ok .missing
  | .date, _, .unknown _ _ .nothing => .error .outOfDomain
  | .date, .quantity _ x, .quantity _ y =>
    if y.isInt then (Civil.ofDays (x + y).floor).map fun _ => sum else .error .outOfDomain
  | .date, _, .quantity _ y =>
    if y.isInt then blamed (.unknown kind {} a.blame) else .error .outOfDomain
  | .timestamp, .quantity _ x, .quantity _ y =>
    (Civil.ofDays ((x + y) / secondsPerDay).floor).map fun _ => sum
  | .date, _, _ | .timestamp, _, _ => blamed (.unknown kind {} (blameOf a b))
  | _, .quantity _ x, .quantity _ y => .ok (.quantity kind (x + y))
  | _, _, _ => .ok sum

def add (a b : Scalar) : Result Scalar := shifted a.kind a b

def subtract (a b : Scalar) : Result Scalar :=
  let kind := match a.kind, b.kind with
    | .date, .date => .number
    | .timestamp, .timestamp | .time, .time => .duration
    | kind, _ => kind
  shifted kind a b.negate

def scaled (kind : Kind) : Scalar → Scalar → Scalar
  | .missing, _ | _, .missing => .missing
  | .quantity _ x, .quantity _ y => .quantity kind (x * y)
  | a, b => within kind (a.bounds.product b.bounds) (blameOf a b)

def multiply (a b : Scalar) : Scalar := scaled (if a.kind = .number then b.kind else a.kind) a b

def divide (a b : Scalar) : Result Scalar :=
  let kind := if a.kind = b.kind then .number else a.kind
  match a, b with
  | .missing, _ | _, .missing => .ok .missing
  | _, .quantity _ y => if y = 0 then .error .divisionByZero else .ok (scaled kind a (number y⁻¹))
  | _, .unknown _ ⟨some low, some high⟩ blame =>
    if low * high ≤ 0 then .error blame.cause
    else .ok (scaled kind a (.unknown .number ⟨some high⁻¹, some low⁻¹⟩ blame))
  | _, _ => .error b.blame.cause

def larger : Scalar → Scalar → Scalar
  | .missing, _ | _, .missing => .missing
  | .quantity kind x, .quantity _ y => if x < y then .quantity kind y else .quantity kind x
  | a, b =>
    within a.kind ⟨a.bounds.low.merge max b.bounds.low, both max a.bounds.high b.bounds.high⟩
      (blameOf a b)

def smaller (a b : Scalar) : Scalar := (larger a.negate b.negate).negate

def absolute (a : Scalar) : Scalar := larger (larger a a.negate) (.quantity a.kind 0)

def squareRoot (a : Scalar) : Result Scalar := do
  if a.isMissing then return a
  let above ← a.bounds.high.mapM rootBounds
  let some low := a.bounds.low.filter (0 ≤ ·) | throw a.blame.cause
  return within .number ⟨(← rootBounds low).1, above.map (·.2)⟩ a.blame

def rounded (step : Rat → Rat) (a : Scalar) : Result Scalar :=
  if a.isMissing then .ok a
  else blamed (within .number ⟨a.bounds.low.map step, a.bounds.high.map step⟩ a.blame)

/-- The order of two known values of one kind. -/
def order : Scalar → Scalar → Ordering
  | .quantity _ x, .quantity _ y => if x < y then .lt else if y < x then .gt else .eq
  | .text a, .text b => a.order b
  | .boolean a, .boolean b => compare a b
  | _, _ => .eq

/-- The orders in which two values within these bounds could stand. -/
def possibleOrders (a b : Bounds) : List Ordering :=
  let may (below : Rat → Rat → Bool) (low high : Option Rat) := low.all fun x => high.all (below x)
  (if may (· < ·) a.low b.high then [.lt] else [])
    ++ (if may (· ≤ ·) a.low b.high && may (· ≤ ·) b.low a.high then [.eq] else [])
    ++ (if may (· < ·) b.low a.high then [.gt] else [])

def compare (comparison : Comparison) : Scalar → Scalar → Result Scalar
  | .missing, _ | _, .missing => .ok (.boolean false)
  | a@(.unknown ..), b | a, b@(.unknown ..) =>
    let truths := (possibleOrders a.bounds b.bounds).map comparison.holds
    if truths.contains true && truths.contains false then
      blamed (.unknown .boolean {} (blameOf a b))
    else .ok (.boolean (truths.contains true))
  | a, b => .ok (.boolean (comparison.holds (order a b)))

def search (how : Search) : Scalar → Scalar → Result Scalar
  | .missing, _ | _, .missing => .ok (.boolean false)
  | .text a, .text b => .ok (.boolean (how.finds a b))
  | a, b => blamed (.unknown .boolean {} (blameOf a b))

def negation (a : Scalar) : Scalar := if a.isUnknown then a else .boolean !a.isTrue

def conjunction (a b : Scalar) : Scalar :=
  if a.isFalse || b.isFalse then .boolean false else if a.isUnknown then a else b

def disjunction (a b : Scalar) : Scalar := (conjunction a.negation b.negation).negation

end Scalar

end Adduce
