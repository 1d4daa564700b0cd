import Adduce.Spec.Kernel

/-! How cells are handed to Lean, and the table that they stand for. Each cell has a code, and each
bit of the codes of a column is kept in one number, so that one operation acts on every row. -/

namespace Adduce

/-- Bit `row` of plane `k` is bit `k` of that row's code. -/
abbrev Planes := List Nat

/-- `plane >>> row % 2 + 2 * higher`, spelt out because the kernel runs that three times as fast. -/
def Planes.code (row : Nat) : Planes → Nat
  | [] => 0
  | plane :: higher =>
    Nat.add (Nat.mod (Nat.shiftRight plane row) 2) (Nat.mul 2 (Planes.code row higher))

/-- A long number, written as pieces of 4,096 bits with the lowest first. -/
def joined (pieces : List Nat) : Nat := pieces.foldr (fun piece higher => piece + higher <<< 4096) 0

/-- Cells by code. The lowest bit of the code picks the first branch. -/
inductive Dictionary
  | leaf (cell : Cell)
  | branch (even odd : Dictionary)

def Dictionary.get (code : Nat) : Dictionary → Cell
  | .leaf cell => cell
  | .branch even odd => bif code % 2 == 0 then even.get (code / 2) else odd.get (code / 2)

/-- Quantities on an even scale: code `n` stands for `(least + n) / denominator`. -/
structure Scale where
  kind : Kind
  least : Int
  denominator : Nat

def Scale.amount (scale : Scale) (code : Nat) : Rat := mkRat (scale.least + code) scale.denominator

structure Column where
  name : Str
  /-- The rows whose cell is a quantity on `scale`. The others are in `dictionary`. -/
  onScale : Nat
  scale : Scale
  dictionary : Dictionary
  planes : Planes

def Column.cell (column : Column) (row : Nat) : Cell :=
  let code := column.planes.code row
  bif column.onScale.testBit row then
    { value := .quantity column.scale.kind (column.scale.amount code) }
  else column.dictionary.get code

structure Packed where
  /-- Rows are numbered from 0, and below `2 ^ depth`. -/
  depth : Nat
  /-- The rows that count as data. -/
  kept : Nat
  columns : List Column

def Packed.row (packed : Packed) (row : Nat) : Row := ⟨packed.columns.map (·.cell row), row⟩

def Packed.table (packed : Packed) : Table where
  columns := packed.columns.map (·.name)
  rows := ((List.range (2 ^ packed.depth)).filter packed.kept.testBit).map packed.row

def sourceOf (catalog : List Lift) (readings : List Packed) : Source :=
  ⟨catalog, readings.map Packed.table⟩

end Adduce
