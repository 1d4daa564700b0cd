import Adduce.Thm.Fast.Filter

/-! Counts, sums, means and extremes of a column can be had from its planes. -/

namespace Adduce

variable {packed : Packed}

theorem Packed.column_reads {name column} (h : packed.column? name = some column) (operands : List Expr)
    (mask : Mask) : packed.Reads (.node (.column name) operands) mask column.cell := by
  obtain ⟨index, found, cell⟩ := column?_cell h
  intro scope names
  simp only [Expr.denote_node, Op.denote, names, found]
  exact ⟨_, rfl, fun row _ _ => congrArg Run.done (cell row)⟩

theorem Packed.present_filled {name column mask filled} (isColumn : packed.column? name = some column)
    (h : column.filled mask = some filled) (operands : List Expr) (scope : Scope) :
    ((Expr.node (.column name) operands).denote.argument scope).present (packed.only mask)
      = .done ((packed.rows filled).map fun row => (packed.row row, column.scale.cell (column.planes.code row))) := by
  simp only [Column.filled, Option.bind_eq_bind, Option.bind_eq_some_iff] at h
  obtain ⟨_, missing, ⟨⟩⟩ := h
  have missing := @Sifts.at _ _ _ (h := Planes.passing_sifts CodeTest.honest_unless_steady missing)
  simp only [Argument.present, (column_reads isColumn operands mask).onRows, Run.bind_eq, Run.done_bind]
  simp only [only, List.zip_map', List.filter_map, Run.pure_eq, Run.done.injEq]
  rw [← rows_filter (part := mask &&& column.onScale)]
  · exact List.map_congr_left fun row among => by have := in_mask among; simp_all [Column.cell, Scale.cell]
  · intro row
    have := @missing row
    cases _ : mask.testBit row <;> cases _ : column.onScale.testBit row <;> simp_all [Column.cell]
    rfl

theorem total_quantities {kind : Kind} (adds : kind = .number ∨ kind = .duration) {amounts : List Rat}
    (nonempty : amounts ≠ []) : total (amounts.map (.quantity kind)) = .ok (.quantity kind amounts.sum) := by
  obtain ⟨first, rest, rfl⟩ := List.exists_cons_of_ne_nil nonempty
  clear nonempty
  induction rest generalizing first with
  | nil => simp [total, pure, Except.pure, Rat.add_zero]
  | cons next rest ih =>
    rw [List.sum_cons, List.sum_cons, ← Rat.add_assoc, ← List.sum_cons, ← ih]
    rcases adds with rfl | rfl <;> rfl

theorem Scale.sum_amounts (scale : Scale) (codes : List Nat) :
    (codes.map scale.amount).sum = mkRat (codes.length * scale.least + codes.sum) scale.denominator := by
  induction codes with
  | nil => simp
  | cons code rest ih =>
    simp only [List.map_cons, List.sum_cons, List.length_cons, ih, amount, Rat.mkRat_eq_div, Rat.div_def,
      ← Rat.add_mul, ← Rat.intCast_add]
    congr 2
    grind

theorem extreme_quantities {pick : Scalar → Scalar → Scalar} {kind : Kind} {beats : Rat → Rat → Prop}
    [DecidableRel beats] (asymmetric : ∀ x y, ¬beats x y → ¬beats y x → x = y)
    (picks : ∀ x y, pick (.quantity kind x) (.quantity kind y) = .quantity kind (if beats y x then y else x))
    {amounts : List Rat} {best : Rat} (among : best ∈ amounts) (unbeaten : ∀ x ∈ amounts, ¬beats x best) :
    extreme pick (amounts.map (.quantity kind)) = .quantity kind best := by
  obtain ⟨first, rest, rfl⟩ := List.exists_cons_of_ne_nil (List.ne_nil_of_mem among)
  induction rest generalizing first with
  | nil => simp_all [extreme]
  | cons next rest ih =>
    rw [← ih (if beats next first then next else first) (by grind) (by grind)]
    simp [extreme, picks]

theorem Packed.extreme_code {planes direction mask best} (h : packed.extreme planes direction mask = some best) :
    best ∈ (packed.rows mask).map planes.code ∧ ∀ row ∈ packed.rows mask,
      if direction = .down then planes.code row ≤ best else best ≤ planes.code row := by
  simp only [Packed.extreme, Option.bind_eq_bind, Option.bind_eq_some_iff] at h
  obtain ⟨top, isFirst, _, bounded, ⟨⟩⟩ := h
  have isRow := List.mem_of_head? isFirst
  rw [rows_filter (Nat.testBit_and _ _)] at isRow
  refine ⟨List.mem_map_of_mem (List.mem_filter.1 isRow).1, fun row among => ?_⟩
  have := (Planes.passing_sifts (fun low code high => by grind) bounded).at (in_mask among)
  grind

theorem Packed.statistic_eq {column : Column} {mask which result} (nonempty : packed.rows mask ≠ [])
    (h : packed.statistic column mask which = some result) :
    which.of ((((packed.rows mask).map column.planes.code).map column.scale.amount).map
      (.quantity column.scale.kind)) = result := by
  have sum adds := total_quantities (kind := column.scale.kind) adds
    (amounts := ((packed.rows mask).map column.planes.code).map column.scale.amount) (by simpa)
  rw [Scale.sum_amounts, List.length_map, ← count_eq, rows_eq, ← Planes.total_masked, ← rows_eq] at sum
  cases which with simp only [Packed.statistic, reduceCtorEq] at h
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

theorem oneUnit_none {cells : List Cell} (h : ∀ cell ∈ cells, cell.unit = none) : oneUnit cells = .ok none := by
  rw [oneUnit, List.filterMap_eq_nil_iff.2 h]

theorem Packed.ofCells_eq {column : Column} {mask which result} (h : packed.ofColumn column mask which = some result) :
    which.ofCells false ((packed.rows mask).map fun row => column.scale.cell (column.planes.code row))
      = result := by
  cases which with simp only [ofColumn, reduceCtorEq, count_eq] at h
  | count =>
    cases h
    simp [Summary.ofCells, countFilled, Function.comp_def, Scale.cell, Scalar.isAbsent]
  | statistic which =>
    split at h
    next empty => cases h; rw [List.eq_nil_of_length_eq_zero empty]; cases which <;> rfl
    next nonempty =>
      obtain ⟨value, found, rfl⟩ := Option.map_eq_some_iff.1 h
      rw [Summary.ofCells, oneUnit_none (by simp [Scale.cell]), ← statistic_eq (by simpa using nonempty) found]
      simp only [List.map_map]
      rfl

theorem Packed.summary_gives {members scope} (fits : packed.Fits members scope) {expr : Expr} {result}
    (h : packed.summary members expr = some result) : expr.Gives scope (result.map .part) := by
  unfold Packed.summary at h
  split at h <;> simp only [Option.bind_eq_bind, Option.bind_eq_some_iff, reduceCtorEq] at h
  · obtain ⟨mask, selected, ⟨⟩⟩ := h
    refine (selection_gives fits _ mask selected).next rfl fun _ _ => ?_
    simp [Op.onInput, Summary.apply, only, count_eq, Except.map]
  next which _ _ _ =>
    obtain ⟨column, isColumn, mask, selected, filled, isFilled, h⟩ := h
    refine (selection_gives fits _ mask selected).next rfl fun _ _ => ?_
    have summarised := ofCells_eq h
    simp only [Op.onInput, List.map, Summary.apply, present_filled isColumn isFilled, Run.bind_eq,
      Run.done_bind, List.map_map, Function.comp_def]
    rw [show (packed.only mask).tie = false from rfl, summarised]
    cases result <;> rfl

end Adduce
