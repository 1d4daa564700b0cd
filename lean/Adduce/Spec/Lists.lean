/-! Sorting and grouping. Lean's own sort recurses in a way that its kernel cannot run. -/

namespace Adduce

variable {α : Type}

def merge (before : α → α → Bool) : (fuel : Nat) → List α → List α → List α
  | fuel + 1, a :: as, b :: bs =>
    bif before b a then b :: merge before fuel (a :: as) bs else a :: merge before fuel as (b :: bs)
  | _, as, bs => as ++ bs

def mergePairs (before : α → α → Bool) (fuel : Nat) : List (List α) → List (List α)
  | a :: b :: rest => merge before fuel a b :: mergePairs before fuel rest
  | runs => runs

/-- A merge sort, which keeps in their order items of which neither goes `before` the other. -/
def stableSort (before : α → α → Bool) (items : List α) : List α :=
  go items.length (items.map ([·]))
where
  go : (fuel : Nat) → List (List α) → List α
    | fuel + 1, runs@(_ :: _ :: _) => go fuel (mergePairs before items.length runs)
    | _, runs => runs.flatten

/-- The first item with all that are the `same` as it, then likewise for the items that remain. -/
def classes (same : α → α → Bool) (items : List α) : List (α × List α) := go items.length items
where
  go : (fuel : Nat) → List α → List (α × List α)
    | fuel + 1, first :: rest =>
      (first, first :: rest.filter (same first)) :: go fuel (rest.filter (!same first ·))
    | _, _ => []

/-- The items whose flag is set. -/
def flagged : List α → List Bool → List α
  | item :: items, flag :: flags =>
    bif flag then item :: flagged items flags else flagged items flags
  | _, _ => []

end Adduce
