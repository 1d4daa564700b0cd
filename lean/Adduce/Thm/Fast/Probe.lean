import Adduce.Check.Fast
import Adduce.Thm.Fast.Masks

/-! An expression that reads one cell may be evaluated once for each code, not once for each row. -/

namespace Adduce

variable {α β γ : Type} {packed : Packed}

@[simp] theorem Run.pure_eq (a : α) : (pure a : Run α) = .done a := rfl
@[simp] theorem Run.bind_eq (run : Run α) (f : α → Run β) : run >>= f = run.bind f := rfl
@[simp] theorem Run.done_bind (a : α) (f : α → Run β) : (Run.done a).bind f = f a := rfl
@[simp] theorem Run.lift_eq (result : Result α) : (liftM result : Run α) = .ofResult result := rfl
@[simp] theorem Run.ofResult_ok (a : α) : Run.ofResult (.ok a) = .done a := rfl

theorem Run.each_map (f : β → Run γ) (g : α → β) (items : List α) :
    each f (items.map g) = each (fun item => f (g item)) items := by
  induction items <;> simp [each, *]

theorem Run.each_done {f : α → Run β} (g : α → β) {items : List α}
    (h : ∀ item ∈ items, f item = .done (g item)) : each f items = .done (items.map g) := by
  induction items <;> simp_all [each]

theorem Run.each_of_mapM {f : α → Run β} {g : α → Option γ} (make : γ → β) {items : List α} {found}
    (all : items.mapM g = some found)
    (h : ∀ item ∈ items, ∀ x, g item = some x → f item = .done (make x)) :
    each f items = .done (found.map make) := by
  induction items generalizing found with
  | nil => cases all; rfl
  | cons item rest ih =>
    simp only [List.mapM_cons, Option.bind_eq_bind, Option.bind_eq_some_iff] at all
    obtain ⟨x, first, xs, others, ⟨⟩⟩ := all
    simp [each, h item (.head _) x first, ih others fun item among => h item (.tail _ among)]

theorem Expr.induction {motive : Expr → Prop}
    (node : ∀ op operands, (∀ operand ∈ operands, motive operand) → motive (.node op operands)) :
    ∀ expr, motive expr
  | .node op operands => node op operands fun operand _ => induction node operand

theorem Expr.fold_node (f : Op → List Expr → List α → α) (op : Op) (operands : List Expr) :
    (node op operands).fold f = f op operands (operands.map (fold f)) := by
  rw [fold]
  congr
  induction operands <;> simp [foldAll, *]

theorem Expr.denote_node (op : Op) (operands : List Expr) :
    (node op operands).denote = op.denote operands (operands.map denote) := fold_node ..

/-! ## Rows -/

theorem Packed.rows_eq (mask : Mask) :
    packed.rows mask = (List.range (2 ^ packed.depth)).filter mask.testBit := by
  simp [rows, rowsIn_eq]

theorem Packed.in_mask {mask : Mask} {row : Nat} (h : row ∈ packed.rows mask) :
    mask.testBit row := by
  simp_all [rows_eq]

theorem Packed.rows_filter {mask part : Mask} {keeps : Nat → Bool}
    (h : ∀ row, part.testBit row = (mask.testBit row && keeps row)) :
    packed.rows part = (packed.rows mask).filter keeps := by
  simp only [rows_eq, List.filter_filter]
  exact List.filter_congr fun row _ => by rw [h, Bool.and_comm]

theorem Packed.count_eq (mask : Mask) : packed.count mask = (packed.rows mask).length := by
  rw [count, Planes.total_mask, rows_eq]

theorem Packed.only_kept : packed.only packed.kept = packed.table := by
  simp [only, table, rows_eq, names]

/-- In each row of `mask`, the expression has the value `f row`. -/
def Packed.Reads (packed : Packed) (expr : Expr) (mask : Mask) (f : Nat → Cell) : Prop :=
  ∀ scope : Scope, scope.current.columns = packed.names →
    ∃ meaning, expr.denote scope = .done meaning
    ∧ ∀ row index, mask.testBit row → meaning.cell ⟨index, (packed.row row).cells⟩ = .done (f row)

theorem Packed.Reads.onRows {expr mask f} (reads : packed.Reads expr mask f) (scope : Scope) :
    (expr.denote.argument scope).onRows (packed.only mask) = .done ((packed.rows mask).map f) := by
  obtain ⟨meaning, prepared, h⟩ := reads { scope with current := packed.only mask } rfl
  simp only [Denotation.argument, prepared, Run.bind_eq, Run.done_bind]
  rw [only, List.zipIdx_map, Run.each_map, Run.each_done (f ∘ Prod.fst), ← List.map_map,
    List.zipIdx_map_fst]
  exact fun item among => h _ _ (in_mask (List.fst_mem_of_mem_zipIdx among))

/-! ## Probes -/

def Meaning.via (move : Cursor → Cursor) (meaning : Meaning) : Meaning :=
  fun cursor => meaning (move cursor)

theorem Op.combine_via (op : Op) (move : Cursor → Cursor) (operands : List Meaning) :
    op.combine (operands.map (Meaning.via move)) = (op.combine operands).via move := by
  cases op with
  | function | record => simp only [combine, Run.each_map]; rfl
  | isIn => cases operands <;> simp only [combine, List.map, List.foldlM_map] <;> rfl
  | and | or | ifThenElse => rcases operands with _ | ⟨_, _ | ⟨_, _ | ⟨_, _ | _⟩⟩⟩ <;> rfl
  | _ => rfl

