import Adduce.Spec.Lists

/-! The Spec's merge sort gives what an insertion sort gives, which is easier to reason about. -/

namespace Adduce

variable {α β : Type} (key : α → Rat)

def insertBy (item : α) : List α → List α
  | [] => [item]
  | next :: rest => if key next < key item then next :: insertBy item rest else item :: next :: rest

def sortBy (items : List α) : List α := items.foldr (insertBy key) []

theorem sortBy_perm (items : List α) : (sortBy key items).Perm items := by
  have inserted (item : α) (rest : List α) : (insertBy key item rest).Perm (item :: rest) := by
    fun_induction insertBy key item rest
    · exact .refl _
    · exact .trans (.cons _ ‹_›) (.swap ..)
    · exact .refl _
  induction items with
  | nil => exact .refl _
  | cons item _ ih => exact (inserted ..).trans (.cons item ih)

@[simp] theorem mem_sortBy {item : α} {items : List α} : item ∈ sortBy key items ↔ item ∈ items :=
  (sortBy_perm key items).mem_iff

@[simp] theorem length_sortBy (items : List α) : (sortBy key items).length = items.length :=
  (sortBy_perm key items).length_eq

def mergeBy (as bs : List α) : List α := as.merge bs fun a b => !decide (key b < key a)

theorem mergeBy_insertBy (item : α) (as bs : List α) :
    mergeBy key (insertBy key item as) bs = insertBy key item (mergeBy key as bs) := by
  unfold mergeBy
  induction as generalizing bs with
  | nil => induction bs <;> simp_all [insertBy, List.cons_merge_cons] <;> grind
  | cons a as outer =>
    induction bs with
    | nil => simp
    | cons b bs inner =>
      by_cases key a < key item <;> by_cases key b < key a <;> by_cases key b < key item
        <;> simp_all [insertBy] <;> grind

theorem sortBy_append (as bs : List α) :
    sortBy key (as ++ bs) = mergeBy key (sortBy key as) (sortBy key bs) := by
  induction as with
  | nil => simp [sortBy, mergeBy]
  | cons a as ih => simp_all [sortBy, mergeBy_insertBy]

section

variable {key} {before : β → β → Bool} {f : α → β}
  (agrees : ∀ a b, before (f a) (f b) = decide (key a < key b))
include agrees

theorem merge_eq {fuel : Nat} {as bs : List α} (enough : as.length + bs.length ≤ fuel) :
    merge before fuel (as.map f) (bs.map f) = (mergeBy key as bs).map f := by
  induction fuel generalizing as bs with
  | zero => simp_all [merge, mergeBy]
  | succ fuel ih =>
    match as, bs with
    | [], _ | _ :: _, [] => simp [merge, mergeBy]
    | a :: as, b :: bs =>
      have left := @ih as (b :: bs) (by grind)
      have right := @ih (a :: as) bs (by grind)
      by_cases key b < key a <;> simp_all [merge, mergeBy]

theorem mergePairs_eq {fuel : Nat} : ∀ chunks : List (List α), chunks.flatten.length ≤ fuel →
    ∃ fewer : List (List α), fewer.flatten = chunks.flatten ∧ fewer.length = (chunks.length + 1) / 2
      ∧ mergePairs before fuel (chunks.map fun chunk => (sortBy key chunk).map f)
        = fewer.map fun chunk => (sortBy key chunk).map f
  | [], _ => ⟨[], rfl, by simp, rfl⟩
  | [chunk], _ => ⟨[chunk], rfl, by simp, rfl⟩
  | a :: b :: rest, enough => by
    simp only [List.flatten_cons, List.length_append] at enough
    have ⟨fewer, same, length, merged⟩ := mergePairs_eq (fuel := fuel) rest (by omega)
    refine ⟨(a ++ b) :: fewer, by simp [same], by grind, ?_⟩
    simp only [List.map_cons, mergePairs, merged, sortBy_append]
    rw [merge_eq agrees (by simp; omega)]

theorem stableSort_eq (items : List α) :
    stableSort before (items.map f) = (sortBy key items).map f := by
  suffices ∀ fuel (chunks : List (List α)), chunks.flatten = items → chunks.length ≤ fuel + 1 →
      stableSort.go before (items.map f) fuel (chunks.map fun chunk => (sortBy key chunk).map f)
        = (sortBy key items).map f by
    rw [← this items.length (items.map ([·])) (by simp [← List.flatMap_def]) (by simp)]
    simp [stableSort, Function.comp_def, sortBy, insertBy]
  intro fuel
  induction fuel with rintro (_ | ⟨a, _ | ⟨b, rest⟩⟩) rfl enough
  | zero => first | simp [stableSort.go, sortBy]; done | simp at enough
  | succ fuel ih =>
    first
    | simp [stableSort.go, sortBy]; done
    | have ⟨fewer, same, length, merged⟩ := mergePairs_eq agrees (a :: b :: rest) (Nat.le_refl _)
      rw [← ih fewer same (by grind), ← merged]
      simp only [List.map_cons, stableSort.go, List.length_map]

end

/-- Items that all go before the others can be sorted apart from them. -/
theorem sortBy_split (early : α → Bool) (items : List α)
    (apart : ∀ a b, early a → !early b → key a < key b) :
    sortBy key items = sortBy key (items.filter early) ++ sortBy key (items.filter (!early ·)) := by
  have inserted (item : α) (as bs : List α) (allEarly : ∀ a ∈ as, early a)
    (allLate : ∀ b ∈ bs, !early b) :
      insertBy key item (as ++ bs)
        = if early item then insertBy key item as ++ bs else as ++ insertBy key item bs := by
    induction as with
    | nil => cases bs <;> grind [insertBy]
    | cons a as ih => have := apart a item; grind [insertBy]
  induction items with
  | nil => rfl
  | cons item rest ih =>
    rw [sortBy, List.foldr_cons, ← sortBy, ih, inserted _ _ _ (by simp) (by simp)]
    cases h : early item <;> simp [sortBy, h]

/-- An order statistic is known by how many items are below it and how many are not above. -/
theorem sortBy_nth {items : List α} {n : Nat} {x : Rat}
    (below : items.countP (key · < x) ≤ n) (notAbove : n < items.countP (key · ≤ x)) :
    ((sortBy key items).map key)[n]? = some x := by
  have less := sortBy_split key (key · < x) items (by grind)
  have atMost := sortBy_split key (key · ≤ x) items (by grind)
  have inside : n < (sortBy key items).length := by grind [List.countP_le_length, length_sortBy]
  rw [List.countP_eq_length_filter] at below notAbove
  have found := List.getElem?_eq_getElem inside
  generalize (sortBy key items)[n] = item at found
  have late := found
  have early := found
  rw [less, List.getElem?_append_right (by simpa)] at late
  rw [atMost, List.getElem?_append_left (by simpa)] at early
  have := (List.mem_filter.1 ((mem_sortBy key).1 (List.mem_of_getElem? late))).2
  have := (List.mem_filter.1 ((mem_sortBy key).1 (List.mem_of_getElem? early))).2
  simp only [List.getElem?_map, found]
  grind

end Adduce
