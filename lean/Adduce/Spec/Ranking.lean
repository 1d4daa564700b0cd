import Adduce.Spec.Lists
import Adduce.Spec.Run
import Adduce.Spec.Scalar

/-! Putting rows in order and cutting them off. A tie is kept whole, or is an open choice. -/

namespace Adduce

/-- The columns that later stages read; absent when they show every column. -/
abbrev Needs := Option (List Str)

inductive Direction | up | down
  deriving DecidableEq

/-- What a ranking keeps. `argmax` keeps place 1. -/
inductive Cut | all | leading (count : Nat) | place (nth : Nat)
  deriving DecidableEq

def Table.requireOrder (table : Table) : Result Unit :=
  if (table.rows.zip table.rows.tail).any fun (a, b) => a.place == b.place then .error .tie
  else .ok ()

/-- Orders unknowns by the best that they might be, ahead of anything known to be as good. -/
def goesBefore (direction : Direction) (a b : Scalar) : Bool :=
  if a.isUnknown || b.isUnknown then
    let best (x : Scalar) := (if direction = .up then x else x.negate).bounds.low
    Option.lt (· < ·) (best a) (best b) || (best a = best b && !b.isUnknown)
  else match direction with
    | .up => (a.order b).isLT
    | .down => (a.order b).isGT

/-- Refuses if an unknown among the first `count` sorted keys might belong further down. -/
def requireSettled (direction : Direction) (keys : List Scalar) (count : Nat) : Result Unit :=
  ((keys.zip keys.tail).take count).forM fun (key, next) => do
    if key.isUnknown then
      let ahead ← key.compare (if direction = .up then .less else .greater) next
      unless ahead.isTrue do throw key.blame.cause

/-- Numbers the places of sorted rows. Rows with the same known key share one. -/
def placed (place : Nat) : List (Row × Scalar) → List Row
  | [] => []
  | (row, key) :: rest =>
    let tied := rest.head?.any fun (_, next) => !next.isUnknown && key.same next
    { row with place } :: placed (bif tied then place else place + 1) rest

/-- Fills `seats` from classes of rows. Only how many each class gives is a choice. -/
def fillSeats (seats : Nat) : List (List Nat) → Run (List Nat)
  | [] => pure []
  | members :: others => do
    let least := seats - others.flatten.length
    let taken ← Run.anyFrom .tie least (min seats members.length - least)
    return members.take taken ++ (← fillSeats (seats - taken) others)

/-- The first `count` rows. Of those tied at the cut, ones that later stages cannot tell apart are
one class. -/
def Table.leading (table : Table) (count : Nat) (needs : Needs) : Run Table := do
  let some contested := table.rows[count]? | return table
  let sure := table.rows.takeWhile (·.place != contested.place)
  let rest := table.rows.dropWhile (·.place != contested.place)
  if sure.length = count then return { table with rows := sure }
  let tied := (rest.takeWhile (·.place == contested.place)).zipIdx
  let seen (row : Row) :=
    flagged row.cells (table.columns.map fun name => needs.all (·.contains name))
  let alike (a b : Cell) := a.value.same b.value && a.value.isCode == b.value.isCode
    && a.unit.map (·.name) == b.unit.map (·.name)
  let kinds := classes (fun a b => (seen a.1).isEqv (seen b.1) alike) tied
  let chosen ← fillSeats (count - sure.length) (kinds.map fun (_, members) => members.map (·.2))
  return { table with rows := sure ++ (tied.filter (chosen.contains ·.2)).map (·.1) }

/-- `keyed` is the rows that have a key, each with it. -/
def ranked (direction : Direction) (cut : Cut) (columns : List Str) (keyed : List (Row × Cell))
    (needs : Needs) : Run Table := do
  let unsorted := (keyed.map (·.1)).zip ((← comparable (keyed.map (·.2))).map (·.value))
  let sorted := stableSort (goesBefore direction ·.2 ·.2) unsorted
  let keys := sorted.map (·.2)
  let rows := placed 0 sorted
  match cut with
  | .all =>
    requireSettled direction keys keys.length
    return { columns, rows }
  | .leading count =>
    requireSettled direction keys count
    Table.leading { columns, rows } count needs
  | .place nth =>
    let wanted := nth - 1
    requireSettled direction keys (rows.countP (·.place ≤ wanted))
    -- After a tie for first, "second" may mean the second value or the second row.
    let byRow := rows[wanted]?.elim wanted (·.place)
    let place ← if byRow = wanted then pure wanted
      else Run.either .tie fun second => .done (bif second then byRow else wanted)
    return { columns, rows := rows.filter (·.place == place), tie := true }

end Adduce
