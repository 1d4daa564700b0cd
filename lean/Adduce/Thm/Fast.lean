import Adduce.Thm.Certificate
import Adduce.Thm.Fast.Group
import Adduce.Thm.Fast.Rank

/-! The packed evaluator equals the Spec, and so what it accepts is certified. -/

namespace Adduce

variable {packed : Packed} {scope : Scope}

theorem Packed.denote_shortcut (fits : packed.Fits none scope) {expr short}
    (h : packed.shortcut expr = some short) : expr.denote scope = short.denote scope := by
  simp only [shortcut, Option.orElse_eq_orElse, Option.orElse_eq_or, Option.or_eq_some_iff,
    Option.map_eq_some_iff, Option.bind_eq_some_iff] at h
  obtain ⟨_, found, rfl⟩ | ⟨_, ⟨result, found, _, isPart, rfl⟩ |
    ⟨_, ⟨_, found, rfl⟩ | ⟨_, ⟨_, found, rfl⟩ | ⟨_, found⟩⟩⟩⟩ := h
  · exact selection_gives fits _ _ found
  · cases result <;> cases isPart
    exact summary_gives fits found
  · exact grouped_gives fits found
  · exact listing_gives fits found
  · exact denote_contenders fits found

theorem Packed.denote_shorten (fits : packed.Fits none scope) (expr : Expr) :
    (packed.shorten expr).denote scope = expr.denote scope := by
  induction expr using Expr.induction with | node op operands ih =>
  rw [shorten, Expr.fold_node, ← shorten]
  cases found : packed.shortcut (.node op operands) with
  | some _ => exact (denote_shortcut fits found).symm
  | none =>
    cases operands with
    | nil => simp
    | cons input _ => cases op <;> simp [Op.takesInput, Expr.denote_node, Op.denote, ih input]

/-- **The packed evaluator equals the Spec**, on every query and every table. -/
theorem fast_equals_spec (packed : Packed) (query : Expr) :
    packed.evaluate query = evaluate packed.table query := by
  simp only [Packed.evaluate, evaluate, Expr.run]
  rw [Packed.denote_shorten ⟨rfl, by simp⟩, Packed.only_kept]

theorem Tool.recomputing_reads (catalog : List Lift) (readings : List Packed) :
    (Tool.recomputing catalog readings).Reads (sourceOf catalog readings) where
  catalog := rfl
  readings := (List.length_map _).symm
  confirms reading query value confirmed := by
    obtain ⟨packed, found, yielded⟩ := (Option.any_eq_true ..).1 confirmed
    exact ⟨packed.table, by simp [sourceOf, found], fast_equals_spec .. ▸ eq_of_yields yielded⟩

/-- Each generated module applies this, and has Lean's kernel compute the premise. -/
theorem certified_by_recomputing {catalog readings} (steps : List Step) {goal value grade}
    (accepted : accepts (.recomputing catalog readings) steps goal value grade
      ∧ .supported ≤ grade) :
    Certified (sourceOf catalog readings) goal value grade :=
  certified_of_accepted (Tool.recomputing_reads ..) accepted

end Adduce
