import Adduce.Thm.Fast.Filter
import Adduce.Thm.Sort

/-! Each statistic of quantities on a scale can be had from their planes. -/

namespace Adduce

variable {packed : Packed}

theorem total_quantities {kind : Kind} (adds : kind = .number ∨ kind = .duration)
    {amounts : List Rat} (nonempty : amounts ≠ []) :
    total (amounts.map (.quantity kind)) = .ok (.quantity kind amounts.sum) := by
  obtain ⟨first, rest, rfl⟩ := List.exists_cons_of_ne_nil nonempty
  clear nonempty
  induction rest generalizing first with
  | nil => simp [total, pure, Except.pure, Rat.add_zero]
  | cons next rest ih =>
    rw [List.sum_cons, List.sum_cons, ← Rat.add_assoc, ← List.sum_cons, ← ih]
    rcases adds with rfl | rfl <;> rfl

theorem Scale.sum_amounts (scale : Scale) (codes : List Nat) :
    (codes.map scale.amount).sum
      = mkRat (codes.length * scale.least + codes.sum) scale.denominator := by
  induction codes with
  | nil => simp
  | cons code rest ih =>
    simp only [List.map_cons, List.sum_cons, List.length_cons, ih, amount, Rat.mkRat_eq_div,
      Rat.div_def, ← Rat.add_mul, ← Rat.intCast_add]
    congr 2
    grind

theorem extreme_quantities {pick : Scalar → Scalar → Scalar} {kind : Kind}
    {beats : Rat → Rat → Prop}
    [DecidableRel beats] (asymmetric : ∀ x y, ¬beats x y → ¬beats y x → x = y)
    (picks : ∀ x y, pick (.quantity kind x) (.quantity kind y)
      = .quantity kind (if beats y x then y else x))
    {amounts : List Rat} {best : Rat} (among : best ∈ amounts)
    (unbeaten : ∀ x ∈ amounts, ¬beats x best) :
    extreme pick (amounts.map (.quantity kind)) = .quantity kind best := by
  obtain ⟨first, rest, rfl⟩ := List.exists_cons_of_ne_nil (List.ne_nil_of_mem among)
  induction rest generalizing first with
  | nil => simp_all [extreme]
  | cons next rest ih =>
    rw [← ih (if beats next first then next else first) (by grind) (by grind)]
    simp [extreme, picks]

theorem Packed.extreme_code {planes direction mask best}
    (h : packed.extreme planes direction mask = some best) :
    best ∈ (packed.rows mask).map planes.code ∧ ∀ row ∈ packed.rows mask,
      if direction = .down then planes.code row ≤ best else best ≤ planes.code row := by
  simp only [Packed.extreme, Option.bind_eq_bind, Option.bind_eq_some_iff] at h
  obtain ⟨top, isFirst, _, bounded, ⟨⟩⟩ := h
  have isRow := List.mem_of_head? isFirst
  rw [rows_filter (Nat.testBit_and _ _)] at isRow
  refine ⟨List.mem_map_of_mem (List.mem_filter.1 isRow).1, fun row among => ?_⟩
  have := (Planes.passing_sifts (fun low code high => by grind) bounded).at (in_mask among)
  grind

abbrev Column.amount (column : Column) (row : Nat) : Rat :=
  column.scale.amount (column.planes.code row)

theorem Packed.total_products (a b : Column) {mask : Mask} (nonempty : packed.rows mask ≠ []) :
    total ((packed.rows mask).map fun row => .number (a.amount row * b.amount row))
      = .ok (packed.sumOfProducts a b mask) := by
  have := total_quantities (.inl rfl)
    (amounts := (packed.rows mask).map fun row => a.amount row * b.amount row) (by simpa)
  simp only [List.map_map, Function.comp_def] at this
  simp only [this, sumOfProducts, count_eq, Planes.total_masked, Planes.dot_eq, ← rows_eq]
  congr 2
  induction packed.rows mask with
  | nil => simp
  | cons row rest ih =>
    rw [List.map_cons, List.sum_cons, ih, Column.amount, Column.amount, Scale.amount, Scale.amount,
      Rat.mkRat_mul_mkRat]
    simp only [Rat.mkRat_eq_div, Rat.div_def, ← Rat.add_mul, ← Rat.intCast_add, List.map_cons,
      List.sum_cons, List.length_cons]
    congr 2
    grind

