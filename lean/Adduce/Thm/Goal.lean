import Adduce.Spec.Goal

/-! A goal computed from true facts has its true value. -/

namespace Adduce

mutual

theorem Expr.eq_of_identical : ∀ {a b : Expr}, a.identical b → a = b
  | .node _ _, .node _ _, h => by
    simp only [identical, Bool.and_eq_true, decide_eq_true_eq] at h
    rw [h.1, eq_of_allIdentical h.2]

theorem Expr.eq_of_allIdentical : ∀ {as bs : List Expr}, Expr.allIdentical as bs → as = bs
  | [], [], _ => rfl
  | _ :: _, _ :: _, h => by
    simp only [Expr.allIdentical, Bool.and_eq_true] at h
    rw [Expr.eq_of_identical h.1, Expr.eq_of_allIdentical h.2]
  | [], _ :: _, h | _ :: _, [], h => by simp [Expr.allIdentical] at h

end

@[simp] theorem Result.bind_eq_ok {α β : Type} {x : Result α} {f : α → Result β} {b : β} :
    x >>= f = .ok b ↔ ∃ a, x = .ok a ∧ f a = .ok b := by
  cases x <;> simp [bind, Except.bind]

@[simp] theorem Result.map_eq_ok {α β : Type} {x : Result α} {f : α → β} {b : β} :
    x.map f = .ok b ↔ ∃ a, x = .ok a ∧ f a = b := by
  cases x <;> simp [Except.map]

/-- Whatever `small` answers, `large` answers alike. -/
def Oracle.Within (small large : Oracle) : Prop :=
  ∀ query value, small query = .ok value → large query = .ok value

variable {small large : Oracle}

mutual

theorem Expr.answerWithin_mono (h : small.Within large) :
    ∀ {expr rest : Expr}, expr.answerWithin small = .ok rest → expr.answerWithin large = .ok rest
  | .node _ _, _, found => by
    simp only [Expr.answerWithin, Result.map_eq_ok] at found ⊢
    obtain ⟨operands, found, rest⟩ := found
    exact ⟨operands, answerOperands_mono h found, rest⟩

theorem answerOperands_mono (h : small.Within large) {isInput : Bool} :
    ∀ {operands rest : List Expr}, answerOperands small isInput operands = .ok rest →
      answerOperands large isInput operands = .ok rest
  | [], _, found => found
  | operand :: others, _, found => by
    have inner := @Expr.answerWithin_mono h operand
    have later := @answerOperands_mono h false others
    simp only [answerOperands, Result.bind_eq_ok] at found ⊢
    obtain ⟨query, asked, found⟩ := found
    refine ⟨query, inner asked, ?_⟩
    have := h query
    generalize (!isInput && _ && query.isClosed) = isQuery at found ⊢
    cases isQuery <;> simp at found ⊢ <;> grind

end

theorem compute_mono (h : small.Within large) {goal : Expr} {value : Value}
    (found : compute small goal = .ok value) : compute large goal = .ok value := by
  simp only [compute, Result.bind_eq_ok] at found ⊢
  obtain ⟨rest, answered, found⟩ := found
  have := h rest value
  exact ⟨rest, Expr.answerWithin_mono h answered, by grind⟩

end Adduce
