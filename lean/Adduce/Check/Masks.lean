import Adduce.Spec.Packed

/-! Sets of rows as the bits of a number, so that the kernel handles all rows in one step. -/

namespace Adduce

abbrev Mask := Nat

/-- The rows of a mask, each plus `start`. Empty stretches cost nothing. -/
def rowsIn (start : Nat) (mask : Mask) : (depth : Nat) → List Nat
  | 0 => bif mask.testBit 0 then [start] else []
  | depth + 1 =>
    bif Nat.beq mask 0 then []
    else rowsIn start (mask % 2 ^ 2 ^ depth) depth
      ++ rowsIn (start + 2 ^ depth) (mask >>> 2 ^ depth) depth

def without (mask other : Mask) : Mask := mask ^^^ (mask &&& other)

/-- Adds the codes of the rows from `half` on to those before, as a ripple-carry adder. -/
def Planes.folded (half carry : Nat) : Planes → Planes
  | [] => [carry]
  | plane :: higher =>
    let a := plane % 2 ^ half
    let b := plane >>> half
    (a ^^^ b ^^^ carry) :: Planes.folded half (a &&& b ||| (a ^^^ b) &&& carry) higher

/-- The sum of the codes of the first `2 ^ depth` rows. -/
def Planes.total (planes : Planes) : (depth : Nat) → Nat
  | 0 => planes.code 0
  | depth + 1 => (planes.folded (2 ^ depth) 0).total depth

/-- The sum, over the rows of `mask`, of their code here times their code in `other`. -/
def Planes.dot (other : Planes) (mask : Mask) (depth : Nat) : Planes → Nat
  | [] => 0
  | plane :: higher =>
    total (other.map (· &&& (mask &&& plane))) depth + 2 * dot other mask depth higher

/-- A test of codes, which may give up. `steady low high` promises one result for all between. -/
structure CodeTest where
  run : Nat → Option Bool
  steady : Nat → Nat → Bool := fun _ _ => false

/-- The rows that pass a test, among rows whose codes all begin with `leading` and have `bits` more.
The test is run once for each code that occurs, or for each steady range of them. -/
def Planes.sift (planes : Planes) (test : CodeTest) (leading : Nat) (mask : Mask) (bits : Nat) :
    Option Mask :=
  let whole := fun _ : Unit => (test.run (leading * 2 ^ bits)).map (cond · mask 0)
  bif Nat.beq mask 0 then some 0 else
  match bits with
  | 0 => whole ()
  | fewer + 1 =>
    bif test.steady (leading * 2 ^ (fewer + 1)) ((leading + 1) * 2 ^ (fewer + 1)) then whole () else
    (planes.sift test (2 * leading) (without mask (planes.getD fewer 0)) fewer).bind fun low =>
      (planes.sift test (2 * leading + 1) (mask &&& planes.getD fewer 0) fewer).map (low ||| ·)

def Planes.passing (planes : Planes) (test : CodeTest) (mask : Mask) : Option Mask :=
  planes.sift test 0 mask planes.length

/-- A guess at the rows with the highest or lowest code. -/
def Planes.peak (planes : Planes) (direction : Direction) (mask : Mask) : Mask :=
  planes.foldr (init := mask) fun plane best =>
    let better := if direction = .down then best &&& plane else without best plane
    bif Nat.beq better 0 then best else better

/-- A guess at the code that has `below` others before it, when those of `mask` are put in order. -/
def Planes.nth (planes : Planes) (depth below : Nat) (mask : Mask) (code : Nat) : (bits : Nat) → Nat
  | 0 => code
  | fewer + 1 =>
    let low := without mask (planes.getD fewer 0)
    let count := total [low] depth
    if below < count then planes.nth depth below low (2 * code) fewer
    else planes.nth depth (below - count) (mask ^^^ low) (2 * code + 1) fewer

/-- The rows whose code is less than `limit`. -/
def Planes.under (planes : Planes) (limit : Nat) (mask : Mask) : Option Mask :=
  let steady (low high : Nat) : Bool := high < limit || limit ≤ low
  planes.passing { run := (some <| · < limit), steady } mask

end Adduce