theorem Packed.variance_eq {column : Column} {mask : Mask} {values : List Scalar}
    (isValues : values = (packed.rows mask).map fun row => .number (column.amount row))
    (nonempty : packed.rows mask ≠ []) (sum : total values = .ok (packed.sum column mask))
    (freedom : Nat) :
    Adduce.variance values freedom = packed.variance column mask freedom := by
  have products : total (values.zipWith Scalar.multiply values)
    = .ok (packed.sumOfProducts column column mask) := by
    rw [← total_products column column nonempty, isValues, List.zipWith_self, List.map_map]
    rfl
  have length : values.length = packed.count mask := by simp [isValues, count_eq]
  simp only [Adduce.variance, Packed.variance, squaredDeviation, coDeviation, products, sum, length]
  rfl

theorem Scale.amount_lt (scale : Scale) (positive : scale.denominator ≠ 0) {a b : Nat} :
    scale.amount a < scale.amount b ↔ a < b := by
  simp only [amount, Rat.mkRat_eq_div, Rat.div_def]
  rw [Rat.mul_lt_mul_right (Rat.inv_pos.2 (Rat.natCast_pos.2 (by omega))), Rat.intCast_lt_intCast]
  omega

theorem Packed.nth_counts {column : Column} {n mask code} (positive : column.scale.denominator ≠ 0)
    (h : packed.nth column.planes n mask = some code) :
    (packed.rows mask).countP (column.amount · < column.scale.amount code) ≤ n
      ∧ n < (packed.rows mask).countP (column.amount · ≤ column.scale.amount code) := by
  simp only [Packed.nth, Option.bind_eq_bind, Option.bind_eq_some_iff] at h
  obtain ⟨less, isLess, atMost, isAtMost, h⟩ := h
  obtain ⟨counts, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 h
  rw [count_eq, count_eq, rows_filter (Planes.under_spec isLess),
    rows_filter (Planes.under_spec isAtMost)] at counts
  simpa only [List.countP_eq_length_filter, ← Rat.not_lt, column.scale.amount_lt positive,
    Nat.lt_succ_iff, Nat.not_lt] using counts

theorem lowestMedian_quantities {kind : Kind} {amount : Nat → Rat} {rows : List Nat}
    {low high : Rat} (isLow : ((sortBy amount rows).map amount)[(rows.length - 1) / 2]? = some low)
    (isHigh : ((sortBy amount rows).map amount)[rows.length / 2]? = some high) :
    lowestMedian (rows.map fun row => .quantity kind (amount row)) = some ((low + high) / 2) := by
  simp only [lowestMedian, List.map_map, List.length_map]
  rw [stableSort_eq (key := amount) fun _ _ => decide_eq_decide.2 Iff.rfl]
  simp only [List.getElem?_map, Option.map_eq_some_iff] at isLow isHigh
  obtain ⟨_, foundLow, rfl⟩ := isLow
  obtain ⟨_, foundHigh, rfl⟩ := isHigh
  simp [foundLow, foundHigh, Scalar.bounds, both]

/-- The `n`th item from the bottom is the `m`th from the top. -/
theorem sortBy_nth_negated {amount : Nat → Rat} {rows : List Nat} {n m : Nat} {x : Rat}
    (counts : rows.countP (amount · < x) ≤ n ∧ n < rows.countP (amount · ≤ x))
    (opposite : n + m + 1 = rows.length) :
    ((sortBy (-amount ·) rows).map (-amount ·))[m]? = some (-x) := by
  have less := rows.length_eq_countP_add_countP (amount · < x)
  have atMost := rows.length_eq_countP_add_countP (amount · ≤ x)
  simp only [decide_eq_true_eq, Rat.not_lt, Rat.not_le] at less atMost
  apply sortBy_nth <;> simp only [Rat.neg_lt_neg_iff, Rat.neg_le_neg_iff] <;> omega

