import Adduce.Thm.Fast.Statistics

/-! A summary of a column, after any filters, has the value that its planes give. -/

namespace Adduce

variable {packed : Packed}

theorem Packed.column_reads {name column} (h : packed.column? name = some column)
    (operands : List Expr)
    (mask : Mask) : packed.Reads (.node (.column name) operands) mask column.cell := by
  obtain ⟨index, found, cell⟩ := column?_cell h
  intro scope names
  simp only [Expr.denote_node, Op.denote, names, found]
  exact ⟨_, rfl, fun row _ _ => congrArg Run.done (cell row)⟩

theorem Packed.present_filled {name column mask filled}
    (isColumn : packed.column? name = some column)
    (h : column.filled mask = some filled) (operands : List Expr) (scope : Scope) :
    ((Expr.node (.column name) operands).denote.argument scope).present (packed.only mask)
      = .done ((packed.rows filled).map fun row =>
        (packed.row row, column.scale.cell (column.planes.code row))) := by
  simp only [Column.filled, Option.bind_eq_bind, Option.bind_eq_some_iff] at h
  obtain ⟨_, missing, ⟨⟩⟩ := h
  have missing := @Sifts.at _ _ _ (h := Planes.passing_sifts CodeTest.honest_unless_steady missing)
  simp only [Argument.present, (column_reads isColumn operands mask).onRows, Run.bind_eq,
    Run.done_bind]
  simp only [only, List.zip_map', List.filter_map, Run.pure_eq, Run.done.injEq]
  rw [← rows_filter (part := mask &&& column.onScale)]
  · refine List.map_congr_left fun row among => ?_
    have := in_mask among
    simp_all [Column.cell, Scale.cell]
  · intro row
    have := @missing row
    cases _ : mask.testBit row <;> cases _ : column.onScale.testBit row <;> simp_all [Column.cell]
    rfl

theorem oneUnit_none {cells : List Cell} (h : ∀ cell ∈ cells, cell.unit = none) :
    oneUnit cells = .ok none := by
  rw [oneUnit, List.filterMap_eq_nil_iff.2 h]

theorem comparable_plain {cells : List Cell} (codes : Bool)
    (h : ∀ cell ∈ cells, cell.IsPlain codes) : comparable cells = .ok cells := by
  rw [comparable, oneUnit_none fun cell among => (h cell among).2.1]
  cases codes
  · rw [List.any_eq_false.2 fun cell among => by simpa using (h cell among).2.2]; rfl
  · rw [List.map_congr_left (g := id) fun cell among => (h cell among).2.2]; simp [Except.map]

theorem Packed.ofCells_eq {column : Column} {mask which result}
    (h : packed.ofColumn column mask which = some result) :
    which.ofCells false
      ((packed.rows mask).map fun row => column.scale.cell (column.planes.code row))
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
      rw [Summary.ofCells, oneUnit_none (by simp [Scale.cell]),
        ← statistic_eq (by simpa using nonempty) found]
      simp only [List.map_map]
      rfl

theorem Packed.product_reads {x y a b mask} (isA : packed.column? x = some a)
    (isB : packed.column? y = some b)
    (kindA : a.scale.kind = .number) (kindB : b.scale.kind = .number)
    (full : mask &&& a.onScale &&& b.onScale = mask) (xs ys : List Expr) :
    packed.Reads (.node (.function .multiply) [.node (.column x) xs, .node (.column y) ys]) mask
      fun row => { value := .number (a.amount row * b.amount row) } := by
  intro scope names
  obtain ⟨_, preparedA, readA⟩ := column_reads isA xs mask scope names
  obtain ⟨_, preparedB, readB⟩ := column_reads isB ys mask scope names
  rw [Expr.denote_node]
  simp only [Op.denote, List.map, Run.each, preparedA, preparedB]
  refine ⟨_, rfl, fun row index among => ?_⟩
  have ⟨onA, onB⟩ : a.onScale.testBit row ∧ b.onScale.testBit row := by
    simpa [among] using congrArg (·.testBit row) full
  simp only [Op.combine, Meaning.cell_ofCell, Run.each, readA row index among,
    readB row index among, Column.cell, onA, onB, kindA, kindB]
  rfl

theorem Packed.summary_gives {members scope} (fits : packed.Fits members scope) {expr : Expr}
    {result}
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
  next =>
    obtain ⟨a, isA, b, isB, mask, selected, h⟩ := h
    obtain ⟨⟨kindA, kindB, full, nonempty⟩, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 h
    refine (selection_gives fits _ mask selected).next rfl fun _ _ => ?_
    simp only [Op.onInput, List.map, Summary.apply, Argument.present, Run.bind_eq, Run.done_bind,
      (product_reads isA isB kindA kindB full _ _).onRows, Run.pure_eq, Summary.ofCells]
    have products :=
      total_products a b (packed := packed) (mask := mask) (by simpa [count_eq] using nonempty)
    simp only [only, List.zip_map']
    rw [List.filter_eq_self.2 (by simp +contextual [Scalar.isMissing]), oneUnit_none (by simp)]
    simp only [List.map_map, Function.comp_def, Statistic.of, products]
    rfl

end Adduce
