import Adduce.Spec.Text

/-! The values of the language. A cell that could not be read is a value too: an unknown one. -/

namespace Adduce

/-- Why there is no value. -/
inductive Cause
  | typeError | divisionByZero | outOfDomain
  | noRows | severalRows | tie | unreadableCell | missingCell | undecided | mixedUnits
  /-- A derivation has no premise for one of its goal's queries. -/
  | noPremise
  deriving DecidableEq

abbrev Result := Except Cause

/-- A date counts days since 1970-01-01. Timestamps, times and durations count seconds. -/
inductive Kind | boolean | number | date | timestamp | time | duration | text | code
  deriving DecidableEq

/-- What an unknown comes from. The labels only tell one source of doubt from another. -/
inductive Blame
  /-- No cell is at fault: the bounds enclose an irrational number. -/
  | nothing
  | missingCell (label : List Nat)
  | unreadableCell (label : List Nat)
  deriving DecidableEq

/-- Inclusive. An absent end is unbounded. -/
structure Bounds where
  low : Option Rat := none
  high : Option Rat := none
  deriving DecidableEq

inductive Scalar
  | missing
  | boolean (truth : Bool)
  | quantity (kind : Kind) (amount : Rat)
  | text (text : Text)
  | unknown (kind : Kind) (bounds : Bounds) (blame : Blame)
  deriving DecidableEq

/-- A unit that changes from row to row, such as a currency, and the column that gives it. -/
structure RowUnit where
  column : Str
  name : Str
  deriving DecidableEq

structure Cell where
  value : Scalar
  unit : Option RowUnit := none
  deriving DecidableEq

structure Row where
  cells : List Cell
  /-- Neighbours with one place are tied: their order is arbitrary. -/
  place : Nat
  deriving DecidableEq

structure Table where
  columns : List Str := []
  rows : List Row := []
  /-- The rows are the winners of a ranking. -/
  tie : Bool := false
  deriving DecidableEq

/-- One cell, or a list of them. `tie` says that the items share one place in a ranking. -/
inductive Part
  | one (cell : Cell)
  | list (items : List Cell) (tie : Bool)
  deriving DecidableEq

inductive Value
  | part (part : Part)
  | record (labels : List Str) (parts : List Part)
  | table (table : Table)
  deriving DecidableEq

def Blame.cause : Blame → Cause
  | .nothing => .undecided
  | .missingCell _ => .missingCell
  | .unreadableCell _ => .unreadableCell

namespace Scalar

abbrev number (amount : Rat) : Scalar := .quantity .number amount

def kind : Scalar → Kind
  | .quantity kind _ | .unknown kind _ _ => kind
  | .text t => if t.isCode then .code else .text
  | _ => .boolean

def bounds : Scalar → Bounds
  | .quantity _ amount => ⟨some amount, some amount⟩
  | .unknown _ bounds _ => bounds
  | _ => {}

def blame : Scalar → Blame
  | .unknown _ _ blame => blame
  | _ => .nothing

def isMissing (a : Scalar) : Bool := a matches .missing
def isUnknown (a : Scalar) : Bool := a matches .unknown ..
def isTrue (a : Scalar) : Bool := a matches .boolean true
def isFalse (a : Scalar) : Bool := !a.isTrue && !a.isUnknown

/-- Missing, or (where missing cells are unknowns) unknown for want of a cell. -/
def isAbsent (a : Scalar) : Bool := a matches .missing | .unknown _ _ (.missingCell _)

/-- Whether two values say the same thing: text by its folded form, unknowns by their bounds. -/
def same : Scalar → Scalar → Bool
  | .text a, .text b => a.same b
  | .unknown _ a blameA, .unknown _ b blameB => a = b ∧ blameA = blameB
  | a, b => a = b

end Scalar

def Cell.missing : Cell := { value := .missing }

def sameCells (as bs : List Cell) : Bool := as.isEqv bs fun a b => a.value.same b.value

def Part.same : Part → Part → Bool
  | .one a, .one b => a.value.same b.value
  | .list as _, .list bs _ => sameCells as bs
  | _, _ => false

abbrev Value.one (cell : Cell) : Value := .part (.one cell)

def Value.same : Value → Value → Bool
  | .part a, .part b => a.same b
  | .record labelsA as, .record labelsB bs => labelsA = labelsB ∧ as.isEqv bs Part.same
  | .table a, .table b =>
    a.columns = b.columns ∧ a.rows.isEqv b.rows fun x y => sameCells x.cells y.cells
  | _, _ => false

def Cell.bare (cell : Cell) : Cell :=
  match cell.value with
  | .unknown kind bounds (.missingCell _) => ⟨.unknown kind bounds (.missingCell []), cell.unit⟩
  | .unknown kind bounds (.unreadableCell _) =>
    ⟨.unknown kind bounds (.unreadableCell []), cell.unit⟩
  | _ => cell

def Part.bare : Part → Part
  | .one cell => .one cell.bare
  | .list items tie => .list (items.map Cell.bare) tie

/-- A value without what only an evaluation needs: the labels of doubts, and the places of rows. -/
def Value.bare : Value → Value
  | .part p => .part p.bare
  | .record labels parts => .record labels (parts.map Part.bare)
  | .table t => .table { t with rows := t.rows.map fun row => ⟨row.cells.map Cell.bare, 0⟩ }

end Adduce