theorem Packed.median_eq {column : Column} {mask result} (nonempty : packed.rows mask ≠ [])
    (h : packed.median column mask = some result) :
    Adduce.median ((packed.rows mask).map fun row =>
      .quantity column.scale.kind (column.amount row)) = result := by
  simp only [Packed.median, Option.bind_eq_bind, Option.bind_eq_some_iff,
    Option.ite_none_left_eq_some, count_eq] at h
  obtain ⟨low, isLow, high, isHigh, positive, ⟨⟩⟩ := h
  have isLow := nth_counts positive isLow
  have isHigh := nth_counts positive isHigh
  have := List.length_pos_iff.2 nonempty
  have fromBelow := lowestMedian_quantities (kind := column.scale.kind)
    (sortBy_nth column.amount isLow.1 isLow.2) (sortBy_nth column.amount isHigh.1 isHigh.2)
  have fromAbove := lowestMedian_quantities (kind := column.scale.kind)
    (sortBy_nth_negated isHigh (by omega)) (sortBy_nth_negated isLow (by omega))
  obtain ⟨first, rest, isRows⟩ := List.exists_cons_of_ne_nil nonempty
  simp only [isRows, List.map_cons] at fromBelow fromAbove ⊢
  simp only [Adduce.median, List.map_cons, List.map_map, Function.comp_def, Scalar.negate,
    fromBelow, fromAbove, Option.map_some, Scalar.within, Scalar.kind]
  exact if_pos (by grind)

theorem Packed.statistic_eq {column : Column} {mask which result} (nonempty : packed.rows mask ≠ [])
    (h : packed.statistic column mask which = some result) :
    which.of ((((packed.rows mask).map column.planes.code).map column.scale.amount).map
      (.quantity column.scale.kind)) = result := by
  have sum adds := total_quantities (kind := column.scale.kind) adds
    (amounts := ((packed.rows mask).map column.planes.code).map column.scale.amount) (by simpa)
  rw [Scale.sum_amounts, List.length_map, ← count_eq, rows_eq, ← Planes.total_masked,
    ← rows_eq] at sum
  have spread (number : column.scale.kind = .number) :=
    variance_eq (by simp [number]) nonempty (sum (.inl number))
  cases which with simp only [Packed.statistic] at h
  | variance | stdev | populationVariance | populationStdev =>
    simp only [Option.map_if, Option.ite_none_right_eq_some, Option.some.injEq] at h
    simp only [Statistic.of, spread h.1, List.length_map, ← count_eq, ← h.2, Nat.sub_zero]
  | median =>
    obtain ⟨_, found, rfl⟩ := Option.map_eq_some_iff.1 h
    simp only [Statistic.of, ← median_eq nonempty found, List.map_map]
    rfl
  | sum | mean =>
    obtain ⟨adds, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 h
    simp only [Statistic.of, sum adds, List.length_map, ← count_eq]
    rfl
  | min =>
    obtain ⟨best, isBest, rfl⟩ := Option.map_eq_some_iff.1 h
    have ⟨among, least⟩ := extreme_code isBest
    refine congrArg Except.ok (extreme_quantities (beats := (· < ·)) (by grind) (fun x y => ?_)
      (List.mem_map_of_mem among) ?_)
    · by_cases less : y < x <;> simp [Scalar.smaller, Scalar.larger, Scalar.negate, less]
    · simpa using fun row among => Rat.not_lt.2 (column.scale.amount_mono (least row among))
  | max =>
    obtain ⟨best, isBest, rfl⟩ := Option.map_eq_some_iff.1 h
    have ⟨among, most⟩ := extreme_code isBest
    refine congrArg Except.ok (extreme_quantities (beats := (· > ·)) (by grind) (fun x y => ?_)
      (List.mem_map_of_mem among) ?_)
    · by_cases less : x < y <;> simp [Scalar.larger, less]
    · simpa using fun row among => Rat.not_lt.2 (column.scale.amount_mono (most row among))

end Adduce
