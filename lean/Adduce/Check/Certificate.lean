import Adduce.Spec.Kernel

/-! The certificate checker. It need not be trusted: `accepted_claim_is_derivable` is its proof. -/

namespace Adduce

/-- A premise is the position of an earlier step, from 0. -/
inductive Rule
  | attest (reading : Nat) (query : Expr) (value : Value) (interpreted : Bool)
  | lift (premise : Nat) (lifts : List Lift)
  | compute (premises : List Nat) (goal : Expr) (value : Value)
  | cases (premises : List Nat)
  | assume (reading : Nat) (query : Expr) (value : Value)
  | downgrade (premise : Nat)

structure Step where
  rule : Rule
  grade : Grade

abbrev Conclusion := Grade × Claim

/-- All that the checker knows of a source. -/
structure Tool where
  catalog : List Lift
  readings : Nat
  confirms : (reading : Nat) → (query : Expr) → Value → Bool

def yields (result : Result Value) (value : Value) : Bool :=
  match result with
  | .ok found => found = value
  | .error _ => false

def asFact (reading : Nat) : Option Conclusion → Option Fact
  | some (grade, .lifted own query value) =>
    if own = reading then some ⟨grade, query, value⟩ else none
  | _ => none

def asBranch (goal : Expr) : Option Conclusion → Option Branch
  | some (grade, .computed reading own value) =>
    if own.identical goal then some ⟨grade, reading, value⟩ else none
  | _ => none

def checkCompute (premises : List (Option Conclusion)) (goal : Expr) (value : Value) :
    Option Conclusion :=
  match premises with
  | some (_, .lifted reading _ _) :: _ =>
    let facts := premises.filterMap (asFact reading)
    if facts.length = premises.length ∧ yields (compute (lookUp facts) goal) value then
      some (weakest (facts.map (·.grade)), .computed reading goal value)
    else none
  | _ => none

def checkCases (readings : Nat) (premises : List (Option Conclusion)) : Option Conclusion :=
  match premises with
  | some (grade, .computed reading goal value) :: others =>
    let branches := ⟨grade, reading, value⟩ :: others.filterMap (asBranch goal)
    if branches.length = premises.length ∧ branches.all (·.value.same value)
        ∧ (List.range readings).all fun i => branches.any (·.reading == i) then
      some (weakest (branches.map (·.grade)), .outright goal value)
    else none
  | _ => none

def Step.conclusion (tool : Tool) (earlier : List Conclusion) (step : Step) : Option Conclusion :=
  match step.rule with
  | .attest reading query value interpreted =>
    if tool.confirms reading query value then
      some (gradeOfAttestation query interpreted, .stored reading query value)
    else none
  | .lift premise lifts =>
    match earlier[premise]? with
    | some (grade, .stored reading query value) =>
      let needed := liftsNeeded query
      if needed ⊆ tool.catalog ∧ needed ⊆ lifts ∧ lifts ⊆ needed then
        some (grade, .lifted reading query value)
      else none
    | _ => none
  | .compute premises goal value => checkCompute (premises.map (earlier[·]?)) goal value
  | .cases premises => checkCases tool.readings (premises.map (earlier[·]?))
  | .assume reading query value => some (min step.grade .plausible, .lifted reading query value)
  | .downgrade premise => earlier[premise]?.map fun (grade, claim) => (min step.grade grade, claim)

/-- What the last step concludes, if each follows from those before it at the grade that it
states. -/
def replay (tool : Tool) (earlier : List Conclusion) : List Step → Option Conclusion
  | [] => earlier.getLast?
  | step :: later =>
    match step.conclusion tool earlier with
    | some found => if found.1 = step.grade then replay tool (earlier ++ [found]) later else none
    | none => none

/-- A source with one reading needs no `cases` step, so that one is supplied here. -/
def conclude (tool : Tool) (steps : List Step) : Option Conclusion :=
  match replay tool [] steps with
  | last@(some (_, .computed ..)) => checkCases tool.readings [last]
  | last => last

def accepts (tool : Tool) (steps : List Step) (goal : Expr) (value : Value) (grade : Grade) :
    Bool :=
  match conclude tool steps with
  | some (found, .outright own result) => found = grade ∧ own.identical goal ∧ result = value
  | _ => false

/-- A tool that recomputes nothing, and confirms only what is listed. -/
def Tool.trusting (catalog : List Lift) (readings : Nat) (attested : List (Nat × Expr × Value)) :
    Tool where
  catalog
  readings
  confirms reading query value :=
    attested.any fun (r, q, v) => r = reading ∧ q.identical query ∧ v = value

end Adduce
