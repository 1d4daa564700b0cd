import Adduce.Thm.Fast.Summary

/-! Rows that are all beaten by enough others make no difference to the top of a ranking. -/

namespace Adduce

variable {packed : Packed}

theorem placed_from (start : Nat) (sorted : List (Row × Scalar)) :
    (placed start sorted).length = sorted.length
      ∧ ∀ row ∈ placed start sorted, start ≤ row.place := by
  induction sorted generalizing start with
  | nil => simp [placed]
  | cons _ _ ih => simp only [placed]; grind

/-- Rows that tie with none of the earlier ones all come in later places. -/
theorem placed_append {early late : List (Row × Scalar)}
    (apart : ∀ a ∈ early, ∀ b ∈ late, a.2.same b.2 = false)
    (start : Nat) : ∃ next, placed start (early ++ late) = placed start early ++ placed next late
      ∧ ∀ row ∈ placed start early, row.place < next := by
  induction early generalizing start with
  | nil => exact ⟨start, rfl, by simp [placed]⟩
  | cons a rest ih =>
    cases rest with
    | nil => exact ⟨start + 1, by cases late <;> simp_all [placed], by simp [placed]⟩
    | cons b rest =>
      have ⟨next, same, before⟩ := ih (fun x among => apart x (.tail _ among))
        (bif !b.2.isUnknown && a.2.same b.2 then start else start + 1)
      exact ⟨next, by simpa [placed] using same, by simp [placed] at before ⊢; grind⟩

theorem takeWhile_append_of_stop {α : Type} {keeps : α → Bool} {as : List α} (bs : List α)
    {stop : α} (among : stop ∈ as) (stops : keeps stop = false) :
    (as ++ bs).takeWhile keeps = as.takeWhile keeps
      ∧ (as ++ bs).dropWhile keeps = as.dropWhile keeps ++ bs := by
  induction as with
  | nil => cases among
  | cons a _ ih => cases h : keeps a <;> simp [h] <;> grind

theorem Table.leading_append {columns early late count next needs} (inside : count < early.length)
    (before : ∀ row ∈ early, row.place < next) (after : ∀ row ∈ late, next ≤ row.place) :
    leading { columns, rows := early ++ late } count needs
      = leading { columns, rows := early } count needs := by
  have among := List.getElem_mem inside
  have ⟨sure, rest⟩ :=
    takeWhile_append_of_stop (keeps := (·.place != early[count].place)) late among (by simp)
  have tied (rows : List Row) : (rows ++ late).takeWhile (·.place == early[count].place)
      = rows.takeWhile (·.place == early[count].place) := by
    have := before _ among
    induction rows with
    | nil => cases late <;> grind [List.takeWhile]
    | cons _ _ ih => simp only [List.cons_append, List.takeWhile_cons, ih]
  simp only [leading, List.getElem?_append_left inside, List.getElem?_eq_getElem inside, sure, rest,
    tied]

theorem requireSettled_known {direction keys count} (known : ∀ key ∈ keys, key.isUnknown = false) :
    requireSettled direction keys count = .ok () := by
  have known : ∀ pair ∈ (keys.zip keys.tail).take count, pair.1.isUnknown = false :=
    fun _ among => known _ (List.of_mem_zip (List.mem_of_mem_take among)).1
  unfold requireSettled
  generalize (keys.zip keys.tail).take count = pairs at known
  induction pairs with
  | nil => rfl
  | cons pair _ ih => simpa [known pair] using ih fun pair among => known pair (.tail _ among)

def Direction.key (direction : Direction) (amount : Rat) : Rat :=
  if direction = .up then amount else -amount

