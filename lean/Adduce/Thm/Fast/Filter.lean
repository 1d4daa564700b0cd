import Adduce.Thm.Fast.Probe

/-! A chain of `where` stages keeps the rows of its mask. -/

namespace Adduce

variable {packed : Packed}

def truthsOf (mask : Mask) (row : Nat) : Cell := { value := .boolean (mask.testBit row) }

theorem Packed.Reads.congr {expr mask f g} (reads : packed.Reads expr mask f)
    (same : ∀ row, mask.testBit row → f row = g row) : packed.Reads expr mask g :=
  fun scope names =>
  have ⟨meaning, prepared, h⟩ := reads scope names
  ⟨meaning, prepared, fun row index among => same row among ▸ h row index among⟩

@[simp] theorem Meaning.cell_ofCell (f : Cursor → Run Cell) (cursor : Cursor) :
    (Meaning.ofCell f).cell cursor = f cursor := by
  simp only [Meaning.cell, Meaning.ofCell]
  induction f cursor with
  | either doubt _ ih => exact congrArg (Run.either doubt) (funext ih)
  | _ => rfl

theorem Packed.meeting_reads {mask : Mask} (condition : Expr) :
    ∀ met, packed.meeting mask condition = some met →
      packed.Reads condition mask (truthsOf met) := by
  fun_induction Packed.meeting packed mask condition
    <;> simp only [Option.bind_eq_bind, Option.bind_eq_some_iff]
  case case1 first second | case2 first second =>
    rintro _ ⟨a, isA, b, isB, ⟨⟩⟩ scope names
    obtain ⟨_, preparedA, readA⟩ := first a isA scope names
    obtain ⟨_, preparedB, readB⟩ := second b isB scope names
    simp only [Expr.denote_node, Op.denote, List.map, Run.each, preparedA, preparedB]
    refine ⟨_, rfl, fun row index among => ?_⟩
    simp only [Op.combine, Meaning.cell_ofCell, readA row index among, readB row index among,
      truthsOf, Nat.testBit_and, Nat.testBit_or]
    cases a.testBit row <;> cases b.testBit row <;> rfl
  case case3 ih =>
    rintro _ ⟨a, isA, ⟨⟩⟩ scope names
    obtain ⟨_, prepared, read⟩ := ih a isA scope names
    simp only [Expr.denote_node, Op.denote, List.map, Run.each, prepared]
    refine ⟨_, rfl, fun row index among => ?_⟩
    simp only [Op.combine, Meaning.cell_ofCell, Run.each, read row index among, truthsOf,
      testBit_without, among]
    cases a.testBit row <;> rfl
  case case4 =>
    rintro met ⟨probe, isProbe, passing⟩
    have ⟨reads, sifts⟩ := probe_passing isProbe passing
    refine reads.congr fun row among => ?_
    have := sifts.at among
    unfold truthOf at this
    split at this <;> simp_all [truthsOf]

/-- The expression has this outcome, whatever the row and whatever is needed of it. -/
def Expr.Gives (expr : Expr) (scope : Scope) (outcome : Result Value) : Prop :=
  expr.denote scope = .done fun _ _ => .ofResult outcome

theorem Expr.Gives.next {input : Expr} {scope value outcome} {op : Op} {arguments : List Expr}
    (gives : input.Gives scope (.ok value)) (takes : op.takesInput)
    (h : ∀ cursor needs,
      op.onInput (arguments.map (·.denote.argument (scope.inside cursor))) needs value
      = .ofResult outcome) :
    (node op (input :: arguments)).Gives scope outcome := by
  unfold Gives at gives ⊢
  cases op <;> cases takes <;> simp [denote_node, Op.denote, gives, Function.comp_def, h]

/-- The scope's source is the packed table, and its group is `members`. -/
structure Packed.Fits (packed : Packed) (members : Option Mask) (scope : Scope) : Prop where
  source : scope.source = packed.only packed.kept
  members : ∀ mask, members = some mask → scope.members = packed.only mask

theorem flagged_map {α β : Type} (f : α → β) (keeps : α → Bool) (items : List α) :
    flagged (items.map f) (items.map keeps) = (items.filter keeps).map f := by
  induction items with
  | nil => rfl
  | cons item _ ih => cases h : keeps item <;> simp [flagged, h, ih]

theorem Packed.selection_gives {members scope} (fits : packed.Fits members scope) (expr : Expr) :
    ∀ mask, packed.selection members expr = some mask →
      expr.Gives scope (.ok (.table (packed.only mask))) := by
  fun_induction Packed.selection packed members expr
  case case1 => rintro _ ⟨⟩; simp [Expr.Gives, Expr.denote_node, Op.denote, fits.source]
  case case2 => intro mask h; simp [Expr.Gives, Expr.denote_node, Op.denote, fits.members mask h]
  case case3 ih =>
    simp only [Option.bind_eq_bind, Option.bind_eq_some_iff]
    rintro _ ⟨mask, selected, met, meeting, ⟨⟩⟩
    refine (ih mask selected).next rfl fun _ _ => ?_
    have decisions : Run.each decided ((packed.rows mask).map (truthsOf met))
        = .done ((packed.rows mask).map met.testBit) := by
      rw [Run.each_map]
      exact Run.each_done _ fun row _ => by unfold truthsOf; cases met.testBit row <;> rfl
    simp only [Op.onInput, List.map, Stage.apply, (meeting_reads _ _ meeting).onRows, Run.bind_eq,
      Run.done_bind, decisions]
    simp [Filter.keeps, pure, Except.pure, only, flagged_map,
      rows_filter (Nat.testBit_and mask met)]
  case case4 => rintro _ ⟨⟩

end Adduce
