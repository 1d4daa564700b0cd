import Adduce.Spec.Value

/-! Nothing is converted, so amounts in different units are never added, compared or ranked. -/

namespace Adduce

/-- A number without a unit, such as a literal, goes with any. -/
def unitsAgree (a b : Cell) : Bool :=
  match a.unit, b.unit with
  | some x, some y => x.name == y.name
  | _, _ => true

/-- The one unit of `cells`, if any has one. -/
def oneUnit (cells : List Cell) : Result (Option RowUnit) :=
  match cells.filterMap (·.unit) with
  | [] => .ok none
  | first :: rest =>
    if rest.all (·.name == first.name) then .ok (some first) else .error .mixedUnits

def Scalar.isCode (a : Scalar) : Bool := a matches .text { isCode := true, .. }

def Cell.asCode (cell : Cell) : Cell :=
  match cell.value with
  | .text text => { cell with value := .text { text with isCode := true } }
  | _ => cell

/-- Readies cells to be grouped or sorted. Text among codes is compared as they are, or "Red" would
be the same as "red", and that the same as the code `red`, but the first unlike the last. -/
def comparable (cells : List Cell) : Result (List Cell) :=
  (oneUnit cells).map fun _ => if cells.any (·.value.isCode) then cells.map Cell.asCode else cells

def RowUnit.compound (a : RowUnit) (sign : Nat) (b : RowUnit) : RowUnit :=
  ⟨a.column, pack (unpack a.name ++ sign :: unpack b.name)⟩

def unitOfProduct : Option RowUnit → Option RowUnit → Option RowUnit
  | some a, some b => a.compound char%'·' b
  | a, b => a <|> b

def unitOfQuotient : Option RowUnit → Option RowUnit → Result (Option RowUnit)
  | a, none => .ok a
  | none, some b => .ok (RowUnit.compound ⟨b.column, pack chars%"1"⟩ char%'/' b)
  | some a, some b =>
    if a.name = b.name then .ok none
    else if a.column = b.column then .error .mixedUnits
    else .ok (a.compound char%'/' b)

/-- Only a number takes a unit. -/
def Scalar.inUnit (value : Scalar) : Option RowUnit → Cell
  | none => { value }
  | unit => { value, unit := if value.kind = .number then unit else none }

end Adduce