theorem ranked_early {direction cut columns needs reach kind} {row : Nat → Row} {amount : Nat → Rat}
    {rows : List Nat} {early : Nat → Bool} (reaches : Cut.reach cut = some reach)
    (inside : reach < (rows.filter early).length)
    (apart : ∀ a b, early a → !early b → direction.key (amount a) < direction.key (amount b)) :
    ranked direction cut columns
        (rows.map fun r => (row r, { value := .quantity kind (amount r) })) needs
      = ranked direction cut columns
        ((rows.filter early).map fun r => (row r, { value := .quantity kind (amount r) }))
        needs := by
  let key r := direction.key (amount r)
  let keyed r := (row r, Scalar.quantity kind (amount r))
  have sorted := stableSort_eq (key := key) (f := keyed) (before := (goesBefore direction ·.2 ·.2))
    fun a b => by
      cases direction
        <;> simp [goesBefore, Scalar.isUnknown, Scalar.order, key, keyed, Direction.key]
        <;> grind [Ordering.isLT, Ordering.isGT]
  have unit (rows : List Nat) :=
    comparable_plain (cells := rows.map fun r => { value := .quantity kind (amount r) }) false
      (List.forall_mem_map.2 fun _ _ => ⟨rfl, rfl, rfl⟩)
  have settled (rows : List Nat) count :
      requireSettled direction (rows.map fun r => (keyed r).2) count = .ok () :=
    requireSettled_known (List.forall_mem_map.2 fun _ _ => rfl)
  simp only [keyed] at sorted settled
  simp only [ranked, List.map_map, Function.comp_def, unit, sorted, settled, Run.lift_eq,
    Run.ofResult_ok, Run.bind_eq, Run.done_bind, List.zip_map']
  obtain ⟨next, same, before⟩ := placed_append (early := (sortBy key (rows.filter early)).map keyed)
    (late := (sortBy key (rows.filter (!early ·))).map keyed) (by
      simp only [List.forall_mem_map, mem_sortBy, List.mem_filter]
      intro a ⟨_, isEarly⟩ b ⟨_, isLate⟩
      have := apart a b isEarly isLate
      simp [keyed, Scalar.same]
      grind) 0
  have after := (placed_from next ((sortBy key (rows.filter (!early ·))).map keyed)).2
  rw [← length_sortBy key, ← List.length_map keyed, ← (placed_from 0 _).1] at inside
  rw [sortBy_split key early rows apart, List.map_append, same]
  unfold Cut.reach at reaches
  split at reaches <;> cases reaches
  · exact Table.leading_append inside before after
  · generalize isLate : placed next _ = late at after ⊢
    cases isEarly : (sortBy key (rows.filter early)).map keyed with
    | nil => simp [isEarly, placed] at inside
    | cons first _ =>
      have none : late.filter (·.place == 0) = [] := by
        simp [isEarly, placed] at before; grind [List.filter_eq_nil_iff]
      simp [placed, none]

theorem Packed.best_apart {column : Column} {reach mask best} {direction : Direction}
    (positive : column.scale.denominator ≠ 0)
    (h : packed.best column.planes reach mask direction = some best) :
    ∃ early : Nat → Bool, (∀ row, best.testBit row = (mask.testBit row && early row))
      ∧ ∀ a b, early a → !early b →
        direction.key (column.amount a) < direction.key (column.amount b) := by
  cases direction with
  | up =>
    exact ⟨_, Planes.under_spec h, by simp [Direction.key, column.scale.amount_lt positive]; omega⟩
  | down =>
    obtain ⟨low, isLow, rfl⟩ := Option.map_eq_some_iff.1 h
    generalize Planes.nth .. = limit at isLow
    refine ⟨(limit ≤ column.planes.code ·), fun row => ?_, ?_⟩
    · have := Planes.under_spec isLow row
      grind [testBit_without]
    · simp [Direction.key, column.scale.amount_lt positive]; omega

theorem Packed.denote_contenders {scope} (fits : packed.Fits none scope) {expr short : Expr}
    (h : packed.contenders expr = some short) : expr.denote scope = short.denote scope := by
  unfold contenders at h
  split at h <;> simp only [Option.bind_eq_bind, Option.bind_eq_some_iff, reduceCtorEq] at h
  obtain ⟨reach, reaches, column, isColumn, mask, selected, filled, isFilled, best, isBest, h⟩ := h
  obtain ⟨⟨inside, positive⟩, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 h
  obtain ⟨early, bits, apart⟩ := best_apart positive isBest
  have stillFilled : column.filled best = some best := by
    simp only [Column.filled, Option.bind_eq_bind, Option.bind_eq_some_iff] at isFilled
    obtain ⟨_, _, ⟨⟩⟩ := isFilled
    have onScale : best &&& column.onScale = best := Nat.eq_of_testBit_eq fun row => by grind
    simp only [Column.filled, without, onScale, Nat.xor_self, Planes.passing]
    cases column.planes.length <;> rfl
  have whole := selection_gives fits _ mask selected
  have part : (Expr.literal (.table (packed.only best))).Gives scope
    (.ok (.table (packed.only best))) := rfl
  rw [count_eq, rows_filter bits] at inside
  rw [Expr.denote_node, Expr.denote_node]
  simp only [Op.denote, List.map]
  rw [whole, part]
  simp only [Run.bind_eq, Run.done_bind, Run.ofResult_ok, Op.onInput, Stage.apply,
    present_filled isColumn isFilled, present_filled isColumn stillFilled, rows_filter bits,
    Scale.cell, ranked_early reaches inside apart]
  rfl

end Adduce