theorem Expr.denote_onCell {name index} {scope : Scope}
    (found : scope.current.columns.idxOf? name = some index)
    (expr : Expr) : ∀ meaning, expr.onCell name = some meaning →
      expr.denote scope
      = .done (meaning.via fun cursor => ⟨0, [cursor.cells.getD index .missing]⟩) := by
  induction expr using Expr.induction with | node op operands ih =>
  intro meaning h
  rw [onCell, fold_node, ← onCell] at h
  rw [denote_node]
  cases op with
  | literal => cases h; rfl
  | column own =>
    obtain ⟨rfl, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 h
    simp only [Op.denote, found]
    rfl
  | function | and | or | isIn | ifThenElse =>
    simp only [List.mapM_map, Option.map_eq_some_iff] at h
    obtain ⟨below, all, rfl⟩ := h
    simp only [Op.denote, Run.each_map, Run.each_of_mapM _ all ih, Run.bind_eq, Run.done_bind,
      Op.combine_via, Run.pure_eq]
  | _ => cases h

theorem Packed.column?_cell {name column} (h : packed.column? name = some column) :
    ∃ index, packed.names.idxOf? name = some index
      ∧ ∀ row, (packed.row row).cells.getD index .missing = column.cell row := by
  obtain ⟨index, found, h⟩ := Option.bind_eq_some_iff.1 h
  exact ⟨index, found, fun row => by simp [Packed.row, h]⟩

theorem Packed.probe_reads {expr probe mask} (h : packed.probe expr = some probe)
    (defined : ∀ row, mask.testBit row → (probe.of (probe.column.cell row)).isSome) :
    packed.Reads expr mask probe.at := by
  simp only [Packed.probe, Option.bind_eq_bind, Option.bind_eq_some_iff] at h
  obtain ⟨name, _, column, isColumn, meaning, onCell, ⟨⟩⟩ := h
  obtain ⟨index, found, cell⟩ := column?_cell isColumn
  refine fun scope names => ⟨_, expr.denote_onCell (names ▸ found) _ onCell, fun row _ among => ?_⟩
  have := defined row among
  show meaning.cell ⟨0, [(packed.row row).cells.getD index .missing]⟩ = _
  simp only [cell, Probe.at, Probe.of] at this ⊢
  split at this <;> simp_all

theorem Scale.amount_mono (scale : Scale) {a b : Nat} (h : a ≤ b) :
    scale.amount a ≤ scale.amount b := by
  simp only [amount, Rat.mkRat_eq_div, Rat.div_def]
  refine Rat.mul_le_mul_of_nonneg_right (Rat.intCast_le_intCast.2 (by omega)) ?_
  cases scale.denominator with
  | zero => simp
  | succ n => exact Rat.le_of_lt (Rat.inv_pos.2 (Rat.natCast_pos.2 n.succ_pos))

/-- Quantities on the same side of every landmark get the same result. -/
theorem Expr.onCell_steady {expr : Expr} {name meaning landmarks}
    (h : expr.onCell name = some meaning)
    (marked : expr.landmarks = some landmarks) {kind x y}
    (alike : ∀ a ∈ landmarks, (x < a ↔ y < a) ∧ (a < x ↔ a < y)) :
    meaning.cell ⟨0, [{ value := .quantity kind x }]⟩
      = meaning.cell ⟨0, [{ value := .quantity kind y }]⟩ := by
  unfold Expr.landmarks at marked
  split at marked <;> cases marked
  all_goals
    simp only [onCell, fold_node, List.map] at h
    split at h <;> cases h
    simp [Op.combine, Meaning.ofCell, Meaning.cell, Run.each, Value.narrowed, Function.apply,
      Function.unitOf, oneUnit, Function.onScalars, Scalar.compare, Scalar.order, Scalar.isAbsent,
      alike]

theorem Packed.probe_sifts {expr probe test mask passed} (isProbe : packed.probe expr = some probe)
    (h : probe.passing test mask = some passed) :
    Sifts mask passed fun row => (probe.of (probe.column.cell row)).bind test := by
  simp only [Probe.passing, Option.bind_eq_bind, Option.bind_eq_some_iff] at h
  obtain ⟨listed, isListed, scaled, isScaled, ⟨⟩⟩ := h
  refine .union (side := probe.column.onScale)
    ((Planes.passing_sifts CodeTest.honest_unless_steady isListed).congr ?_)
    ((Planes.passing_sifts ?_ isScaled).congr ?_)
  · simp +contextual [Column.cell]
  · simp only [Packed.probe, Option.bind_eq_bind, Option.bind_eq_some_iff] at isProbe
    obtain ⟨name, _, column, _, meaning, onCell, ⟨⟩⟩ := isProbe
    intro low code high steady above below
    obtain ⟨landmarks, marked, outside⟩ := (Option.any_eq_true ..).1 steady
    have := column.scale.amount_mono above
    have := column.scale.amount_mono below
    simp only [Probe.of, Scale.cell]
    rw [Expr.onCell_steady onCell marked]
    intro amount among
    have := List.all_eq_true.1 outside amount among
    grind
  · simp +contextual [Column.cell, Scale.cell]

/-- What a successful `Probe.passing` says of each row. -/
theorem Packed.probe_passing {expr probe test mask passed}
    (isProbe : packed.probe expr = some probe)
    (h : probe.passing test mask = some passed) :
    packed.Reads expr mask probe.at ∧ Sifts mask passed fun row => test (probe.at row) := by
  have sifts := probe_sifts isProbe h
  have defined row (among : mask.testBit row) : (probe.of (probe.column.cell row)).isSome :=
    Option.isSome_of_isSome_bind (Option.isSome_of_eq_some (sifts.at among))
  refine ⟨probe_reads isProbe defined, sifts.congr fun row among => ?_⟩
  obtain ⟨cell, found⟩ := Option.isSome_iff_exists.1 (defined row among)
  simp [Probe.at, found]

end Adduce
