import Adduce.Spec.Units

/-! Open choices. Where a tie or an unknown leaves one, every way of making it is worked out, and
there is a value only if they all agree. -/

namespace Adduce

inductive Run (α : Type)
  | done (value : α)
  | stop (cause : Cause)
  /-- `doubt` is the cause to give, should the choice matter. -/
  | either (doubt : Cause) (next : Bool → Run α)

namespace Run

variable {α β : Type}

def bind (run : Run α) (f : α → Run β) : Run β :=
  match run with
  | .done value => f value
  | .stop cause => .stop cause
  | .either doubt next => .either doubt fun choice => (next choice).bind f

instance : Monad Run where
  pure := .done
  bind := .bind

def ofResult : Result α → Run α
  | .ok value => .done value
  | .error cause => .stop cause

instance : MonadLift Result Run := ⟨ofResult⟩

/-- Any number from `least + spare` down to `least`. -/
def anyFrom (doubt : Cause) (least : Nat) : (spare : Nat) → Run Nat
  | 0 => .done least
  | spare + 1 => .either doubt fun fewer =>
    bif fewer then anyFrom doubt least spare else .done (least + spare + 1)

/-- Makes a refusal a value, in each branch. -/
def attempt : Run α → Run (Result α)
  | .done value => .done (.ok value)
  | .stop cause => .done (.error cause)
  | .either doubt next => .either doubt fun choice => (next choice).attempt

def each (f : α → Run β) (items : List α) : Run (List β) :=
  match items with
  | [] => .done []
  | item :: rest =>
    (f item).bind fun first => (each f rest).bind fun others => .done (first :: others)

/-- The outcome when every choice is made the first way. -/
def first : Run α → Result α
  | .done value => .ok value
  | .stop cause => .error cause
  | .either _ next => (next false).first

/-- Checks that every outcome `agrees`, within a budget of outcomes, and gives what is left of it.
`changed` is the doubt about the choice that was last made differently. -/
def survey (agrees : Result α → Bool) (changed : Cause) (budget : Nat) : Run α → Result Nat
  | .done value => if budget != 0 && agrees (.ok value) then .ok (budget - 1) else .error changed
  | .stop cause => if budget != 0 && agrees (.error cause) then .ok (budget - 1) else .error changed
  | .either doubt next => do
    (next true).survey agrees doubt (← (next false).survey agrees changed budget)

end Run

def outcomesAgree : Result Value → Result Value → Bool
  | .ok (.one a), .ok (.one b) => a.value.same b.value && unitsAgree a b
  | .ok a, .ok b => a.same b
  | .error _, .error _ => true
  | _, _ => false

def mostAlternatives : Nat := 256

def Run.settle : Run Value → Result Value
  | run@(.either doubt _) =>
    run.survey (outcomesAgree run.first) doubt mostAlternatives *> run.first
  | run => run.first

end Adduce
